import { appendFileSync, globSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { scriptedModel, simulatedModel, testModel } from "../../../test/support/engine.ts";
import { type ArmName, labelOf, planArms } from "./arms.ts";
import type { ExperimentName, Item } from "./experiments.ts";
import { type Report, reportOf } from "./report.ts";
import { type Plan, runExperiment } from "./run.ts";

const itemsOf = (rows: [string, string | null][]): Item[] =>
  rows.map(([problem, expected], index) => ({ number: index + 1, family: problem, problem, expected }));
const PUZZLES = itemsOf([
  ["2 3 5 12", null],
  ["1 5 5 5", null],
]);
const SUMS = itemsOf(
  [1, 2, 3, 4].map((count) => [`Ada has ${count} coins and finds 5. How many now?`, `${count + 5}`]),
);

async function measure(
  experiment: ExperimentName,
  arms: ArmName[],
  given: Pick<Plan, "model"> & Partial<Plan>,
): Promise<Report> {
  const items = experiment === "game24" ? PUZZLES : SUMS;
  const quiet = { folder: null, concurrency: 1, signal: new AbortController().signal, log: () => undefined };
  const progress = await runExperiment({
    experiment,
    items,
    arms: planArms(experiment, arms, ["exact"]),
    ...quiet,
    ...given,
  });
  return reportOf({ experiment, split: "test", model: "test", simulated: false, items: items.length }, progress, true);
}

function emptyFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), "cairn-experiment-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

it("counts right, wrong and failed items apart", async () => {
  const refusal = { tokens: null, failure: { code: "model_timeout", message: "Slow.", retry_in_ms: null } } as const;
  const model = scriptedModel(["Answer: 6", "Answer: 7", "Answer: 0", refusal]);
  const { arms, failures } = await measure("gsm8k", ["cot"], { model });
  expect(arms).toMatchObject([{ n: 4, accuracy: 0.5, wrong: 1, errors: 1, per_item: { calls: 0.75, tokens: 82.5 } }]);
  expect(failures).toMatchObject([
    { grade: "wrong", answer: "0", transcript: [{ result: { reply: { text: "Answer: 0" } } }] },
    { grade: "error", reason: "model_timeout: Slow." },
  ]);
});

it("goes on from the middle of an item, past a torn line, and pays for no call twice", async () => {
  const whole = simulatedModel({ errorRate: 0.3 });
  const expected = await measure("game24", ["cot", "cr"], { model: whole });

  const folder = emptyFolder();
  const interruption = new AbortController();
  const first = testModel((request, options) => {
    if (first.requests.length === whole.requests.length - 1) interruption.abort();
    return simulatedModel({ errorRate: 0.3 }).attempt(request, options);
  });
  const partial = await measure("game24", ["cot", "cr"], { model: first, folder, signal: interruption.signal });
  expect(partial.stopped).toBe("It was interrupted.");
  expect(partial.arms.map(({ n }) => n)).toEqual([2, 2, 1]);

  for (const file of globSync(join(folder, "**/*.jsonl"))) appendFileSync(file, '\n["torn');
  for (const calls of [1, 0]) {
    const model = simulatedModel({ errorRate: 0.3 });
    expect(await measure("game24", ["cot", "cr"], { model, folder })).toEqual(expected);
    expect(model.requests).toHaveLength(calls);
  }
});

it("stops when the provider keeps failing, and asks again next time", async () => {
  const folder = emptyFolder();
  const failure = { code: "model_unauthorized", message: "Bad key.", retry_in_ms: null } as const;
  const refusing = testModel(async () => ({ tokens: null, failure }));
  const { stopped } = await measure("gsm8k", ["cot", "cr"], { model: refusing, folder });
  expect([stopped, refusing.requests.length]).toEqual(["3 items in a row failed. Bad key.", 3]);
  const model = scriptedModel(["Answer: 6", "Answer: 7", "Answer: 8", "Answer: 9"]);
  expect((await measure("gsm8k", ["cot"], { model, folder })).arms[0]?.accuracy).toBe(1);
});

it("gives self-consistency the tokens of cr, and pays once for each sample", async () => {
  const model = testModel(async ({ messages }) => {
    const isProgram = messages[0]?.content.includes("JavaScript");
    const text = isProgram ? "const answer = 2 * 3;" : "Answer: 6";
    const tokens = { input_tokens: isProgram ? 800 : 100, output_tokens: 0, cached_tokens: 0 };
    return { reply: { text, reasoning: null, truncated: false }, tokens };
  });
  const [cr, equal] = (await measure("gsm8k", ["cot-sc-equal"], { model, folder: emptyFolder(), concurrency: 2 })).arms;
  // A chain and a program make 900 tokens: nine samples, which in agreement decide a vote of 16.
  expect(cr?.per_item).toMatchObject({ calls: 2, tokens: 900 });
  expect(equal).toMatchObject({ samples: 16, tokens_vs_cr: 1, per_item: { calls: 9 } });
  expect(model.requests).toHaveLength(4 * (2 + 9));
});

it("counts the wrong answers among those that were verified", async () => {
  const solved = (sum: number): string[] => [`Answer: ${sum}`, `const answer = 1 + ${sum - 1};`];
  const model = scriptedModel([6, 7, 8, 100].flatMap(solved));
  const [cr] = (await measure("gsm8k", ["cr"], { model })).arms;
  expect(cr?.verified).toEqual([{ verification: "checked", n: 4, correct: 3 }]);
  expect(cr?.evidence).toEqual([{ class: "two_kinds_agree", n: 4, correct: 3 }]);
});

it("lets an arm reuse the calls of another, and counts them for both", async () => {
  const model = simulatedModel({ errorRate: 0.3 });
  const [, cr, auto] = (await measure("game24", ["cr", "auto"], { model, folder: emptyFolder() })).arms;
  expect(auto?.per_item).toEqual(cr?.per_item);
  expect(model.requests).toHaveLength(PUZZLES.length * (cr?.per_item.calls ?? 0));
});

it("shows an exact figure with the random Proposer's, and never with the paper's", async () => {
  const exact = await measure("game24", ["cr"], { model: simulatedModel() });
  expect(exact.arms.map(labelOf)).toEqual(["random (exact)", "cr (exact)"]);
  expect(exact).toMatchObject({ paper: null, arms: [{ accuracy: 1, per_item: { calls: 0 } }, { accuracy: 1 }] });
  const judged = await measure("game24", [], { model: simulatedModel(), arms: planArms("game24", ["cr"], ["model"]) });
  expect(judged.paper).toContain("98%");
});

it("grades the tree search as any other arm", async () => {
  const model = scriptedModel(["5 / 2 = 2.5", "3 - 2.5 = 0.5", "12 / 0.5 = 24", "No idea."]);
  const { arms } = await measure("game24", ["tot"], { model });
  expect(arms).toMatchObject([{ correct: 1, wrong: 1, per_item: { calls: 2, states_visited: 1.5 } }]);
});
