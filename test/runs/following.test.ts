import { describe, expect, it } from "vitest";
import { Deployment, until } from "./deployment.ts";
import { eventsOf, parseEvents } from "./events.ts";
import { after, PUZZLE, QUESTION, simulated } from "./models.ts";

const cairn = Deployment.shared();

/** Holds the model's second reply until the function that it returns is called. */
function holdSecondReply(): () => void {
  const { promise, resolve } = Promise.withResolvers<void>();
  cairn.model = after(1, (request) => promise.then(() => simulated()(request)));
  return resolve;
}

describe("starting a run", () => {
  it("waits for it by default", async () => {
    const reply = await cairn.api.post("/v1/runs", { ...PUZZLE, user: "u-17", metadata: { order: 5 } });
    expect(reply.status).toBe(200);
    expect(reply.body).toMatchObject({
      ...PUZZLE,
      interpreted_as: { numbers: [8, 3, 8, 3], target: 24 },
      user: "u-17",
      metadata: { order: 5 },
      status: "completed",
      stop_reason: "answered",
      verification: "proved",
      usage: { calls: cairn.requests.length, estimated: false, cost_usd: null },
      models: ["simulator"],
    });
    expect(await cairn.read(reply.body)).toEqual(reply.body);
  });

  it("answers 202 in the background, and shows the steps so far", async () => {
    const release = holdSecondReply();
    const { status, body: run } = await cairn.api.post("/v1/runs", { ...PUZZLE, background: true });
    expect([status, run.status, run.finished_at]).toEqual([202, "running", null]);
    await until(() => cairn.requests.length === 2);
    expect(await cairn.read(run)).toMatchObject({ status: "running", steps: [{ id: "s1" }], usage: { calls: 2 } });
    release();
    expect(await cairn.finished(run)).toMatchObject({ status: "completed" });
  });

  it("keeps the caller's text as text", async () => {
    const text = "a\u0000b '); -- \r\ndata: x\n\n\u2028 😀 \ud800 $& {{x}}";
    const asked = { problem: text, metadata: { [text]: text } };
    const run = await cairn.solve({ ...asked, strategy: "direct" });
    expect(await cairn.read(run)).toMatchObject(asked);
    expect((await eventsOf(cairn.api, run))[0]?.data).toMatchObject(asked);
  });

  it.each([
    [{ stream: true, background: true }, 400, "stream"],
    [{ limits: { max_iterations: 101 } }, 400, "limits.max_iterations"],
    [{ limits: { max_cost_usd: 1 } }, 400, "limits.max_cost_usd"],
    [{ problem: "x".repeat(100_001) }, 400, "problem"],
    [{ problem: " " }, 400, "problem"],
    [{ sesion_id: "x" }, 400, "sesion_id"],
    [{ session_id: "ses_none" }, 404, "session_id"],
  ])("refuses bad request %# and stores nothing", async (change, status, param) => {
    const reply = await cairn.api.post("/v1/runs", { ...QUESTION, ...change });
    expect([reply.status, reply.body.error.param]).toEqual([status, param]);
    expect(await cairn.rows("sessions")).toEqual([]);
  });
});

describe("events", () => {
  it("are numbered from 1, end with the run, and resume after every id", async () => {
    const { body, headers } = await cairn.api.post("/v1/runs", { ...PUZZLE, stream: true });
    const events = parseEvents(body);
    const run = await cairn.read(events[0]?.data);
    expect(headers.get("content-type")).toContain("text/event-stream");
    expect(events.map(({ id }) => id)).toEqual(events.map((_, index) => index + 1));
    expect(events.slice(0, 2).map(({ type }) => type)).toEqual(["run.started", "step.proposed"]);
    expect(events.at(-1)).toMatchObject({ type: "run.finished", data: run });
    for (let id = 0; id <= events.length + 1; id++)
      expect(await eventsOf(cairn.api, run, id)).toEqual(events.slice(id));
    expect((await cairn.api.get(`/v1/runs/${run.id}/events`, { "Last-Event-ID": "x" })).status).toBe(400);
  });

  it("arrive while the run goes on, which it does after its client has left", async () => {
    const release = holdSecondReply();
    const response = await cairn.open("/v1/runs", { body: { ...PUZZLE, stream: true } });
    let text = "";
    for await (const chunk of response.body?.pipeThrough(new TextDecoderStream()) ?? []) {
      text += chunk;
      if (text.includes("step.accepted")) break;
    }
    const seen = parseEvents(text);
    const rest = eventsOf(cairn.api, seen[0]?.data, seen.length);
    release();
    const whole = [...seen, ...(await rest)];
    expect(whole).toEqual(await eventsOf(cairn.api, seen[0]?.data));
    expect(whole.at(-1)?.data.status).toBe("completed");
  });
});

it("finishes a run whose waiting client has left", async () => {
  const release = holdSecondReply();
  const leave = new AbortController();
  const waiting = cairn.open("/v1/runs", { body: PUZZLE, signal: leave.signal });
  await until(() => cairn.requests.length === 2);
  leave.abort();
  await expect(waiting).rejects.toThrow();
  release();
  await until(async () => (await cairn.rows("runs", "status = 'completed'")).length === 1);
});

it("has every call in the transcript, failed ones too", async () => {
  const busy = { status: 429, headers: { "retry-after-ms": "1" } };
  cairn.model = (request) => (request.index === 0 ? busy : simulated()(request));
  const run = await cairn.solve(PUZZLE);
  const { data } = (await cairn.api.get(`/v1/runs/${run.id}/transcript`)).body;
  expect(data).toMatchObject(cairn.requests.map(({ body }) => ({ role: "proposer", messages: body.messages })));
  expect(data[0]).toMatchObject({ reply: null, error: { code: "model_rate_limited" } });
  expect(data[1]).toMatchObject({ reply: expect.stringContaining("8 / 3"), error: null });
  expect(run.usage.calls).toBe(data.length);
});
