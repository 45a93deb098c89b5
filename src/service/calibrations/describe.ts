import type { Reliability } from "../../engine/domain/reliability.ts";
import type { Calibration } from "./schemas.ts";

// These sentences are shared by the command and the console.

const percent = (share: number): string => `${Number((100 * share).toPrecision(3))}%`;

export function describeReliability({ estimate, interval: [low, high], items }: Reliability): string {
  return `Of ${items} answers with this evidence in the calibration, ${percent(estimate)} were right (${percent(low)} to ${percent(high)}).`;
}

export function describeItems({ items, dataset, models, left_out }: Calibration): string {
  const reasons = [
    [left_out.tuned_on, "that the version was tuned on"],
    [left_out.duplicates, "whose problem came earlier"],
    [left_out.errors, "with an error"],
  ].flatMap(([count, reason]) => (count ? `${count} ${reason}` : []));
  const leftOut = reasons.length > 0 ? ` Left out: ${reasons.join(", ")}.` : "";
  return `Calibrated on ${items} items of ${dataset}, with ${models.join(" and ")}.${leftOut}`;
}

/** Null where a warning says why every run needs review. */
export function describeCut({ max_risk, cut, stale }: Calibration): string | null {
  if (stale) return null;
  if (max_risk === null) return "Runs now carry their reliability. No max_risk is set, so it sends none to review.";
  if (!cut) return null;
  return `At a risk of ${percent(max_risk)}, runs with ${cut.class} or stronger evidence pass, which is about ${percent(cut.share)} of them. The rest need review.`;
}
