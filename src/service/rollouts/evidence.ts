import { evidenceOf } from "../../stats/betting.ts";
import type { HistoryPoint, RolloutRow, Totals } from "../db/tables/rollouts.ts";
import { byGuard, PROMOTE_AT, rollBackAt } from "./decide.ts";
import type { Evidence } from "./schemas.ts";

export const MAX_HISTORY_POINTS = 200;

export function presentEvidence({ analysis: { arms, tests }, version, baseline_version }: RolloutRow): Evidence {
  return {
    arms: { live: presentArm(arms.live, baseline_version), canary: presentArm(arms.canary, version) },
    guards: byGuard((guard) => ({
      worse: rounded(evidenceOf(tests[guard].worse)),
      roll_back_at: rollBackAt(guard),
      within_margin: rounded(evidenceOf(tests[guard].withinMargin)),
      promote_at: PROMOTE_AT,
    })),
  };
}

/** The history, with the rollout as it stands at its end. */
export function extendHistory(rollout: RolloutRow, at: string): HistoryPoint[] {
  const { arms, guards } = presentEvidence(rollout);
  const point = {
    at,
    share: rollout.share,
    units: { live: arms.live.units, canary: arms.canary.units },
    worse: byGuard((guard) => guards[guard].worse),
    within_margin: byGuard((guard) => guards[guard].within_margin),
  };
  return thinned([...rollout.history, point]);
}

/** Drops the point whose neighbours are closest in time, but never an end, or either side of a change of share. */
function thinned(points: HistoryPoint[]): HistoryPoint[] {
  if (points.length <= MAX_HISTORY_POINTS) return points;
  const gaps = points.map((_, index) => {
    const [before, after] = [points[index - 1], points[index + 1]];
    return before && after?.share === before.share ? Date.parse(after.at) - Date.parse(before.at) : Infinity;
  });
  return points.toSpliced(gaps.indexOf(Math.min(...gaps)), 1);
}

function presentArm(totals: Totals, version: number): Evidence["arms"]["live"] {
  const mean = (sum: number, count: number): number | null => (count > 0 ? rounded(sum / count) : null);
  return {
    version,
    units: totals.units,
    failure_rate: mean(totals.failed, totals.units),
    scored_rate: mean(totals.scored, totals.units),
    mean_score: mean(totals.score, totals.scored),
    mean_tokens: mean(totals.tokens, totals.metered),
  };
}

function rounded(value: number): number {
  return Number(value.toPrecision(5));
}
