import { describe, expect, test } from "vitest";
import { ENGINE_REVISION } from "../../src/engine/run.ts";
import { Deployment, until } from "../runs/deployment.ts";
import { PUZZLE, simulated } from "../runs/models.ts";
import type { Reply } from "../support/api.ts";
import { openAiReply } from "../support/model-server.ts";

const cairn = new Deployment();
const BACKGROUND = { ...PUZZLE, background: true };
const RULINGS = "/v1/programs/game24/versions/1/rulings";
const CASES = { cases: [{ problem: "4 9 10 13", candidate: "13 - 9 = 4" }] };

const patch = (body: object): Promise<Reply> => cairn.server.admin.patch(`/v1/tenants/${cairn.tenant.id}`, body);
const outcome = ({ status, body }: Reply): string => (status === 429 ? body.error.code : String(status));
const start = (body: object = BACKGROUND, key?: string): Promise<Reply> =>
  cairn.api.post("/v1/runs", body, key ? { "Idempotency-Key": key } : {});

async function atOnce(count: number, send: () => Promise<Reply>): Promise<Record<string, number>> {
  const tally: Record<string, number> = {};
  for (const reply of await Promise.all(Array.from({ length: count }, send))) {
    if (reply.status === 429) expect(Number(reply.headers.get("Retry-After"))).toBeGreaterThan(0);
    tally[outcome(reply)] = (tally[outcome(reply)] ?? 0) + 1;
  }
  return tally;
}

/** Holds the model until the function is called, which then waits for the tenant's runs to end. */
function holdModel(): () => Promise<void> {
  const { promise, resolve } = Promise.withResolvers<void>();
  cairn.model = (request) => promise.then(() => simulated()(request));
  return () => {
    resolve();
    return until(async () => (await cairn.rows("runs", "status = 'running'")).length === 0);
  };
}

async function spent(): Promise<number> {
  const [day] = await cairn.rows("usage_days");
  return Number(day?.input_tokens ?? 0) + Number(day?.output_tokens ?? 0);
}

async function evaluate(items: number): Promise<Reply["body"]> {
  const rows = Array.from({ length: items }, (_, index) => ({ problem: `4 6 ${index + 1} ${index + 1}` }));
  await cairn.api.post("/v1/datasets?name=own&task=game24", rows);
  const arms = [{ program: "game24", strategy: "cr" }];
  const { id } = (await cairn.api.post("/v1/evaluations", { dataset: "own", split: "all", arms })).body;
  const read = async () => (await cairn.api.get(`/v1/evaluations/${id}`)).body;
  await until(async () => (await read()).status !== "running");
  return read();
}

test("a patch changes only the quotas that it names, and only the admin may send it", async () => {
  await patch({ quotas: { daily_tokens: 5, concurrent_runs: 2 }, retention_days: 30 });
  expect((await patch({ quotas: { daily_tokens: null, requests_per_minute: 9 } })).body).toMatchObject({
    quotas: { daily_tokens: null, concurrent_runs: 2, requests_per_minute: 9 },
    retention_days: 30,
  });
  expect((await patch({ name: "Other" })).body.quotas.concurrent_runs).toBe(2);
  expect((await cairn.api.patch(`/v1/tenants/${cairn.tenant.id}`, { quotas: null })).status).toBe(403);
  expect(Object.values((await patch({ quotas: null })).body.quotas)).toEqual([null, null, null]);
  for (const bad of [0, -1, 1.5, "9"]) expect((await patch({ quotas: { daily_tokens: bad } })).status).toBe(400);
});

test("the request rate holds under a burst, and starts again after its minute", async () => {
  await patch({ quotas: { requests_per_minute: 5 } });
  const list = () => cairn.api.get("/v1/runs");
  expect(await atOnce(20, list)).toEqual({ 200: 5, rate_limited: 15 });
  await cairn.sql("update tenants set minute_ends_at = minute_ends_at - 60000");
  expect(await atOnce(8, list)).toEqual({ 200: 5, rate_limited: 3 });
});

test("runs at once hold under a burst, which leaves no row behind", async () => {
  await patch({ quotas: { concurrent_runs: 2 } });
  const release = holdModel();
  expect(await atOnce(12, () => start())).toEqual({ 202: 2, too_many_runs: 10 });
  expect(await cairn.rows("sessions")).toHaveLength(2);
  await release();
  expect(outcome(await start(PUZZLE))).toBe("200");
});

test("a repeated Idempotency-Key passes every quota, and nothing else does", async () => {
  await patch({ quotas: { concurrent_runs: 1 } });
  const release = holdModel();
  expect(await atOnce(6, () => start(BACKGROUND, "same"))).toEqual({ 202: 6 });
  await patch({ quotas: { requests_per_minute: 1, daily_tokens: 1 } });
  expect(outcome(await start(BACKGROUND, "other"))).toBe("daily_tokens_spent");
  expect(outcome(await start(BACKGROUND, "same"))).toBe("202");
  expect(outcome(await start(BACKGROUND, "other"))).toBe("rate_limited");
  expect(outcome(await cairn.api.get("/v1/runs", { "Idempotency-Key": "same" }))).toBe("rate_limited");
  await release();
});

test("a tenant at all its limits leaves another alone", async () => {
  await patch({ quotas: { requests_per_minute: 3, concurrent_runs: 1, daily_tokens: 100_000 } });
  const release = holdModel();
  const other = await cairn.server.newTenant();
  await cairn.server.admin.patch(`/v1/tenants/${other.id}`, { quotas: { requests_per_minute: 4, concurrent_runs: 4 } });
  const tallies = await Promise.all([
    atOnce(30, () => start()),
    atOnce(4, () => other.api.post("/v1/runs", BACKGROUND)),
  ]);
  expect(tallies).toEqual([{ 202: 1, too_many_runs: 2, rate_limited: 27 }, { 202: 4 }]);
  await release();
});

describe("the daily quota", () => {
  test("is held by the runs under way", async () => {
    await patch({ quotas: { daily_tokens: 70_000 } });
    const release = holdModel();
    const limits = { max_tokens: 20_000 };
    expect(await atOnce(10, () => start({ ...BACKGROUND, limits }))).toEqual({ 202: 3, daily_tokens_held: 7 });
    await release();
  });

  test("is never passed, ends in a 429, and starts again the next day", async () => {
    await patch({ quotas: { daily_tokens: 12_000 } });
    await until(async () => outcome(await start(PUZZLE)) === "daily_tokens_spent");
    expect(await spent()).toBeGreaterThan(0);
    expect(await spent()).toBeLessThanOrEqual(12_000);
    await cairn.sql("update usage_days set day = date(day, '-1 day')");
    expect(outcome(await start(PUZZLE))).toBe("200");
  });

  test("covers the Verifier's rulings", async () => {
    await patch({ quotas: { daily_tokens: 6_000 } });
    const release = holdModel();
    const first = cairn.api.post(RULINGS, CASES);
    await until(() => cairn.requests.length > 0);
    expect(await atOnce(3, () => cairn.api.post(RULINGS, CASES))).toEqual({ daily_tokens_held: 3 });
    await release();
    expect((await first).body.rulings).toMatchObject([{ error_code: null }]);
    await until(async () => outcome(await cairn.api.post(RULINGS, CASES)) === "daily_tokens_spent");
    expect(await spent()).toBeLessThanOrEqual(6_000);
    expect(await cairn.rows("token_holds")).toEqual([]);
  });

  test("covers an optimization's calls, but not a stored reply", async () => {
    const items = ["train", "val", "test"].map((split, index) => ({ problem: `4 6 1 ${index + 1}`, split }));
    await cairn.api.post("/v1/datasets?name=own&task=game24", items);
    const opening = { program: "game24", dataset: "own", caps: { max_calls: 99 }, engine_revision: ENGINE_REVISION };
    const { id } = (await cairn.api.post("/v1/optimizations", opening)).body;
    await patch({ quotas: { daily_tokens: 3_500 } });
    cairn.model = () => openAiReply("Yes.", { usage: { prompt_tokens: 1, completion_tokens: 999 } });
    const asked = { messages: [{ role: "user", content: "Well?" }], max_tokens: 1_000, temperature: 0 };
    const call = (key: string) => cairn.api.post(`/v1/optimizations/${id}/calls`, { ...asked, key });
    await call("first");
    expect(await atOnce(8, () => call(crypto.randomUUID()))).toEqual({ 200: 2, daily_tokens_spent: 6 });
    expect((await call("first")).body.replayed).toBe(true);
    expect(await spent()).toBe(3_000);
  });

  test("stops an evaluation with that reason, and counts no run against its arm", async () => {
    await patch({ quotas: { daily_tokens: 10_000 } });
    const evaluation = await evaluate(12);
    expect(evaluation).toMatchObject({ status: "incomplete", error: { code: "daily_tokens_spent" } });
    expect(evaluation.arms).toMatchObject([{ wrong: 0, errors: 0 }]);
    expect(evaluation.done).toBeGreaterThan(0);
    expect(await spent()).toBeLessThanOrEqual(10_000);
  });
});

test("an evaluation waits for the runs at once", async () => {
  await patch({ quotas: { concurrent_runs: 1 } });
  expect(await evaluate(3)).toMatchObject({ status: "completed", arms: [{ correct: 3, errors: 0 }] });
  const runs = await cairn.rows("runs", "true order by finished_at");
  const starts = await Promise.all(runs.map(({ id }) => cairn.api.get(`/v1/runs/${id}/transcript`)));
  const overlaps = starts.filter(({ body }, index) => body.data[0].started_at < (runs[index - 1]?.finished_at ?? ""));
  expect(overlaps).toEqual([]);
});
