import { AxBootstrapFewShot } from "@ax-llm/ax";
import { expect, it, onTestFinished, vi } from "vitest";
import { setUp } from "../../evals/bench/optimizer-scenarios.ts";
import { readPrompt } from "../../evals/simulator/prompt.ts";
import { bootstrap } from "../../optimizer/demos/bootstrap.ts";
import { InProcess } from "../../optimizer/in-process.ts";
import { Search } from "../../optimizer/search/search.ts";
import { baseline } from "../../optimizer/stages/baseline.ts";
import { capsAndSampling } from "../../optimizer/stages/caps.ts";
import { demos } from "../../optimizer/stages/demos.ts";
import { strategy } from "../../optimizer/stages/strategy.ts";
import type { Example } from "../../optimizer/workbench.ts";
import type { ModelRequest } from "../../src/engine/domain/model.ts";
import { newProgramConfig } from "../../src/engine/new-program.ts";
import { testModel } from "../support/engine.ts";
import { js } from "../support/solutions.ts";

interface Asked {
  kind: "chain" | "program";
  /** The item's number. */
  n: number;
  hasDemos: boolean;
  request: ModelRequest;
}

const CR = { ...newProgramConfig("general"), strategy: "cr" };

/** A search whose baseline is done, on a model that is right exactly where `isRight` says. No two wrong answers agree. */
async function searchOn(config: object, isRight: (asked: Asked) => boolean, keepStrategy = false, calls = 3_000) {
  const sizes = { train: 40, val: 12, test: 5 };
  const { job: given, test } = setUp({ simulator: {}, config, sizes, calls }, 1);
  const job = { ...given, keepStrategy };
  const items = [...job.train, ...job.val];
  let wrong = 900_000;
  const model = testModel(async (request) => {
    const { inputs, outputs } = readPrompt(request.messages);
    const n = items.findIndex(({ problem }) => problem === inputs.problem);
    const kind = outputs.includes("program") ? "program" : "chain";
    const hasDemos = request.messages.slice(0, -1).some(({ content }) => content.includes("On day 1"));
    const answer = isRight({ kind, n, hasDemos, request }) ? items[n]?.expected : wrong++;
    const text =
      kind === "program" ? js(`const half = ${answer} / 2;\nconst answer = half * 2;`) : `So.\nAnswer: ${answer}`;
    return {
      reply: { text, reasoning: null, truncated: false },
      tokens: { input_tokens: 90, output_tokens: 10, cached_tokens: 0 },
    };
  });
  const workbench = new InProcess(job, () => model, test);
  const search = new Search(job, workbench);
  await baseline(search);
  return { search, workbench };
}

const firstProgram = ({ kind, request }: Asked): boolean => kind === "program" && request.temperature < 0.5;

it("takes the strategy that is right more often, with no call for one whose replies it has", async () => {
  const { search, workbench } = await searchOn(CR, firstProgram);
  expect(await strategy(search)).toMatch(/^Chose pal over cr in solutions mode\. Tried cot, pal, auto in .*steps mode/);
  expect(workbench.trials.slice(1, 3)).toMatchObject([
    { label: "cot", usage: { calls: 0 }, scores: { decision: "no better" } },
    { label: "pal", usage: { calls: 0 }, scores: { decision: "kept", accuracy: 1 } },
  ]);
});

it("takes the cheaper of two strategies that are as accurate, and says that the labels go", async () => {
  const { search } = await searchOn(CR, () => true);
  expect(await strategy(search)).toMatch(/^Chose cot .*where 50 of 50 were before.*--keep-strategy/);
});

it("chooses on train too where val is too easy to tell, and goes on with val alone", async () => {
  const { search } = await searchOn(CR, (asked) => asked.n >= 40 || firstProgram(asked));
  await strategy(search);
  expect([search.best.config.strategy, search.best.runs.map(({ item }) => item)]).toEqual(["pal", search.val]);
  expect(search.undrawn).toHaveLength(2);
});

it("leaves most of a small budget to the later stages", async () => {
  const { search } = await searchOn({ ...CR, strategy: "cot" }, ({ n }) => n % 2 === 0, false, 200);
  search.begin("strategy", 0.3);
  await strategy(search);
  expect(search.budget.used).toBeLessThan(search.limit / 2);
});

it("keeps a loop for a version that asks for a label, and the strategy when told to", async () => {
  const labelled = await searchOn({ ...CR, min_verification: "checked" }, () => true);
  expect(await strategy(labelled.search)).not.toMatch(/\b(?:cot|pal|direct)\b/);
  const kept = await searchOn(CR, firstProgram, true);
  await strategy(kept.search);
  expect([kept.search.best.config.strategy, kept.workbench.trials.length]).toEqual(["cr", 1]);
});

it("moves a version in steps mode to solutions mode", async () => {
  const { search } = await searchOn({ strategy: "cr", min_verification: "checked" }, () => true);
  await strategy(search);
  expect(search.best.config).toMatchObject({ strategy: "cr", cr: { mode: "solutions" } });
});

it("scores a role's demos alone, confirms only the leader, and takes them from problems that were first missed", async () => {
  // With no demos, a first chain is right on even items only, and a hotter one only on train.
  const { search, workbench } = await searchOn(
    { ...CR, cr: { ...CR.cr, max_solutions: 2 } },
    ({ kind, n, hasDemos, request }) =>
      kind === "program" || hasDemos || n % 2 === 0 || (n < 40 && request.temperature > 0.5),
  );
  await demos(search);
  const trials = workbench.trials.filter(({ label }) => label.includes("for cot"));
  expect(trials.map(({ label, usage }) => [label, usage?.calls])).toEqual([
    ["4 demos for cot, alone", 12],
    ["2 demos for cot, alone", 12],
    ["6 demos for cot, alone", 12],
    ["4 demos for cot, alone", expect.any(Number)],
    // Each first chain and each program has been paid for.
    ["4 demos for cot", 0],
  ]);
  const sources = search.best.config.roles.cot.demos.map(
    ({ source }) => Number(source?.item_id.replace("item", "")) % 2,
  );
  expect(sources).toEqual([1, 1, 1, 1]);
});

it("tries a pool that is smaller than any set once, and says how many demos it has", async () => {
  const { search, workbench } = await searchOn({ ...CR, strategy: "cot" }, ({ n }) => n === 0);
  await demos(search);
  expect(workbench.trials.slice(1).map(({ label }) => label)).toEqual(["1 demo for cot"]);
});

it.each([
  ["lowers", 2, ({ n }: Asked) => n % 2 === 0],
  ["raises", 7, ({ kind, request }: Asked) => kind === "program" && request.temperature > 0.5],
])("%s cr.max_solutions to %i", async (_, cap, isRight) => {
  const { search } = await searchOn(CR, isRight);
  expect(await capsAndSampling(search)).toContain(`cr.max_solutions went from 5 to ${cap}.`);
});

it("takes it for a result that nothing passed, and stops on any other error of ax's", async () => {
  const { search } = await searchOn(CR, () => false);
  const run = () => bootstrap(search, search.job.live, search.job.train[0] as Example);
  expect(await run()).toEqual([]);
  const compile = vi.spyOn(AxBootstrapFewShot.prototype, "compile").mockRejectedValue(new TypeError("It broke."));
  onTestFinished(() => compile.mockRestore());
  await expect(run()).rejects.toThrow("It broke.");
});
