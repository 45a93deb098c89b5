import { beforeEach, describe, expect, test } from "vitest";
import { CairnClient } from "../../client/index.ts";
import { ENGINE_REVISION } from "../../src/engine/run.ts";
import { cotRole as cot } from "../../src/engine/strategies/cot/role.ts";
import { SILENCE_MS } from "../../src/service/optimizations/schemas.ts";
import { codeOf, Optimizing, question, SECRET } from "./support.ts";

const cairn = new Optimizing();
beforeEach(() => cairn.addDataset());

const TRIAL = { stage: "demos", label: "Four", scores: { val: 0.5 }, usage: { calls: 3, tokens: 90, cost_usd: null } };

describe("an optimization", () => {
  test("comes with the models' traits, and no address or key", async () => {
    const created = await cairn.create();
    expect(created).toMatchObject({ resumed: false, status: "running", base_version: 1, spent: { calls: 0 } });
    expect(created.models).toEqual([
      {
        name: "student",
        id: "small",
        context: 32_768,
        prices: { input: 1, output: 2 },
        weak_verifier: false,
        thinking_tokens: 0,
      },
      { name: "teacher", id: "large", context: 32_768, prices: null, weak_verifier: false, thinking_tokens: 500 },
    ]);
    expect(JSON.stringify(created)).not.toMatch(new RegExp(`${SECRET}|STUDENT_KEY|127\\.0`));
  });

  test("is given back to the same request, under its caps, until it finishes", async () => {
    const { optimizations } = cairn.client;
    const together = await Promise.all([1, 2, 3].map(() => cairn.create({ settings: { a: 1, b: 2 } })));
    const id = together[0]?.id ?? "";
    expect(together.map((each) => each.id)).toEqual([id, id, id]);
    const stopped = await optimizations.stop(id, { reason: "Out of calls.", report: { stage: 2 } });
    expect(stopped).toMatchObject({ status: "stopped", stop_reason: "Out of calls.", report: { stage: 2 } });
    const resumed = await cairn.create({ settings: { b: 2, a: 1 }, caps: { max_calls: 500 } });
    expect(resumed).toMatchObject({
      id,
      resumed: true,
      status: "running",
      stop_reason: null,
      caps: { max_calls: 500 },
    });
    expect((await cairn.create({ settings: { a: 1, b: 2 }, seed: 2 })).id).not.toBe(id);

    const ending = { outcome: "no_improvement", report: { stage: 6 }, evidence: { wins: 0 } } as const;
    expect(await optimizations.finish(id, ending)).toMatchObject({ status: "finished", ...ending });
    expect(await optimizations.finish(id, { ...ending, report: {} })).toMatchObject(ending);
    expect(await codeOf(optimizations.finish(id, { outcome: null }))).toBe("optimization_finished");
    expect((await cairn.create({ settings: { a: 1, b: 2 } })).resumed).toBe(false);
    expect([(await optimizations.list("general")).length, await optimizations.list("math")]).toEqual([3, []]);
  });

  test("is interrupted once its optimizer is silent, and running again when it is heard from", async () => {
    const { optimizations } = cairn.client;
    const request = { settings: { teacher: "it's large" }, caps: { max_calls: 100, max_cost_usd: 0.5 }, seed: 0 };
    const { id } = await cairn.create(request);
    const listed = async (status: string) => (await cairn.api.get(`/v1/optimizations?status=${status}`)).body.data;
    cairn.model = () => "Hello";
    for (const signOfLife of [
      () => optimizations.heartbeat(id),
      () => optimizations.call(id, question("a")),
      () => cairn.create(request),
    ]) {
      await cairn.sql(`update optimizations set seen_at = seen_at - ${SILENCE_MS} where id = '${id}'`);
      expect(await optimizations.get(id)).toMatchObject({
        status: "interrupted",
        resume_command:
          "cairn optimize general --dataset stories --base-version 1 --seed 0 --teacher 'it'\\''s large' " +
          "--max-calls 100 --max-cost-usd 0.5",
      });
      expect([await listed("interrupted"), await listed("running")]).toMatchObject([[{ id }], []]);
      await signOfLife();
      const running = { id, status: "running", resume_command: null };
      expect([await listed("interrupted"), await listed("running")]).toMatchObject([[], [running]]);
    }
  });

  test("has no command to resume it once it has finished, or if another optimizer began it", async () => {
    const { optimizations } = cairn.client;
    const [own, other] = [await cairn.create({ settings: { teacher: null } }), await cairn.create()];
    await optimizations.finish(own.id, { outcome: null });
    await cairn.sql(`update optimizations set seen_at = 0 where tenant_id = '${cairn.tenant.id}'`);
    expect(await optimizations.list()).toMatchObject([
      { id: other.id, status: "interrupted", resume_command: null },
      { id: own.id, status: "finished", resume_command: null },
    ]);
  });

  test("refuses another engine, another task, an empty split and a gain that no gate showed", async () => {
    expect(await codeOf(cairn.create({ engine_revision: ENGINE_REVISION + 1 }))).toBe("engine_mismatch");
    await expect(cairn.create({ program: "math" })).rejects.toThrow("for the task general");
    await cairn.client.datasets.import({ name: "one", task: "general" }, [
      { problem: "Why?", expected: "So", split: "train" },
    ]);
    await expect(cairn.create({ dataset: "one" })).rejects.toThrow("val has 0");
    const { id } = await cairn.create();
    await expect(cairn.client.optimizations.finish(id, { outcome: "improved" })).rejects.toThrow("Only a gate");
  });

  test("notices that its train or val items changed, and can be restarted", async () => {
    const { datasets, optimizations } = cairn.client;
    const { id } = await cairn.create();
    await datasets.append("stories", [{ problem: "Why?", expected: "So", split: "test" }]);
    expect((await cairn.create()).id).toBe(id);
    await datasets.deleteItem("stories", (await datasets.items("stories", "val"))[0]?.id ?? "");
    await datasets.append("stories", [{ problem: "How?", expected: "So", split: "val" }]);
    expect(await codeOf(cairn.create())).toBe("optimization_outdated");
    expect((await cairn.create({ restart: true })).resumed).toBe(false);
    expect(await optimizations.get(id)).toMatchObject({ status: "finished", outcome: null });
  });

  test("notices that a model changed", async () => {
    const { id } = await cairn.create();
    cairn.studentId = "another";
    await cairn.restart();
    expect(await codeOf(cairn.create())).toBe("optimization_outdated");
    expect(await codeOf(cairn.client.optimizations.call(id, question("a")))).toBe("optimization_outdated");
  });

  test("keeps the first trial under each key, in order", async () => {
    const { optimizations } = cairn.client;
    const { id } = await cairn.create();
    const keys = Array.from({ length: 22 }, (_, index) => `trial/${30 - index}`);
    for (const key of keys) await optimizations.recordTrial(id, { key, ...TRIAL, instruction: "007\0" });
    const again = await optimizations.recordTrial(id, { key: "trial/30", ...TRIAL, label: "Other" });
    expect(again).toMatchObject({ ...TRIAL, instruction: "007\0", patch: null });
    expect((await optimizations.trials(id)).map(({ key }) => key)).toEqual(keys);
  });

  test("goes with its tenant", async () => {
    const { optimizations } = cairn.client;
    const { id } = await cairn.create();
    await optimizations.call(id, question("a"));
    await optimizations.recordTrial(id, { key: "a", ...TRIAL });
    await optimizations.stop(id, { reason: "Enough.", report: {} });
    await cairn.server.admin.delete(`/v1/tenants/${cairn.tenant.id}`);
    for (const table of ["optimizations", "optimization_calls", "optimization_trials", "optimization_reports"]) {
      expect(JSON.stringify(await cairn.server.db.prepare(`select * from ${table}`).all())).not.toContain(id);
    }
  });
});

describe("a demo's source", () => {
  const demo = { input: { problem: "Why?" }, output: { reasoning: "Because.", answer: "So" } };

  test("changes no byte of a prompt", () => {
    const prompts = [demo, { ...demo, source: { dataset: "stories", item_id: "item_1" } }].map((each) =>
      cot.render({ ...cot.defaults, demos: [each] }, { fields: { problem: "How?" } }),
    );
    expect(prompts[1]).toEqual(prompts[0]);
  });

  test("names the tenant's own versions when the item or its dataset is deleted", async () => {
    const { datasets, programs } = cairn.client;
    const [first = "", second = "", third = ""] = (await datasets.items("stories", "train")).map(({ id }) => id);
    const from = (item_id: string) => ({
      config: { roles: { cot: { demos: [demo, { ...demo, source: { dataset: "stories", item_id } }] } } },
    });
    await programs.createVersion("general", from(first));
    await programs.createVersion("general", from(second));
    const other = new CairnClient({ url: cairn.server.url, apiKey: (await cairn.server.newTenant()).apiKey });
    await other.programs.createVersion("math", from(first));

    const [two, three] = [2, 3].map((version) => ({ program: "general", version }));
    expect(await datasets.deleteItem("stories", first)).toEqual({ id: first, deleted: true, held_by: [two] });
    expect((await datasets.deleteItem("stories", third)).held_by).toEqual([]);
    expect((await datasets.delete("stories")).held_by).toEqual([two, three]);
  });
});
