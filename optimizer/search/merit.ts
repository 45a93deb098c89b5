import type { RoleName } from "../../src/engine/strategies/registry.ts";
import type { Spent } from "../../src/service/optimizations/schemas.ts";
import type { ScoredRun } from "./runner.ts";
import { average } from "./spending.ts";

/** What the live version's tokens are worth in accuracy: a candidate that doubles them must gain 3 points. */
const TOKEN_PRICE = 0.03;

export interface Score {
  items: number;
  accuracy: number;
  per_run: Spent;
  /** Of the items, those that the grader's model decided. */
  model_graded: number;
  /** Runs whose answer nothing could grade. They are not among the items. */
  ungraded: number;
}

export function scoreOf(runs: readonly ScoredRun[]): Score {
  const graded = runs.filter(({ ungraded }) => !ungraded);
  return {
    items: graded.length,
    accuracy: mean(graded.map(({ correct }) => Number(correct))),
    per_run: average(runs.map(({ cost }) => cost)),
    model_graded: graded.filter(({ grading }) => grading).length,
    ungraded: runs.length - graded.length,
  };
}

/** An ungraded run lies halfway, for a search that must give every run a number. */
export function meritOf({ correct, ungraded, cost }: ScoredRun, liveTokens: number): number {
  return (ungraded ? 0.5 : Number(correct)) - (TOKEN_PRICE * cost.tokens) / Math.max(1, liveTokens);
}

/** The mean gain in merit on the items that the challenger has run and both have a grade for, with its standard error. */
export function gainOf(
  challenger: readonly ScoredRun[],
  holder: readonly ScoredRun[],
  liveTokens: number,
): { gain: number; error: number } {
  const gains = challenger.flatMap((run, index) => {
    const rival = holder[index] as ScoredRun;
    return run.ungraded || rival.ungraded ? [] : meritOf(run, liveTokens) - meritOf(rival, liveTokens);
  });
  const gain = mean(gains);
  return { gain, error: Math.sqrt(mean(gains.map((each) => (each - gain) ** 2)) / Math.max(1, gains.length - 1)) };
}

/** The roles that these runs called, the busiest first. The Verifier comes last: it seldom decides an answer. */
export function rolesIn(runs: readonly ScoredRun[]): RoleName[] {
  const calls = runs.flatMap(({ exchanges }) => exchanges.map(({ role }) => role));
  const weight = (role: RoleName): number => (role === "verifier" ? 0 : calls.filter((each) => each === role).length);
  return [...new Set(calls)].sort((a, b) => weight(b) - weight(a));
}

export function mean(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / Math.max(1, values.length);
}
