import { expect, it } from "vitest";
import { runInProcess, simulatedModel } from "../../test/support/engine.ts";
import { hasSharedData } from "../../test/support/shared-data.ts";
import { wordProblems } from "../generators/index.ts";
import { benchDifficulty } from "./difficulty.ts";
import { benchRouter } from "./router.ts";

// Too few problems to hold it to two points: the benchmark does that.
it("gets more right than cot for fewer tokens than cr, and a replay finds the same", async () => {
  const { cot, cr, perfect, auto, replayed } = await benchRouter(30);
  expect(auto.accuracy).toBeGreaterThan(cot.accuracy);
  expect(auto.tokens).toBeLessThan(cr.tokens);
  expect(auto.tokens).toBeGreaterThan(perfect.tokens);
  expect(auto).toMatchObject(replayed);
});

it("faces a simulator whose cheap attempts can make the same mistake", async () => {
  const wrongAlike = async (sameMistakeRate: number): Promise<number> => {
    const model = simulatedModel({ errorRate: 1, sameMistakeRate });
    let count = 0;
    for (const { problem, expected } of wordProblems({ count: 10, level: "hard" })) {
      const cot = await runInProcess({ problem, model, strategy: "cot" });
      const pal = await runInProcess({ problem, model, strategy: "pal" });
      if (cot.result.answer !== expected && cot.result.answer === pal.result.answer) count++;
    }
    return count;
  };
  // Two slips can end at one number by chance.
  expect(await wrongAlike(0)).toBeLessThan(4);
  expect(await wrongAlike(1)).toBe(10);
});

it.skipIf(!hasSharedData)("ranks problems somewhat as people do", () => {
  const { math500, game24 } = benchDifficulty();
  expect(math500.spearman).toBeCloseTo(0.41, 2);
  expect(game24.spearman).toBeCloseTo(0.73, 2);
  expect(game24.bands).toEqual({ easy: 0, medium: 0, hard: 1_362 });
});
