import { evidenceOf, expectedGrowth, expectedLoss } from "../../stats/betting.ts";
import type { Analysis, Guard, RolloutRow } from "../db/tables/rollouts.ts";
import { CANARY_UNITS_A_STAGE, isOutage, marginsOf, PROMOTE_AT, type Rules } from "./decide.ts";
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

/** It gives a time only where today's traffic can bring a promotion before the deadline. */
export function forecastOf(rollout: RolloutRow, { unitsPerSecond, scored }: Traffic, now: number): Forecast {
  const units_needed = unitsNeeded(rollout.analysis, rollout, scored);
  // Each stage's outcomes come a window late.
  const waiting = rollout.window_seconds * (rollout.shares.length - rollout.analysis.stage);
  const left = (Date.parse(rollout.deadline_at) - now) / 1000;
  const hold = holdOn(rollout);
  const needed = units_needed === null || unitsPerSecond === 0 ? Infinity : units_needed / unitsPerSecond + waiting;
  const seconds = hold === null && needed <= left ? Math.ceil(needed) : null;

  const sentences = hold === null ? [] : [hold];
  if (unitsPerSecond === 0) sentences.push("There has been no traffic in the past day.");
  const need = `A candidate as good as the live version needs about ${units_needed} more units`;
  if (units_needed === null) {
    sentences.push("With no quality signal it can roll back, but never promotes itself. Send feedback on its runs.");
  } else if (seconds !== null) {
    sentences.push(`${need}: ${spanOf(seconds)} at today's traffic.`);
  } else if (hold === null && unitsPerSecond > 0) {
    const inTime = Math.floor(unitsPerSecond * Math.max(0, left - waiting));
    sentences.push(`${need}, and today's traffic gives about ${inTime} in time to be counted.`);
  }
  if (seconds === null) sentences.push("As things stand, the deadline will come first. You can promote it by hand.");
  return {
    units_per_day: Math.round(unitsPerSecond * 86_400),
    units_needed,
    seconds_to_verdict: seconds,
    deadline_first: seconds === null,
    message: sentences.join(" "),
  };
}

/** Why no amount of traffic would promote it now. */
function holdOn({ status, analysis }: RolloutRow): string | null {
  if (status === "paused") return "While it is paused it can roll back, but does not advance.";
  return isOutage(analysis) ? "While every unit fails it does not advance." : null;
}

function spanOf(seconds: number): string {
  const [name, length] = SPANS.find(([, each]) => seconds >= 2 * each) ?? ["seconds", 1];
  return `${Math.round(seconds / length)} ${name}`;
}
