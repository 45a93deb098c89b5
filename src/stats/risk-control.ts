import { binomialCdf } from "./binomial.ts";

/** The chance, over the draw of the items, that a certified risk is exceeded. */
const DELTA = 0.05;
const BISECTIONS = 40;
/** No evaluation is larger, so a greater need is as good as none. */
const MOST_ITEMS = 100_000;

/** The items that one rule would pass, and how many of those are wrong. */
export interface Tally {
  passed: number;
  wrong: number;
}

function certifies({ passed, wrong }: Tally, risk: number): boolean {
  return binomialCdf(wrong, passed, risk) <= DELTA;
}

/**
 * Learn then Test (arXiv 2110.01052): the loosest of `cuts`, given from the strictest, whose risk is at most `maxRisk`.
 * The walk stops at the first failure, so the tests need no correction. It skips the cuts that are too small to pass
 * even with nothing wrong, which depends on no outcome.
 */
export function certifiedCut<Cut extends Tally>(cuts: readonly Cut[], maxRisk: number): Cut | null {
  let certified: Cut | null = null;
  for (const cut of cuts.filter(({ passed }) => certifies({ passed, wrong: 0 }, maxRisk))) {
    if (!certifies(cut, maxRisk)) break;
    certified = cut;
  }
  return certified;
}

/** The least risk that a tally certifies by itself: the one-sided Clopper-Pearson bound. */
export function riskBound(tally: Tally): number {
  let [low, high] = [0, 1];
  for (let step = 0; step < BISECTIONS; step++) {
    const middle = (low + high) / 2;
    if (certifies(tally, middle)) high = middle;
    else low = middle;
  }
  return high;
}

/** About how many passed items certify `maxRisk`, if the share `wrongRate` of them is wrong. Null if no number does. */
export function itemsToCertify(maxRisk: number, wrongRate = 0): number | null {
  const least = Math.ceil(Math.log(DELTA) / Math.log1p(-maxRisk));
  if (wrongRate === 0) return least;
  for (let passed = least; wrongRate < maxRisk && passed <= MOST_ITEMS; passed = Math.ceil(passed * 1.02)) {
    if (certifies({ passed, wrong: Math.ceil(passed * wrongRate) }, maxRisk)) return passed;
  }
  return null;
}
