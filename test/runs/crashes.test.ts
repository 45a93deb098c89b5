import { expect, it } from "vitest";
import { game24Puzzles } from "../../evals/generators/game24.ts";
import { readPrompt } from "../../evals/simulator/prompt.ts";
import type { ReceivedRequest } from "../support/model-server.ts";
import { Deployment, until } from "./deployment.ts";
import { engineEventsOf } from "./events.ts";
import { after, NEVER, PUZZLE, simulated } from "./models.ts";

const cairn = new Deployment();

function prompts(requests: ReceivedRequest[]): string[] {
  return requests.map(({ body }) => JSON.stringify(body.messages)).sort();
}

/** Asks D1 alone, so that no request wakes a session. */
function allFinished(): Promise<void> {
  return until(async () => (await cairn.rows("runs", "status = 'running'")).length === 0);
}

it("finishes 20 runs after a kill, repeating only the calls that were in flight", async () => {
  const puzzles = [...new Set(game24Puzzles({ count: 30, seed: 2 }).map(({ problem }) => problem))].slice(0, 20);
  const undisturbed = await Promise.all(puzzles.map((problem) => cairn.solve({ ...PUZZLE, problem })));
  const needed = cairn.requests.splice(0);

  // The runs are caught in their first, second or third call.
  const inFlight: ReceivedRequest[] = [];
  const repliesLeft = puzzles.map((_, index) => index % 3);
  cairn.model = (request) => {
    const shown = readPrompt(request.body.messages).inputs.problem;
    const index = puzzles.findIndex((puzzle) => shown?.includes(`: ${puzzle}.`));
    repliesLeft[index] = (repliesLeft[index] ?? 0) - 1;
    if (repliesLeft[index] >= 0) return simulated()(request);
    inFlight.push(request);
    return NEVER;
  };
  const runs = await Promise.all(puzzles.map((problem) => cairn.begin({ ...PUZZLE, problem })));
  await until(() => inFlight.length === 20);
  await cairn.restart(() => {
    cairn.model = simulated();
  });
  await allFinished();

  expect(prompts(cairn.requests)).toEqual(prompts([...needed, ...inFlight]));
  for (const [index, run] of runs.entries()) {
    const { id, answer, steps, usage } = undisturbed[index] ?? expect.unreachable();
    const charged = { calls: usage.calls + 1, estimated: true };
    expect(await cairn.read(run)).toMatchObject({ status: "completed", answer, steps, usage: charged });
    expect(await engineEventsOf(cairn.api, run)).toEqual(await engineEventsOf(cairn.api, { id }));
  }
  const calls = needed.length + cairn.requests.length;
  expect((await cairn.api.get("/v1/usage")).body.data).toMatchObject([{ runs: 40, calls }]);
});

it("holds a run to its limit of calls across a kill", async () => {
  cairn.model = after(1);
  const run = await cairn.begin({ ...PUZZLE, limits: { max_calls: 2 } });
  await until(() => cairn.requests.length === 2);
  await cairn.restart();
  expect(await cairn.finished(run)).toMatchObject({ stop_reason: "max_calls", steps: [{ id: "s1" }] });
  expect(cairn.requests).toHaveLength(2);
});

it("finishes a run whose eviction is asked for in the middle of a call", async () => {
  const undisturbed = await cairn.solve(PUZZLE);
  cairn.requests.length = 0;
  const reply = Promise.withResolvers<void>();
  cairn.model = after(1, (request) => reply.promise.then(() => simulated()(request)));
  const run = await cairn.begin(PUZZLE);
  await until(() => cairn.requests.length === 2);
  const evicted = cairn.server.evictSession(run.session_id);
  // The runtime lets an alarm end first.
  setTimeout(reply.resolve, 200);
  await evicted;
  await allFinished();
  expect(await engineEventsOf(cairn.api, run)).toEqual(await engineEventsOf(cairn.api, undisturbed));
  expect(await cairn.read(run)).toMatchObject({ answer: undisturbed.answer, usage: undisturbed.usage });
});

it("keeps a run's steps and its wait across an eviction", async () => {
  const undisturbed = await cairn.solve(PUZZLE);
  cairn.requests.length = 0;
  // An object can be evicted only between alarms, and a long wait is spent there.
  cairn.model = after(1, () => ({ status: 429, headers: { "retry-after": "3000" } }));
  const run = await cairn.begin({ ...PUZZLE, limits: { max_seconds: 7200 } });
  await until(() => cairn.requests.length === 2);
  await cairn.server.evictSession(run.session_id);
  expect(await cairn.read(run)).toMatchObject({ status: "running", steps: undisturbed.steps.slice(0, 1) });
  expect((await cairn.api.post(`/v1/runs/${run.id}/cancel`)).body).toMatchObject({ status: "cancelled" });
  expect(cairn.requests).toHaveLength(2);
});

it("fails a run that restarts without getting further, and keeps its steps", async () => {
  cairn.model = after(1);
  const run = await cairn.begin(PUZZLE);
  for (let sent = 2; sent <= 7; sent++) {
    await until(() => cairn.requests.length === sent);
    await cairn.restart();
  }
  await allFinished();
  expect(await cairn.read(run)).toMatchObject({
    status: "failed",
    error: { code: "too_many_restarts" },
    steps: [{ id: "s1" }],
    usage: { calls: 7 },
  });
  expect(cairn.requests).toHaveLength(7);
});
