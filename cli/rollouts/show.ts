import type { Rollout, RolloutSummary } from "../../client/index.ts";
import { table } from "../output.ts";

export function showShare(share: number | null): string {
  return share === null ? "-" : `${Number((100 * share).toFixed(1))}%`;
}

export function showStatus({ status, replaced_by }: RolloutSummary): string {
  return replaced_by === null ? status : `${status}, then replaced by ${replaced_by}`;
}

export function showRollout(rollout: Rollout): string {
  const { id, program, version, baseline_version, status, share, unit, forecast, warnings } = rollout;
  const state = forecast
    ? `${status}, on ${showShare(share)} of ${unit}s until ${rollout.deadline_at}`
    : showStatus(rollout);
  const arms = Object.entries(rollout.arms).map(([name, arm]) => [
    name,
    arm.version,
    arm.units,
    showShare(arm.failure_rate),
    showShare(arm.scored_rate),
    arm.mean_score?.toFixed(2) ?? "-",
    arm.mean_tokens?.toFixed(0) ?? "-",
  ]);
  const guards = Object.entries(rollout.guards).map(([name, guard]) => [
    name,
    showEvidence(guard.worse, guard.roll_back_at),
    showEvidence(guard.within_margin, guard.promote_at),
  ]);
  const decisions = rollout.decisions.map(({ created_at, action, share, reason }) => [
    created_at,
    action,
    showShare(share),
    reason,
  ]);
  return [
    `${id}: ${program}@${version} against ${program}@${baseline_version}, ${state}`,
    ...(forecast ? [forecast.message] : []),
    ...warnings.map((warning) => `Warning: ${warning}`),
    table([["ARM", "VERSION", "UNITS", "FAILED", "SCORED", "SCORE", "TOKENS"], ...arms]),
    table([["GUARD", "TO ROLL BACK", "TO PROMOTE"], ...guards]),
    table(decisions),
  ].join("\n\n");
}

function showEvidence(evidence: number, needed: number): string {
  return evidence >= needed ? "reached" : `${evidence.toFixed(1)} of ${needed}`;
}
