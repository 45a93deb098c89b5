import { binomialCdf } from "./binomial.ts";

/** A p-value at or below this is called a difference. */
export const SIGNIFICANCE = 0.05;

export interface PairedTest {
  wins: number;
  losses: number;
  pValue: number;
}

/** The exact, two-sided McNemar test, from the items that only one arm got right and those that only the other did. */
export function mcNemar(wins: number, losses: number): number {
  return Math.min(1, 2 * binomialCdf(Math.min(wins, losses), wins + losses, 0.5));
}

/** One pair of scores for each item. An item counts once, however many repeats its scores come from. */
export function pairedTest(scores: readonly (readonly [arm: number, baseline: number])[]): PairedTest {
  const wins = scores.filter(([arm, baseline]) => arm > baseline).length;
  const losses = scores.filter(([arm, baseline]) => arm < baseline).length;
  return { wins, losses, pValue: mcNemar(wins, losses) };
}

/** Holm's correction for making several tests. The adjusted p-values come back in the order given. */
export function holm(pValues: readonly number[]): number[] {
  const adjusted = [...pValues];
  let floor = 0;
  for (const [rank, [index, p]] of [...pValues.entries()].sort(([, a], [, b]) => a - b).entries()) {
    floor = Math.max(floor, Math.min(1, (pValues.length - rank) * p));
    adjusted[index] = floor;
  }
  return adjusted;
}
