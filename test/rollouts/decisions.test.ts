import { expect, test } from "vitest";
import { benchRollouts } from "../../evals/bench/rollouts.ts";
import { type Analysis, type Arm, GUARDS } from "../../src/service/db/tables/rollouts.ts";
import { armAt, unitHash } from "../../src/service/rollouts/assign.ts";
import { decide, NEW_ANALYSIS, observe, rollBackAt, type UnitOutcome } from "../../src/service/rollouts/decide.ts";

const RULES = { shares: [0.5], margin: 0.05, max_token_ratio: 2 };
const RIGHT = { failed: 0, scored: 1, score: 1, tokens: 100 };
const FAILED = { failed: 1, scored: 1, score: 0, tokens: null };

type Losses = Omit<UnitOutcome, "arm" | "share">;

function after(units: number, outcomes: Record<Arm, Losses>, start = NEW_ANALYSIS): Analysis {
  const arms = Array.from({ length: units }, (_, index): Arm => (index % 2 === 0 ? "live" : "canary"));
  return arms.reduce((analysis, arm) => observe(analysis, { arm, share: 0.5, ...outcomes[arm] }, RULES), start);
}

test("equal arms are promoted, also under drift, in about the units that were forecast", () => {
  const { figures, forecast_units } = benchRollouts({
    rollouts: 20,
    scenarios: ["identical", "identical, drifting up"],
  });
  for (const { promoted, median_units } of figures) {
    expect(promoted).toBeGreaterThanOrEqual(18);
    expect(Math.abs(Number(forecast_units) / Number(median_units) - 1)).toBeLessThan(0.4);
  }
});

test("a regression of 20 points is rolled back, whichever side is reported", () => {
  const { figures } = benchRollouts({
    rollouts: 20,
    scenarios: [
      "20 points worse",
      "20 points worse, only successes reported",
      "20 points worse, only failures reported",
    ],
  });
  expect(figures.map(({ rolled_back }) => rolled_back)).toEqual([20, 20, 20]);
});

test("the guards' chances of a false alarm add up to 5%", () => {
  expect(GUARDS.reduce((sum, guard) => sum + 1 / rollBackAt(guard), 0)).toBeCloseTo(0.05, 3);
});

test.each<[string, Losses, Losses, object | null]>([
  ["equal arms", RIGHT, RIGHT, { action: "promoted" }],
  ["no quality signal", { ...RIGHT, scored: 0, score: 0 }, { ...RIGHT, scored: 0, score: 0 }, null],
  ["an outage in both arms", FAILED, FAILED, null],
  ["a failing canary", RIGHT, FAILED, { action: "rolled_back", guard: "failures" }],
  ["the repair of a live version that always fails", FAILED, RIGHT, { action: "promoted" }],
  ["a lower graded score", RIGHT, { ...RIGHT, score: 0.7 }, { action: "rolled_back", guard: "bad_score" }],
  ["more tokens, within the ratio", RIGHT, { ...RIGHT, tokens: 180 }, { action: "promoted" }],
  ["tokens past the ratio", RIGHT, { ...RIGHT, tokens: 300 }, { action: "rolled_back", guard: "tokens" }],
])("%s", (_, live, canary, verdict) => {
  expect(decide(after(1_000, { live, canary }), RULES)).toEqual(verdict);
});

test("an outage does not complete a promotion that had begun", () => {
  const begun = after(100, { live: RIGHT, canary: RIGHT });
  expect(decide(after(5_000, { live: FAILED, canary: FAILED }, begun), RULES)).toBeNull();
});

test("a stage counts only the units that were assigned under its own share", () => {
  const analysis = observe(
    { ...NEW_ANALYSIS, stage: 1 },
    { arm: "canary", share: 0.1, ...RIGHT },
    { ...RULES, shares: [0.1, 0.5] },
  );
  expect([analysis.canaryUnitsInStage, analysis.arms.canary.units]).toEqual([0, 1]);
});

test("of 10,000 users, each share is within 1.5 points, and nobody leaves the canary as it grows", () => {
  const hashes = Array.from({ length: 10_000 }, (_, index) => unitHash("a salt", "user", `u-${index}`));
  let earlier: string[] = [];
  for (const share of [0.05, 0.25, 0.5]) {
    const canary = new Set(hashes.filter((hash) => armAt(hash, share) === "canary"));
    expect(Math.abs(canary.size / hashes.length - share)).toBeLessThan(0.015);
    expect(earlier.filter((hash) => !canary.has(hash))).toEqual([]);
    earlier = [...canary];
  }
});
