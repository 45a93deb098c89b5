import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { beforeEach, expect, it, onTestFinished } from "vitest";
import { evaluationSchema } from "../../src/service/evaluations/schemas.ts";
import { cairn as command } from "../cli/command.ts";
import { Deployment } from "../runs/deployment.ts";
import { endless, simulated } from "../runs/models.ts";
import { COT, DIRECT, ended, needsReasoning, numbered, start } from "./support.ts";

const cairn = new Deployment((base_url) => ({
  MODELS: JSON.stringify([{ name: "priced", base_url, model: "priced", prices: { input: 2, output: 8 } }]),
}));
beforeEach(() => {
  cairn.model = needsReasoning;
});

it("compares arms, lists where they disagree, and keeps its runs out of the traffic", async () => {
  const path = await start(cairn, numbered(14), { concurrency: 4 });
  const report = evaluationSchema.parse(await ended(cairn, path));
  expect(report).toMatchObject({
    status: "completed",
    done: 28,
    total: 28,
    spent: { calls: 28, tokens: 700 },
    recommended_arm: 1,
  });
  expect(report.arms).toMatchObject([
    {
      ...{ correct: 7, wrong: 7, errors: 0, accuracy: 0.5, vs_baseline: null },
      per_correct: { calls: 2, tokens: 50, cost_usd: 0.00016 },
      by_level: [
        { level: "easy", accuracy: 1 },
        { level: "hard", accuracy: 0 },
      ],
    },
    { accuracy: 1, vs_baseline: { wins: 7, losses: 0, p_value: expect.closeTo(1 / 64, 9) } },
  ]);
  expect(report.conclusion).toMatch(/^Use general@1:cot: /);

  const first = (await cairn.api.get(`${path}/results?disagree=true&limit=4`)).body;
  const second = (await cairn.api.get(`${path}/results?disagree=true&cursor=${first.next_cursor}`)).body;
  expect([...first.data, ...second.data].map(({ level }) => level)).toEqual(Array(7).fill("hard"));
  const csv: string = (await cairn.api.get(`${path}/results?format=csv`)).body;
  expect([csv.trim().split("\r\n").length, csv.match(/,wrong,'=1\+1000,/g)?.length]).toEqual([29, 7]);

  const own = await cairn.solve({ ...COT, problem: "Say 1." });
  expect((await cairn.api.get("/v1/runs")).body.data).toMatchObject([{ id: own.id, evaluation_id: null }]);
  expect((await cairn.api.get(`/v1/runs?evaluation_id=${report.id}&limit=100`)).body.data).toHaveLength(28);
  await cairn.api.delete(path);
  expect([(await cairn.api.get(path)).status, (await cairn.rows("runs")).length]).toEqual([404, 1]);
});

it("keeps to its concurrency, and draws its sample by the seed", async () => {
  let [now, most] = [0, 0];
  cairn.model = async (request) => {
    most = Math.max(most, ++now);
    await setTimeout(50);
    now--;
    return needsReasoning(request);
  };
  const sample = async (seed: number): Promise<string[]> => {
    const path = await start(cairn, numbered(200), { arms: [COT], max_items: 5, seed });
    await ended(cairn, path);
    return (await cairn.api.get(`${path}/results`)).body.data.map(({ expected }: { expected: string }) => expected);
  };
  const drawn = await sample(1);
  expect([new Set(drawn).size, await sample(1)]).toEqual([5, drawn]);
  expect(await sample(2)).not.toEqual(drawn);
  expect(most).toBeLessThanOrEqual(2);
});

it.each([
  ["max_calls", "calls", 7],
  ["max_tokens", "tokens", 2_500],
  ["max_cost_usd", "cost_usd", 0.0108],
] as const)("stops within %s, and counts no run that the budget cut short", async (limit, measure, amount) => {
  const report = await ended(
    cairn,
    await start(cairn, numbered(60), { arms: [COT], concurrency: 8, budget: { [limit]: amount } }),
  );
  expect(report).toMatchObject({ status: "incomplete", stop_reason: limit, spent: { calls: cairn.requests.length } });
  expect(report.spent[measure]).toBeLessThanOrEqual(amount);
  expect(report.arms[0]).toMatchObject({ correct: cairn.requests.length, wrong: 0, errors: 0 });
  expect(report.done).toBeGreaterThan(0);
});

it("tells errors from wrong answers, and ends at an error that would last", async () => {
  cairn.model = (request) => (request.index === 0 ? { status: 400 } : needsReasoning(request));
  const report = await ended(cairn, await start(cairn, numbered(4), { arms: [COT] }));
  expect(report.arms).toMatchObject([{ correct: 3, wrong: 0, errors: 1, accuracy: 0.75 }]);
  cairn.model = () => ({ status: 401 });
  expect(await ended(cairn, await start(cairn, numbered(4), { concurrency: 1 }))).toMatchObject({
    ...{ status: "failed", done: 1, recommended_arm: null },
    error: { code: "model_unauthorized" },
  });
});

it("grades by the task's check where nothing is expected", async () => {
  cairn.model = simulated();
  const arms = [{ program: "game24", strategy: "cr" }];
  const report = await ended(cairn, await start(cairn, [{ problem: "4 9 10 13" }], { arms, repeats: 2 }, "game24"));
  expect(report.arms).toMatchObject([
    { correct: 2, items: 1, consistency: 1, by_verification: [{ verification: "proved" }] },
  ]);
});

it("flags a Verifier that accepts everything", async () => {
  await cairn.useStepsMode();
  cairn.model = endless();
  await cairn.api.post("/v1/programs/general/versions", { config: { limits: { max_iterations: 5 } } });
  const report = await ended(
    cairn,
    await start(cairn, numbered(2), { arms: [{ program: "general", version: 2, strategy: "cr" }] }),
  );
  expect(report.arms[0]?.verifier).toEqual({ accepted: 10, rejected: 0, flag: "lenient" });
  expect(report.warnings).toEqual([expect.stringContaining("accepted 10 of the 10")]);
});

it.each([
  [{ arms: [COT, { program: "logic" }] }, "arms.1.program"],
  [{ arms: [{ ...COT, version: 9 }] }, "arms.0.version"],
  [{ arms: [] }, "arms"],
  [{ dataset: "other" }, "dataset"],
  [{ arms: Array(8).fill(DIRECT), repeats: 20 }, "max_items"],
])("refuses %j", async (request, param) => {
  await expect(start(cairn, numbered(400), request)).rejects.toThrow(`"param":"${param}"`);
});

it("runs from the command line, and fails a build below the minimum", async () => {
  const folder = mkdtempSync(join(tmpdir(), "cairn-eval-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  const env = { CAIRN_URL: cairn.server.url, CAIRN_API_KEY: cairn.tenant.apiKey };
  const run = (...args: string[]) => command({ folder, env }, "eval", ...args);
  await cairn.api.post("/v1/datasets?name=set", numbered(4));
  const { status, stdout, stderr } = await run(
    "start",
    "set",
    "general:direct",
    "general@1:cot-sc",
    "--min-accuracy",
    "80%",
  );
  expect([status, stderr]).toEqual([2, expect.stringContaining("general@1:direct is 50.0% accurate")]);
  expect(stdout).toMatch(/general@1:cot-sc +100\.0%[\s\S]*\nThe data cannot tell .*\n$/);
  const [{ id }] = JSON.parse((await run("list", "--json")).stdout);
  expect((await run("show", id, "--min-accuracy", "0.5")).status).toBe(0);
  expect((await run("results", id, "--disagree")).stdout.match(/ wrong /g)).toHaveLength(2);
  await run("results", id, "--csv", "out.csv");
  expect(readFileSync(join(folder, "out.csv"), "utf8").trim().split("\n")).toHaveLength(9);
});
