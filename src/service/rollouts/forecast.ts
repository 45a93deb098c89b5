import { evidenceOf, expectedGrowth, expectedLoss } from "../../stats/betting.ts";
import type { Analysis, Guard, RolloutRow } from "../db/tables/rollouts.ts";
import { CANARY_UNITS_A_STAGE, marginsOf, PROMOTE_AT, type Rules } from "./decide.ts";
import type { Forecast } from "./schemas.ts";

/** With fewer units, the rollout's own rates say less than the program's past traffic and a guess. */
export const UNITS_TO_GO_BY = 100;
const GUESSED_WRONG = 0.3;
/** Evidence is a mean over stakes, of which about half are near the best. */
const COST_OF_MIXING = Math.log(2);
const SPANS = [
  ["days", 86_400],
  ["hours", 3_600],
  ["minutes", 60],
] as const;

export interface Traffic {
  unitsPerSecond: number;
  /** The share that a check or feedback scores. */
  scored: number;
}

/** About how many more units promote a candidate that equals the live version. Null with no quality signal. */
export function unitsNeeded(analysis: Analysis, { shares, margin }: Rules, scored: number): number | null {
  if (scored === 0) return null;
  const stages = shares.slice(analysis.stage).map((share, index) => {
    const done = index === 0 ? analysis.canaryUnitsInStage : 0;
    return { share, units: Math.max(0, CANARY_UNITS_A_STAGE - done) / share };
  });
  const guesses: [Guard, number][] = [
    ["failures", 0],
    ["bad_score", scored * GUESSED_WRONG],
    ["no_good_score", 1 - scored * (1 - GUESSED_WRONG)],
  ];
  const afterStages = guesses.map(([guard, guess]) => {
    const test = analysis.tests[guard];
    const loss = test.count < UNITS_TO_GO_BY ? guess : expectedLoss(test);
    const growth = (share: number): number => expectedGrowth(share, loss, marginsOf(margin, scored)[guard]);
    const evidence = evidenceOf(test.withinMargin);
    if (evidence >= PROMOTE_AT) return 0;
    const gained = stages.reduce((sum, { share, units }) => sum + units * growth(share), 0);
    const missing = Math.log(PROMOTE_AT / evidence) + COST_OF_MIXING - gained;
    // A margin can be too narrow for the smallest stake, and the growth then 0.
    return Math.max(0, missing) / Math.max(growth(Math.max(...shares)), 1e-9);
  });
  return Math.ceil(stages.reduce((sum, { units }) => sum + units, 0) + Math.max(...afterStages));
}

export function forecastOf(rollout: RolloutRow, { unitsPerSecond, scored }: Traffic, now: number): Forecast {
  const units_needed = unitsNeeded(rollout.analysis, rollout, scored);
  // Each stage's outcomes come a window late.
  const waiting = rollout.window_seconds * (rollout.shares.length - rollout.analysis.stage);
  const seconds =
    units_needed === null || unitsPerSecond === 0 ? null : Math.ceil(units_needed / unitsPerSecond + waiting);
  const deadline_first = seconds === null || now + seconds * 1000 > Date.parse(rollout.deadline_at);
  const units_per_day = Math.round(unitsPerSecond * 86_400);

  const sentences = [];
  if (unitsPerSecond === 0) sentences.push("There has been no traffic in the past day.");
  if (units_needed === null) {
    sentences.push("With no quality signal it can roll back, but never promotes itself. Send feedback on its runs.");
  } else if (seconds !== null) {
    const time = `${spanOf(seconds)} at today's traffic`;
    sentences.push(`A candidate as good as the live version needs about ${units_needed} more units: ${time}.`);
  }
  if (deadline_first) sentences.push("As things stand, the deadline will come first. You can promote it by hand.");
  return { units_per_day, units_needed, seconds_to_verdict: seconds, deadline_first, message: sentences.join(" ") };
}

function spanOf(seconds: number): string {
  const [name, length] = SPANS.find(([, each]) => seconds >= 2 * each) ?? ["seconds", 1];
  return `${Math.round(seconds / length)} ${name}`;
}
