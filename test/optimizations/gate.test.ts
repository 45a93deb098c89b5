import { beforeEach, expect, test } from "vitest";
import type { Evaluation, Gate } from "../../client/index.ts";
import { until } from "../runs/deployment.ts";
import { after } from "../runs/models.ts";
import { codeOf, Optimizing, question } from "./support.ts";

const cairn = new Optimizing();
beforeEach(async () => {
  await cairn.addDataset();
  await cairn.client.programs.createVersion("general", { config: { strategy: "cot" } });
  await cairn.api.put("/v1/programs/general/live", { version: 2 });
});

const WINNER = { config: { roles: { cot: { instruction: "Take care." } } }, note: "Tuned" };

async function ended({ evaluation_id }: Gate): Promise<Evaluation> {
  const read = () => cairn.client.evaluations.get(evaluation_id);
  await until(async () => (await read()).status !== "running");
  return read();
}

test("the gate stores one version and starts one evaluation, which counts against the caps", async () => {
  const { optimizations } = cairn.client;
  const { id } = await cairn.create({ caps: { max_calls: 500, max_tokens: 500_000, max_cost_usd: 2 } });
  await optimizations.call(id, question("a"));
  const before = (await optimizations.get(id)).spent;
  const [gate, ...others] = await Promise.all([optimizations.gate(id, WINNER), optimizations.gate(id, WINNER)]);
  expect(gate).toMatchObject({ version: 3, live_version: 2, test_uses: 1 });
  const evaluation = await ended(gate);
  expect([...others, await optimizations.gate(id, { ...WINNER, retry: true })]).toEqual([gate, gate]);
  expect(await codeOf(optimizations.gate(id, { config: {} }))).toBe("idempotency_conflict");
  expect([(await cairn.rows("evaluations")).length, await cairn.rows("versions", "version > 3")]).toEqual([1, []]);

  expect(evaluation).toMatchObject({ status: "completed", split: "test", done: 6, budget: { max_calls: 499 } });
  expect(evaluation.arms.map(({ version }) => version)).toEqual([2, 3]);
  const { body: version } = await cairn.api.get("/v1/programs/general/versions/3");
  expect(version).toMatchObject({ ...WINNER, parent: 2, provenance: { source: "optimizer", optimization_id: id } });
  const finished = await optimizations.finish(id, { outcome: "inconclusive" });
  expect(finished).toMatchObject({
    version: 3,
    gate,
    spent: { calls: 7, tokens: before.tokens + evaluation.spent.tokens },
  });
  expect(finished.spent.cost_usd).toBeCloseTo((before.cost_usd ?? 0) + (evaluation.spent.cost_usd ?? 0), 9);
  expect(cairn.requests).toHaveLength(7);

  const next = await cairn.create();
  expect(next.earlier_test_uses).toBe(1);
  const second = await optimizations.gate(next.id, WINNER);
  expect(second).toMatchObject({ version: 4, test_uses: 2 });
  await ended(second);
});

test("a gate that the caps cut short can be evaluated again under higher ones", async () => {
  const { optimizations } = cairn.client;
  const { id } = await cairn.create({ caps: { max_calls: 4 } });
  const first = await optimizations.gate(id, WINNER);
  expect(await ended(first)).toMatchObject({ status: "incomplete", stop_reason: "max_calls" });
  expect(cairn.requests).toHaveLength(4);
  expect(await codeOf(optimizations.gate(id, { ...WINNER, retry: true }))).toBe("budget_exhausted");
  await cairn.create({ caps: { max_calls: 20 } });
  expect(await optimizations.gate(id, WINNER)).toEqual(first);
  const second = await optimizations.gate(id, { ...WINNER, retry: true });
  expect(second).toMatchObject({ version: 3, test_uses: 2 });
  expect((await ended(second)).status).toBe("completed");
  expect((await optimizations.get(id)).spent.calls).toBe(10);
});

test("a running gate holds what is left, and giving up cancels it", async () => {
  const { optimizations } = cairn.client;
  const { id } = await cairn.create();
  cairn.model = after(0);
  const gate = await optimizations.gate(id, WINNER);
  await until(() => cairn.requests.length > 0);
  expect((await optimizations.get(id)).spent.calls).toBe(100);
  expect(await codeOf(optimizations.call(id, question("a")))).toBe("call_in_flight");
  await optimizations.finish(id, { outcome: null });
  expect((await ended(gate)).status).toBe("cancelled");
  expect((await optimizations.get(id)).spent.calls).toBe(cairn.requests.length);
});

test("a winner that is no valid version starts nothing", async () => {
  const { id } = await cairn.create();
  await expect(cairn.client.optimizations.gate(id, { config: { rolls: {} } })).rejects.toThrow("config.rolls");
  expect(await cairn.client.optimizations.get(id)).toMatchObject({ gate: null, spent: { calls: 0 } });
});
