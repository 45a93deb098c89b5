import { Random } from "../../src/lib/random.ts";
import {
  alarmOf,
  decide,
  NEW_ANALYSIS,
  nextStage,
  observe,
  type UnitOutcome,
} from "../../src/service/rollouts/decide.ts";
import { unitsNeeded } from "../../src/service/rollouts/forecast.ts";
import { rolloutRequestSchema } from "../../src/service/rollouts/schemas.ts";
import { quantile } from "../../src/stats/quantile.ts";

const DEFAULT_RULES = rolloutRequestSchema.parse({ version: 2 });
/** As if this many units came between two runs of the cron trigger. */
const UNITS_AN_ANALYSIS = 10;

interface Scenario {
  /** The chance of a wrong answer in both arms, at the nth unit. Default: 30%. */
  wrong?(n: number): number;
  /** The chance of a failed run in both arms. Default: none. */
  failing?(n: number): number;
  extraWrong?: number;
  extraFailing?: number;
  tokenRatio?: number;
  /** The chance that a right or a wrong answer is scored. Default: 1. */
  reports?: { right: number; wrong: number };
}

const SCENARIOS = {
  identical: {},
  "identical, drifting up": { wrong: (n) => Math.min(0.6, 0.1 + n / 6_000) },
  "identical, drifting in waves": { wrong: (n) => 0.35 + 0.25 * Math.sin(n / 300) },
  "identical, with an outage": { failing: (n) => (n >= 1_500 && n < 2_500 ? 1 : 0.02) },
  "identical, a tenth scored": { reports: { right: 0.1, wrong: 0.1 } },
  "identical, none scored": { reports: { right: 0, wrong: 0 } },
  "5 points better": { extraWrong: -0.05 },
  "5 points worse": { extraWrong: 0.05 },
  "10 points worse": { extraWrong: 0.1 },
  "20 points worse": { extraWrong: 0.2 },
  "20 points worse, only successes reported": { extraWrong: 0.2, reports: { right: 1, wrong: 0 } },
  "20 points worse, only failures reported": { extraWrong: 0.2, reports: { right: 0, wrong: 1 } },
  "every run fails": { extraFailing: 1 },
  "1.5 times the tokens": { tokenRatio: 1.5 },
  "3 times the tokens": { tokenRatio: 3 },
} satisfies Record<string, Scenario>;
type ScenarioName = keyof typeof SCENARIOS;

export interface RolloutFigures {
  scenario: ScenarioName;
  rollouts: number;
  rolled_back: number;
  promoted: number;
  /** Null where most reach no verdict. */
  median_units: number | null;
  median_canary_units: number | null;
}

/** Simulated outcomes through the real decision code, under the default settings. */
export function benchRollouts({
  rollouts = 1_000,
  maxUnits = 20_000,
  seed = 1,
  scenarios = Object.keys(SCENARIOS) as ScenarioName[],
} = {}): { forecast_units: number | null; figures: RolloutFigures[] } {
  const figures = scenarios.map((scenario) => {
    const ends = Array.from({ length: rollouts }, (_, index) =>
      simulate(SCENARIOS[scenario], new Random(seed, scenario, index), maxUnits),
    );
    const count = (action: string): number => ends.filter((end) => end?.action === action).length;
    const median = (of: "units" | "canaryUnits"): number | null => {
      const middle = quantile(
        ends.map((end) => end?.[of] ?? Infinity),
        0.5,
      );
      return middle === Infinity ? null : middle;
    };
    return {
      scenario,
      rollouts,
      rolled_back: count("rolled_back"),
      promoted: count("promoted"),
      median_units: median("units"),
      median_canary_units: median("canaryUnits"),
    };
  });
  return { forecast_units: unitsNeeded(NEW_ANALYSIS, DEFAULT_RULES, 1), figures };
}

function simulate(
  scenario: Scenario,
  random: Random,
  maxUnits: number,
): { action: string; units: number; canaryUnits: number } | null {
  let analysis = NEW_ANALYSIS;
  for (let units = 1; units <= maxUnits; units++) {
    const share = DEFAULT_RULES.shares[analysis.stage] ?? 0;
    analysis = observe(analysis, drawUnit(scenario, random, units, share), DEFAULT_RULES);
    if (units % UNITS_AN_ANALYSIS !== 0 && !alarmOf(analysis)) continue;
    const action = decide(analysis, DEFAULT_RULES)?.action;
    if (action === "advanced") analysis = nextStage(analysis);
    else if (action) return { action, units, canaryUnits: analysis.arms.canary.units };
  }
  return null;
}

function drawUnit(scenario: Scenario, random: Random, n: number, share: number): UnitOutcome {
  const arm = random.chance(share) ? "canary" : "live";
  const { extraWrong = 0, extraFailing = 0, tokenRatio = 1 }: Scenario = arm === "canary" ? scenario : {};
  if (random.chance((scenario.failing?.(n) ?? 0) + extraFailing)) {
    return { arm, share, failed: 1, scored: 0, score: 0, tokens: null };
  }
  const isWrong = random.chance((scenario.wrong?.(n) ?? 0.3) + extraWrong);
  const isScored = random.chance(scenario.reports?.[isWrong ? "wrong" : "right"] ?? 1);
  // A fifth of runs escalate, and cost several times as much.
  const tokens = tokenRatio * random.int(500, 1_500) * (random.chance(0.2) ? 5 : 1);
  return { arm, share, failed: 0, scored: Number(isScored), score: Number(isScored && !isWrong), tokens };
}
