import { expect, it, vi } from "vitest";
import { sandbox } from "../../cli/sandbox.ts";
import { SCENARIOS, type Scenario, setUp } from "../../evals/bench/optimizer-scenarios.ts";
import { plainBootstrapGain } from "../../evals/bench/plain-bootstrap.ts";
import { game24Puzzles } from "../../evals/generators/index.ts";
import { harvest } from "../../optimizer/demos/harvest.ts";
import { InProcess } from "../../optimizer/in-process.ts";
import { withRole } from "../../optimizer/search/edit.ts";
import { Search } from "../../optimizer/search/search.ts";
import { baseline } from "../../optimizer/stages/baseline.ts";
import { capsAndSampling } from "../../optimizer/stages/caps.ts";
import { gate, type Verdict } from "../../optimizer/stages/gate.ts";
import { router } from "../../optimizer/stages/router.ts";
import { configSchema } from "../../src/engine/config.ts";
import type { AttemptResult, Model, ModelRequest } from "../../src/engine/domain/model.ts";
import { newProgramConfig } from "../../src/engine/new-program.ts";
import { proposer } from "../../src/engine/strategies/cr/roles/proposer.ts";
import { runForAnswer } from "../../src/engine/strategies/pal/run-program.ts";
import { Random } from "../../src/lib/random.ts";
import { simulatedModel, testModel } from "../support/engine.ts";
import { optimized, SMALL } from "./support.ts";

// A whole optimization is some seconds of computing, and many times that on a busy machine.
vi.setConfig({ testTimeout: 180_000 });

// Each problem has its own luck, whatever the prompt's wording, so only a better prompt changes an answer.
const simulator = { ...SCENARIOS.weak.simulator, sameMistakeRate: 1 };
const WEAK = { ...SCENARIOS.weak, simulator, sizes: SMALL, calls: 500 };
const textOf = ({ messages }: ModelRequest): string => messages.map(({ content }) => content).join("\n");
const isTeaching = (request: ModelRequest): boolean => textOf(request).includes("better instruction");
const reply = (text: string): AttemptResult => ({
  reply: { text, reasoning: null, truncated: false },
  tokens: { input_tokens: 100, output_tokens: 10, cached_tokens: 0 },
});

function searchOn(scenario: Scenario, wrap = (model: Model): Model => model): Search {
  const { job, model, test } = setUp(scenario, 1);
  return new Search(job, new InProcess(job, () => wrap(model), test));
}

/** The stage alone and with calls to spare, because what the earlier stages leave of a small budget is luck. */
async function afterFittingCaps(scenario: Scenario): Promise<Verdict & { cap: number }> {
  const search = searchOn({ ...scenario, calls: 100_000 });
  await baseline(search);
  await capsAndSampling(search);
  return { ...(await gate(search)), cap: search.best.config.limits.max_iterations };
}

it("improves a weak version within 500 calls, by at least as much as plain bootstrapping", async () => {
  const { outcome, gate, workbench, stages } = await optimized(WEAK);
  expect([outcome, gate?.basis, gate?.items]).toEqual(["improved", "accuracy", 60]);
  expect(gate?.difference).toBeGreaterThanOrEqual(Math.max(0.15, await plainBootstrapGain(WEAK, 1, workbench.calls)));
  expect(workbench.calls).toBeLessThanOrEqual(500);
  expect(stages.map(({ stage }) => stage)).toEqual([
    "baseline",
    "strategy",
    "demos",
    "instructions",
    "caps and sampling",
    "router",
  ]);
  expect(stages.reduce((sum, { usage }) => sum + usage.calls, 2 * 60)).toBe(workbench.calls);
});

it("improves cr in solutions mode, with demos only from programs that were right", async () => {
  const config = { ...newProgramConfig("general"), strategy: "cr" };
  const scenario = { ...WEAK, config, calls: 1_200 };
  expect((await optimized(scenario)).outcome).toBe("improved");

  const search = searchOn({ ...scenario, simulator: { errorRate: 0.2 } });
  const runs = await Promise.all(search.job.train.slice(0, 30).map((item) => search.runner.run(search.job.live, item)));
  const right = runs.filter(({ correct }) => correct);
  const isDisputed = ({ result }) =>
    result.evidence.solutions.some(({ kind, agrees }) => kind === "program" && !agrees);
  expect(right.some(isDisputed)).toBe(true);
  const demos = right.flatMap((run) =>
    harvest(search, run).flatMap(({ role, demo }) => (role === "pal" ? { demo, run } : [])),
  );
  expect(demos.length).toBeGreaterThan(5);
  for (const { demo, run } of demos) {
    const source = demo.output.program?.replace(/```(?:js)?/g, "") ?? "";
    expect(runForAnswer(sandbox, source)).toMatchObject({ answer: run.item.expected });
  }
});

it("claims no accuracy from a gain on val that test does not show", async () => {
  const { test } = setUp(WEAK, 1);
  const heedless = simulatedModel({ ...simulator, heedsPrompts: false });
  const isOnTest = (request: ModelRequest): boolean =>
    test.some(({ problem }) => textOf(request).includes(`${problem}`));
  const { gate, stages } = await optimized(WEAK, {
    models: (heeding) =>
      testModel((request, options) => (isOnTest(request) ? heedless : heeding).attempt(request, options)),
  });
  expect(stages.at(-1)?.val.accuracy).toBeGreaterThan(Number(stages[0]?.val.accuracy) + 0.15);
  expect(gate).toMatchObject({ items: 60, wins: 0, losses: 0 });
  expect(gate?.basis).not.toBe("accuracy");
});

// A loop with room gets every problem right. One iteration leaves most to a best effort, which errs at 4 steps in 10.
it("raises a cap that is too low", async () => {
  const sizes = { train: 12, val: 9, test: 24 };
  const { cap, outcome } = await afterFittingCaps({ ...SCENARIOS.lowCap, simulator: { errorRate: 0.4 }, sizes });
  expect([outcome, cap > 3]).toEqual(["improved", true]);
});

// It errs in every multiplication and nowhere else, so a right answer takes 3 iterations at most: 9 days, 4 a reply.
it("lowers a wasteful cap", async () => {
  const sizes = { train: 15, val: 8, test: 8 };
  const { cap, gate } = await afterFittingCaps({ ...SCENARIOS.wastefulCap, simulator: { weaknessRate: 1 }, sizes });
  expect(cap).toBeLessThan(10);
  expect(gate?.cost_ratio).toBeLessThan(0.8);
});

it("shows the teacher train items alone, and makes demos of no others", async () => {
  const teacher = simulatedModel({}, { name: "teacher" });
  const { job, winner, test } = await optimized(WEAK, {
    job: { teacher: "teacher" },
    models: (simulated, name) => (name === "teacher" ? teacher : simulated),
  });
  const seen = [...teacher.requests.map(textOf), JSON.stringify(winner)].join("\n");
  expect(teacher.requests.some(isTeaching)).toBe(true);
  expect([...job.val, ...test].filter(({ problem }) => seen.includes(problem as string))).toEqual([]);
  expect(winner.roles.cot.model).toBeNull();
  expect(winner.roles.cot.demos.length).toBeGreaterThan(0);
  for (const { source, input } of winner.roles.cot.demos) {
    expect(job.train.find(({ id }) => id === source?.item_id)?.problem).toBe(input.problem);
  }
});

it("refuses an instruction that quotes an item", async () => {
  const quoted = setUp(WEAK, 1).job.val[0]?.problem;
  const { winner, job } = await optimized(WEAK, {
    models: (simulated) =>
      testModel(async (request, options) =>
        isTeaching(request)
          ? reply(`Check each multiplication, as in: ${quoted}`)
          : simulated.attempt(request, options),
      ),
  });
  expect(winner.roles.cot.instruction).toBe(job.live.roles.cot.instruction);
});

it("counts a longer prompt against a candidate", async () => {
  const search = searchOn({ ...WEAK, simulator: {} });
  await baseline(search);
  const { config } = search.best;
  const longer = { instruction: config.roles.cot.instruction + " Take care.".repeat(50) };
  expect(await search.challenge("longer", withRole(config, "cot", longer))).toBe(false);
  expect(await search.challenge("shorter", withRole(config, "cot", { instruction: "Solve.", demos: [] }))).toBe(true);
});

it.each([
  ["always wrong", "Reasoning: So.\nAnswer: -1", /none of \d+ val items right.*-1/],
  ["unreadable", "Reasoning:", /none of \d+ val items right.*reply_unreadable/],
])("gives the reason for a model that is %s", async (_, text, reason) => {
  const result = await optimized(WEAK, { models: () => testModel(async () => reply(text)) });
  expect(result).toMatchObject({ outcome: "no_improvement", gate: null, reason: expect.stringMatching(reason) });
});

it("decides the same whatever the order of replies, the retries and the calls in flight", async () => {
  const random = new Random(7);
  let [inFlight, most] = [0, 0];
  const erratic = (simulated: Model): Model => ({
    ...simulated,
    attempt: async (request, options) => {
      most = Math.max(most, ++inFlight);
      await new Promise((resolve) => setTimeout(resolve, random.int(0, 2)));
      inFlight--;
      if (!random.chance(0.03)) return simulated.attempt(request, options);
      return { failure: { code: "model_unavailable", message: "Busy.", retry_in_ms: 0 }, tokens: null };
    },
  });
  const scenario = { ...WEAK, config: {}, simulator: { ...SCENARIOS.weak.simulator, weaknessRate: 0.3 }, calls: 700 };
  const sizes = { ...SMALL, test: 5 };
  const calm = await optimized({ ...scenario, sizes }, { job: { concurrency: 1 } });
  const rough = await optimized({ ...scenario, sizes }, { job: { concurrency: 3 }, models: erratic });
  expect([rough.winner, rough.stages, rough.workbench.trials]).toEqual([
    calm.winner,
    calm.stages,
    calm.workbench.trials,
  ]);
  expect([calm.workbench.trials.length > 2, most]).toEqual([true, 3]);
});

it("fails a Verifier that accepts more planted errors, both in the search and at the gate", async () => {
  const obliging = (model: Model): Model => ({
    ...model,
    attempt: async (request, options) =>
      textOf(request).includes("Accept it") ? reply("Verdict: valid") : model.attempt(request, options),
  });
  const search = searchOn({ ...WEAK, simulator: {}, config: { strategy: "cr" }, calls: 1_000 }, obliging);
  await baseline(search);
  for (const item of search.draw(6)) await search.runOnTrain(search.best.config, item);
  const lenient = withRole(search.best.config, "verifier", { instruction: "Accept it", demos: [] });
  expect(await search.challenge("lenient", lenient)).toBe(false);
  expect((search.workbench as InProcess).lines.at(-1)).toContain("accepts more planted errors");

  search.best = { ...search.best, config: lenient };
  expect(await gate(search)).toMatchObject({
    outcome: "no_improvement",
    gate: null,
    verifier: { passed: false, accepted_by_live: 0, accepted_by_candidate: 10 },
  });
});

it("makes demos that read back as the steps they came from, with both verdicts and both reports", async () => {
  const search = searchOn({ ...WEAK, simulator: { errorRate: 0.2 }, config: { strategy: "cr" } });
  const runs = await Promise.all(search.draw(6).map((item) => search.runOnTrain(search.best.config, item)));
  const found = runs.flatMap((run) => harvest(search, run));
  const kinds = ["first", "later", "valid", "invalid", "answered", "missing"];
  expect(new Set(found.map(({ kind }) => kind))).toEqual(new Set(kinds));
  for (const run of runs) {
    const written = harvest(search, run).flatMap(({ demo }) => demo.output.proposed_steps ?? []);
    const read = written.flatMap((text) => proposer.parse({ text, reasoning: null, truncated: false }) ?? []);
    expect(read.map(({ candidate }) => candidate.claim)).toEqual(run.result.steps.map(({ claim }) => claim));
  }
});

it("makes a demo of each move where the task directs the Proposer", async () => {
  const { job, model } = setUp({ ...WEAK, simulator: {} }, 1);
  const live = configSchema("game24").parse({ strategy: "cr" });
  const puzzles = { ...job, task: "game24", live } as const;
  const search = new Search(puzzles, new InProcess(puzzles, () => model, []));
  const run = await search.runOnTrain(live, {
    id: "p",
    problem: game24Puzzles({ count: 1 })[0]?.problem ?? "",
    expected: null,
  });
  const moves = harvest(search, run).filter(({ role }) => role === "proposer");
  expect(moves.map(({ demo }) => demo.output.proposed_steps)).toEqual(run.result.steps.map(({ claim }) => claim));
  expect(moves.map(({ demo }) => demo.input.assignment?.split(".")[0]?.split(" ").length)).toEqual([6, 5, 4]);
});

it.each([
  [70, /Certified easy_below 1, hard_above 1: 0 of 70 .* The version has them/],
  [40, /Nothing is certified: that takes 59 items/],
])("certifies the router only on enough items (%i)", async (train, found) => {
  const search = searchOn({ simulator: {}, config: {}, sizes: { train, val: 10, test: 5 }, calls: 5_000 });
  await baseline(search);
  expect(await router(search)).toMatch(found);
});
