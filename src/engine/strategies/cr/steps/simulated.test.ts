import { describe, expect, it } from "vitest";
import { game24Puzzles, wordProblems } from "../../../../../evals/generators/index.ts";
import type { SimulatorSettings } from "../../../../../evals/simulator/settings.ts";
import { runInProcess, simulatedModel } from "../../../../../test/support/engine.ts";
import { decisions } from "../../../../../test/support/script.ts";
import type { RunResult } from "../../../result.ts";

function solvePuzzle(problem: string, lookahead: string, settings: SimulatorSettings = {}) {
  return runInProcess({ task: "game24", problem, model: simulatedModel(settings), config: { task: { lookahead } } });
}

/** Owes nothing to the checker that it tests: JavaScript works the expression out. */
function expectSolves({ answer }: RunResult, problem: string): void {
  expect(answer).toMatch(/^[\d ()+*/-]+$/);
  expect(answer?.match(/\d+/g)?.sort()).toEqual(problem.split(" ").sort());
  expect(new Function(`return ${answer}`)()).toBeCloseTo(24, 9);
}

describe("game24", () => {
  it("proves at least 95 of 100 puzzles, none wrongly, at one call an iteration, with 30% of steps wrong", async () => {
    let proved = 0;
    for (const { problem } of game24Puzzles({ count: 100 })) {
      const { result, entries } = await solvePuzzle(problem, "exact", { errorRate: 0.3 });
      const bestEfforts = entries.filter(({ key }) => key === "cr/best-effort/solve#1").length;
      expect(result.usage.calls - bestEfforts).toBe(result.usage.iterations);
      if (result.verification !== "proved") continue;
      expectSolves(result, problem);
      proved++;
    }
    expect(proved).toBeGreaterThanOrEqual(95);
  });

  it.each(["exact", "model", "none"])(
    "gives no wrong answer from a bad model, with lookahead %s",
    async (lookahead) => {
      const answered: RunResult[] = [];
      for (const { problem } of game24Puzzles({ count: 15, seed: 2 })) {
        const { result } = await solvePuzzle(problem, lookahead, {
          errorRate: 0.6,
          verdictErrorRate: 0.3,
          untidyRate: 0.5,
        });
        if (result.answer === null) continue;
        expectSolves(result, problem);
        answered.push(result);
      }
      expect(new Set(answered.map(({ verification }) => verification))).toEqual(new Set(["proved"]));
    },
  );

  it.each([
    ["exact", ["accepted by checker", "rejected by checker"]],
    ["model", ["accepted by checker+model", "rejected by model"]],
    ["none", ["accepted by checker", "accepted by checker"]],
  ])("with lookahead %s, the one good opening and a dead end are %j", async (lookahead, [good, deadEnd]) => {
    const { events, result } = await solvePuzzle("3 3 8 8", lookahead);
    expect(decisions(events).slice(0, 2)).toEqual([`1 c1 ${good}`, `1 c2 ${deadEnd}`]);
    expect(result).toMatchObject({ answer: "8 / (3 - 8 / 3)", verification: "proved" });
    expect(result.steps).toHaveLength(3);
  });

  it.each(["exact", "model", "none"])("proves that there is no solution, with lookahead %s", async (lookahead) => {
    const { result } = await solvePuzzle("1 1 1 1", lookahead);
    expect(result).toMatchObject({ status: "completed", answer: "no solution", verification: "proved" });
    expect(result.usage.calls === 0).toBe(lookahead === "exact");
  });

  it("proves nothing where the text adds a condition", async () => {
    const { result } = await solvePuzzle("Make 24 from 8 3 8 3 without division", "exact");
    expect(result).toMatchObject({ verification: "none", warnings: [expect.stringContaining("not understood")] });
  });
});

describe("word problems", () => {
  it("are checked only when right, given a sound Verifier and a Proposer that errs", async () => {
    let checked = 0;
    for (const { problem, expected } of wordProblems({ count: 30 })) {
      const { result } = await runInProcess({ problem, model: simulatedModel({ errorRate: 0.3, untidyRate: 0.5 }) });
      if (result.verification !== "checked") continue;
      expect(result.answer).toBe(expected);
      checked++;
    }
    expect(checked).toBeGreaterThanOrEqual(27);
  });

  it("end with a gap where an amount is left out", async () => {
    const problem =
      "Ada starts with 9 coins. On day 1, Ada finds 3 more. On day 2, Ada gives some away. How many coins does Ada have after day 2?";
    const { result } = await runInProcess({ problem, model: simulatedModel() });
    expect(result).toMatchObject({ stop_reason: "insufficient_information", gaps: ["The amount on day 2."] });
  });
});
