import { expect, test } from "vitest";
import { logicProblems } from "../../../../../evals/generators/logic-problems.ts";
import { mathProblems } from "../../../../../evals/generators/math.ts";
import { wordProblems } from "../../../../../evals/generators/word-problems.ts";
import { memoryJournal, runInProcess, simulatedModel } from "../../../../../test/support/engine.ts";
import { newVersion } from "../../../../../test/support/solutions.ts";

const GENERATORS = { general: wordProblems, math: mathProblems, logic: logicProblems };

test.each(["general", "math", "logic"] as const)(
  "with no mistakes, untidy replies to %s are right and checked",
  async (task) => {
    for (const { problem, expected } of GENERATORS[task]({ count: 15, seed: 3 })) {
      const model = simulatedModel({ untidyRate: 1 });
      const { result } = await runInProcess({ task, problem, model, config: newVersion({}, task) });
      expect(result).toMatchObject({ answer: expected, verification: expect.stringMatching(/checked|proved/) });
    }
  },
);

async function score(strategy: "cot" | "cr", settings: object) {
  const runs = [];
  for (const { problem, expected } of wordProblems({ count: 150, seed: 5, level: "medium" })) {
    const { result } = await runInProcess({ problem, strategy, model: simulatedModel(settings), config: newVersion() });
    runs.push({ isRight: result.answer === expected, isChecked: result.verification === "checked" });
  }
  return {
    right: runs.filter((run) => run.isRight).length,
    wronglyChecked: runs.filter((run) => run.isChecked && !run.isRight).length,
  };
}

test("cr mends mistakes that its solutions make apart, and is fooled by those that they share", async () => {
  const [cot, apart] = [await score("cot", { errorRate: 0.1 }), await score("cr", { errorRate: 0.1 })];
  expect(apart.right).toBeGreaterThan(cot.right + 15);
  expect(apart.wronglyChecked).toBeLessThan(4);
  const shared = await score("cr", { errorRate: 0.1, sameMistakeRate: 1 });
  expect(shared.wronglyChecked).toBeGreaterThan(20);
});

test("a run that is cut off after any entry of its journal ends the same", async () => {
  const config = newVersion({ cr: { max_solutions: 12, branches: 2, hint_rounds: 1, on_dispute: "verify" } });
  const [{ problem }] = wordProblems({ count: 1, seed: 2, level: "hard" });
  const options = { problem, config, model: simulatedModel({ errorRate: 0.25 }) };
  const { result, entries } = await runInProcess(options);
  expect(result.evidence.solutions.length).toBeGreaterThan(4);
  for (let kept = 0; kept < entries.length; kept++) {
    const resumed = await runInProcess({ ...options, journal: memoryJournal(entries.slice(0, kept)) });
    expect({ ...resumed.result, usage: null }).toEqual({ ...result, usage: null });
  }
});
