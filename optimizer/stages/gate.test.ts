import { expect, it } from "vitest";
import { judge } from "./gate.ts";

const arm = (tokens: number, accuracy: number) => ({
  accuracy,
  errors: 0,
  model_graded: 0,
  per_run: { calls: 1, tokens, cost_usd: null },
});

it.each([
  // items, wins, losses, the candidate's tokens against 100, its accuracy
  [60, 6, 0, 300, 0.8, "improved", "accuracy"],
  [60, 5, 0, 100, 0.8, "inconclusive", null],
  [60, 3, 3, 100, 0.8, "no_improvement", null],
  [60, 0, 6, 100, 0.8, "no_improvement", null],
  [52, 0, 0, 50, 0.8, "improved", "cost"],
  [51, 0, 0, 50, 0.8, "inconclusive", null],
  [300, 10, 10, 50, 0.8, "improved", "cost"],
  [300, 10, 10, 90, 0.8, "no_improvement", null],
  [300, 10, 20, 50, 0.8, "inconclusive", null],
  [300, 5, 30, 50, 0.8, "no_improvement", null],
  [300, 0, 0, 50, 0, "no_improvement", null],
  [0, 0, 0, 0, 0, "inconclusive", null],
])("judges %i items, %i won and %i lost, at %i tokens", (items, wins, losses, tokens, accuracy, outcome, basis) => {
  const arms = { live: arm(100, accuracy), candidate: arm(tokens, accuracy) };
  const comparison = { version: 2, items, left_out: 0, wins, losses, ...arms, evaluation_id: null, test_uses: 1 };
  expect(judge(comparison)).toMatchObject({ outcome, gate: { basis } });
});

it.each([
  [20, 10, "improved", "of 20 test items (p = 0.0078), leaving out 10 that"],
  [10, 20, "inconclusive", "20 of 30 test items were not served"],
  [0, 30, "inconclusive", "30 of 30 test items were not served"],
])("judges %i items with %i left out", (items, left_out, outcome, reason) => {
  const arms = { live: arm(100, 0.2), candidate: arm(100, 0.8) };
  const counts = { items, left_out, wins: Math.min(items, 8), losses: 0 };
  expect(judge({ version: 2, ...counts, ...arms, evaluation_id: null, test_uses: 1 })).toMatchObject({
    outcome,
    reason: expect.stringContaining(reason),
  });
});
