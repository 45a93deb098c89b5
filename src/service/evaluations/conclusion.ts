import { verdictWarning } from "../sessions/verdicts.ts";
import { spentBy } from "./budget.ts";
import { nothingRan, runsOf } from "./describe.ts";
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
    const { label, left_out, served, verifier } = arm;
    if (left_out > 0) {
      warnings.push(
        `${label}: ${left_out} of ${runsOf(arm)} runs were not served or could not be graded. They count against accuracy, but not in the conclusion. The results give each cause.`,
      );
    }
    if (served.errors > 0) {
      warnings.push(
        `${label}: ${served.errors} of ${runsOf(arm)} runs ended in an error of the arm's own, which counts against it. The results give each cause.`,
      );
    }
    const flagged = verdictWarning(label, verifier);
    if (flagged) warnings.push(flagged);
  }
  return warnings;
}

/** Which arm to use, or that the data cannot tell. */
export function conclude({ status, arms }: Report): Conclusion {
  // A test that is read again and again as results arrive finds differences that are not there.
  if (status === "running") return undecided("The evaluation is still running, so there is no conclusion yet.");
  const [baseline, ...others] = arms;
  if (!baseline || nothingRan(arms)) {
    const runs = arms.reduce((sum, arm) => sum + runsOf(arm), 0);
    const why = runs === 0 ? "it stopped before any run had ended" : "every run failed or could not be graded";
    return undecided(`Nothing ran to a grade: ${why}. There is no result.`);
  }
  const { recommended_arm, conclusion } = choose(baseline, others);
  return { recommended_arm, conclusion: [conclusion, ...whatWasLeftOut(baseline, others)].join(" ") };
}

function undecided(conclusion: string): Conclusion {
  return { recommended_arm: null, conclusion };
}

function choose(baseline: ArmReport, others: readonly ArmReport[]): Conclusion {
  if ([baseline, ...others].some((arm) => arm.errors * 2 >= runsOf(arm))) {
    return undecided("The data cannot tell: an arm has no results, or errors in half of its runs or more.");
  }
  if (others.length === 0) {
    const { accuracy, interval, items } = baseline.served;
    const [low, high] = interval.map(percent);
    return undecided(
      `${baseline.label} was ${percent(accuracy)} accurate on ${itemsOf(items)} (${low} to ${high}); add an arm to compare it with.`,
    );
  }

  const tested = others.flatMap((arm) => (arm.vs_baseline ? { ...arm, test: arm.vs_baseline } : []));
  const [best, ...alsoBetter] = tested
    .filter(({ test }) => test.verdict === "better")
    .sort((a, b) => b.test.difference - a.test.difference || tokensARun(a) - tokensARun(b));
  if (best) {
    const rest = alsoBetter.length > 0 ? `; ${labelsOf(alsoBetter)} also beat the baseline, and may be as good` : "";
    return {
      recommended_arm: tested.indexOf(best) + 1,
      conclusion: `Use ${best.label}: it is more accurate than ${baseline.label} (${percent(best.test.accuracy)} against ${percent(best.test.baseline_accuracy)}), for ${costAgainst(best, baseline)}${rest}.`,
    };
  }
  const rivals = tested.filter(({ test }) => test.verdict !== "worse");
  if (rivals.length === 0) {
    const own = rangeOf(
      tested.map(({ test }) => test.baseline_accuracy ?? 0),
      percent,
    );
    const scores = LIST.format(tested.map(({ label, test }) => `${label} (${percent(test.accuracy)})`));
    return { recommended_arm: 0, conclusion: `Use ${baseline.label}: at ${own} it is more accurate than ${scores}.` };
  }
  const [cheapest = baseline, next = baseline] = [baseline, ...rivals].sort((a, b) => tokensARun(a) - tokensARun(b));
  const cost = tokensARun(next) > SAME_COST * tokensARun(cheapest) ? `; ${cheapest.label} uses the fewest tokens` : "";
  const items = itemsOf(...rivals.map(({ test }) => test.items));
  return undecided(`The data cannot tell ${labelsOf(rivals)} from ${baseline.label} in accuracy on ${items}${cost}.`);
}

function whatWasLeftOut(baseline: ArmReport, others: readonly ArmReport[]): string[] {
  const counts =
    others.length > 0 ? others.map((arm) => arm.vs_baseline?.left_out ?? 0) : [baseline.items - baseline.served.items];
  if (counts.every((count) => count === 0)) return [];
  const each = others.flatMap(({ label }, index) => (counts[index] ? `${itemsOf(counts[index])} for ${label}` : []));
  const items = new Set(counts).size > 1 ? LIST.format(each) : itemsOf(...counts);
  return [`This leaves out ${items}, where a run was not served or could not be graded.`];
}

/** Of the served runs, or an outage would make an arm look cheap. */
function tokensARun({ served }: ArmReport): number {
  return spentBy(served.usage).tokens / runsOf(served);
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

/** Each arm may share other items with the baseline, so a figure can be a range. */
function rangeOf(values: readonly number[], show: (value: number) => string): string {
  return [...new Set([Math.min(...values), Math.max(...values)].map(show))].join(" to ");
}

function itemsOf(...counts: number[]): string {
  const range = rangeOf(counts, String);
  return range === "1" ? "1 item" : `${range} items`;
}
