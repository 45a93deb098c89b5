import { bet, evidenceOf, expectedLoss, NEW_TEST } from "../../stats/betting.ts";
import { type Analysis, type Arm, GUARDS, type Guard, type Totals } from "../db/tables/rollouts.ts";

const ALPHA = 0.05;
/** Any one guard rolls back, so they share α. Quality gets most, since its differences are the slowest to show. */
const PART_OF_ALPHA: Record<Guard, number> = { failures: 0.15, bad_score: 0.4, no_good_score: 0.4, tokens: 0.05 };
/** Promotion needs every guard, so each has the whole of α. */
export const PROMOTE_AT = 1 / ALPHA;
export const CANARY_UNITS_A_STAGE = 100;
/** So many failed units in a row are an outage, in which a broken canary looks as good as the live version. */
const OUTAGE_FAILURES = 10;
/** As a loss, tokens reach 1 at this multiple of their mean so far. */
const TOKEN_CAP = 4;

export interface Rules {
  shares: readonly number[];
  margin: number;
  max_token_ratio: number;
}

/** One unit's assignment, and the means over the runs in its window. */
export interface UnitOutcome {
  arm: Arm;
  share: number;
  failed: number;
  scored: number;
  /** A run with no score adds 0. */
  score: number;
  /** Over the runs that did not fail. Null where all did. */
  tokens: number | null;
}

export type Verdict = { action: "rolled_back"; guard: Guard } | { action: "advanced" | "promoted" };

const NO_UNITS: Totals = { units: 0, failed: 0, scored: 0, score: 0, metered: 0, tokens: 0 };

export const NEW_ANALYSIS: Analysis = {
  stage: 0,
  canaryUnitsInStage: 0,
  failuresInARow: 0,
  arms: { live: NO_UNITS, canary: NO_UNITS },
  tests: byGuard(() => NEW_TEST),
};

export function byGuard<Value>(of: (guard: Guard) => Value): Record<Guard, Value> {
  return {
    failures: of("failures"),
    bad_score: of("bad_score"),
    no_good_score: of("no_good_score"),
    tokens: of("tokens"),
  };
}

export function rollBackAt(guard: Guard): number {
  return Math.round(1 / (ALPHA * PART_OF_ALPHA[guard]));
}

export function scoredShare({ arms: { live, canary } }: Analysis): number {
  return (live.scored + canary.scored) / Math.max(1, live.units + canary.units);
}

export function isOutage({ failuresInARow }: Analysis): boolean {
  return failuresInARow >= OUTAGE_FAILURES;
}

/** Scores dilute a difference by the share of units that get none, so their margin shrinks with it. */
export function marginsOf(margin: number, scored: number): Record<Guard, number> {
  return { failures: margin, bad_score: margin * scored, no_good_score: margin * scored, tokens: margin };
}

/** Counts one more unit. Units must come in the order of their assignment. */
export function observe(analysis: Analysis, outcome: UnitOutcome, rules: Rules): Analysis {
  const { arm, share, failed, scored, score } = outcome;
  const canary = arm === "canary";
  const losses: Record<Guard, number> = {
    failures: failed,
    bad_score: scored - score,
    no_good_score: 1 - score,
    tokens: tokenLoss(analysis, outcome, rules),
  };
  const margins = isOutage(analysis) ? null : marginsOf(rules.margin, scoredShare(analysis));
  const isOfStage = canary && share === rules.shares[analysis.stage] && !isOutage(analysis);
  return {
    stage: analysis.stage,
    canaryUnitsInStage: analysis.canaryUnitsInStage + Number(isOfStage),
    failuresInARow: failed === 1 ? analysis.failuresInARow + 1 : 0,
    arms: { ...analysis.arms, [arm]: add(analysis.arms[arm], outcome) },
    tests: byGuard((guard) =>
      bet(analysis.tests[guard], { canary, share, loss: losses[guard] }, margins?.[guard] ?? null),
    ),
  };
}

/** The guard that shows the canary to be worse, if one does. */
export function alarmOf({ tests }: Analysis): Guard | undefined {
  return GUARDS.find((guard) => evidenceOf(tests[guard].worse) >= rollBackAt(guard));
}

export function decide(analysis: Analysis, rules: Rules): Verdict | null {
  const guard = alarmOf(analysis);
  if (guard) return { action: "rolled_back", guard };
  if (analysis.canaryUnitsInStage < CANARY_UNITS_A_STAGE) return null;
  if (analysis.stage < rules.shares.length - 1) return { action: "advanced" };
  const cleared = GUARDS.every((each) => evidenceOf(analysis.tests[each].withinMargin) >= PROMOTE_AT);
  return cleared && scoredShare(analysis) > 0 ? { action: "promoted" } : null;
}

export function nextStage(analysis: Analysis): Analysis {
  return { ...analysis, stage: analysis.stage + 1, canaryUnitsInStage: 0 };
}

/** The canary's tokens are divided by what it is allowed, so that it is "worse" only beyond that. */
function tokenLoss({ arms: { live, canary }, tests }: Analysis, { arm, tokens }: UnitOutcome, rules: Rules): number {
  const total = live.tokens + canary.tokens / rules.max_token_ratio;
  // A failure says nothing of cost. Counted as cheap, a broken live version would get its repair rolled back.
  if (tokens === null || total === 0) return expectedLoss(tests.tokens);
  const cap = (TOKEN_CAP * total) / (live.metered + canary.metered);
  return Math.min(1, tokens / (arm === "canary" ? rules.max_token_ratio : 1) / cap);
}

function add(totals: Totals, { failed, scored, score, tokens }: UnitOutcome): Totals {
  return {
    units: totals.units + 1,
    failed: totals.failed + failed,
    scored: totals.scored + scored,
    score: totals.score + score,
    metered: totals.metered + Number(tokens !== null),
    tokens: totals.tokens + (tokens ?? 0),
  };
}
