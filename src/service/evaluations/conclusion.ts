import { verdictWarning } from "../sessions/verdicts.ts";
import { spentBy } from "./budget.ts";
import type { ArmReport, Evaluation } from "./schemas.ts";

type Conclusion = Pick<Evaluation, "recommended_arm" | "conclusion">;
type Report = Pick<Evaluation, "status" | "stop_reason" | "done" | "total" | "arms">;

/** Arms within this ratio of each other cost about the same. */
const SAME_COST = 1.1;
const LIST = new Intl.ListFormat("en-GB");

export function percent(share: number | null): string {
  return share === null ? "-" : `${(100 * share).toFixed(1)}%`;
}

export function warningsOf({ status, stop_reason, done, total, arms }: Report): string[] {
  const warnings: string[] = [];
  if (status !== "running" && done < total)
    warnings.push(`It stopped after ${done} of ${total} runs (${stop_reason}).`);
  for (const arm of arms) {
    const { label, errors, verifier } = arm;
    if (errors > 0) {
      warnings.push(
        `${label}: ${errors} of ${runsOf(arm)} runs ended in an error, which counts against accuracy. The results give each cause.`,
      );
    }
    const flagged = verdictWarning(label, verifier);
    if (flagged) warnings.push(flagged);
  }
  return warnings;
}

/** Which arm to use, or that the data cannot tell. */
export function conclude({ status, arms }: Report): Conclusion {
  const undecided = (conclusion: string): Conclusion => ({ recommended_arm: null, conclusion });
  const [baseline, ...others] = arms;
  // A test that is read again and again as results arrive finds differences that are not there.
  if (status === "running") return undecided("The evaluation is still running, so there is no conclusion yet.");
  if (!baseline || arms.some((arm) => arm.errors * 2 >= runsOf(arm))) {
    return undecided("The data cannot tell: an arm has no results, or errors in half of its runs or more.");
  }
  if (others.length === 0) {
    const [low, high] = baseline.interval.map(percent);
    return undecided(
      `${baseline.label} was ${percent(baseline.accuracy)} accurate on ${itemsOf(baseline)} (${low} to ${high}); add an arm to compare it with.`,
    );
  }

  const [best, ...alsoBetter] = others
    .filter((arm) => arm.vs_baseline?.verdict === "better")
    .sort((a, b) => (b.accuracy ?? 0) - (a.accuracy ?? 0) || tokensARun(a) - tokensARun(b));
  if (best) {
    const rest = alsoBetter.length > 0 ? `; ${labelsOf(alsoBetter)} also beat the baseline, and may be as good` : "";
    return {
      recommended_arm: arms.indexOf(best),
      conclusion: `Use ${best.label}: it is more accurate than ${baseline.label} (${percent(best.accuracy)} against ${percent(baseline.accuracy)}), for ${costAgainst(best, baseline)}${rest}.`,
    };
  }
  const rivals = others.filter((arm) => arm.vs_baseline?.verdict !== "worse");
  if (rivals.length === 0) {
    const scores = LIST.format(others.map((arm) => `${arm.label} (${percent(arm.accuracy)})`));
    return {
      recommended_arm: 0,
      conclusion: `Use ${baseline.label}: at ${percent(baseline.accuracy)} it is more accurate than ${scores}.`,
    };
  }
  const [cheapest = baseline, next = baseline] = [baseline, ...rivals].sort((a, b) => tokensARun(a) - tokensARun(b));
  const cost = tokensARun(next) > SAME_COST * tokensARun(cheapest) ? `; ${cheapest.label} uses the fewest tokens` : "";
  return undecided(
    `The data cannot tell ${labelsOf(rivals)} from ${baseline.label} in accuracy on ${itemsOf(baseline)}${cost}.`,
  );
}

function runsOf({ correct, wrong, errors }: ArmReport): number {
  return correct + wrong + errors;
}

function tokensARun(arm: ArmReport): number {
  return spentBy(arm.usage).tokens / runsOf(arm);
}

function costAgainst(arm: ArmReport, baseline: ArmReport): string {
  if (tokensARun(baseline) === 0) return `${Math.round(tokensARun(arm))} tokens a run`;
  const ratio = tokensARun(arm) / tokensARun(baseline);
  if (ratio > SAME_COST) return `${ratio.toFixed(1)} times the tokens`;
  return ratio < 1 / SAME_COST ? `${Math.round(100 * ratio)}% of the tokens` : "about as many tokens";
}

function labelsOf(arms: readonly ArmReport[]): string {
  return LIST.format(arms.map(({ label }) => label));
}

function itemsOf({ items }: ArmReport): string {
  return items === 1 ? "1 item" : `${items} items`;
}
