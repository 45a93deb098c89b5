import { VERIFICATIONS } from "../../engine/domain/verification.ts";
import type { Grade } from "../../engine/grade-run.ts";
import type { Usage } from "../../engine/runtime/ledger.ts";
import { holm, pairedTest, SIGNIFICANCE } from "../../stats/paired.ts";
import { quantile } from "../../stats/quantile.ts";
import { wilsonInterval } from "../../stats/wilson.ts";
import type { ResultRow } from "../db/tables/evaluations.ts";
import { totalVerdicts } from "../sessions/verdicts.ts";
import { addSpent, NOTHING_SPENT, roundCost, spentBy } from "./budget.ts";
import type { ArmReport, EvaluationSummary, Score } from "./schemas.ts";

export type Measured = Omit<ResultRow, "evaluation_id" | "run_id" | "reason" | "answer" | "evidence"> & {
  level: string | null;
  left_out: boolean;
};
/** An arm's runs, by their item's position. */
type Items = Map<number, Measured[]>;

/** More values than this are no scale of difficulty. */
const MAX_LEVELS = 50;
const LEVEL_WORDS = ["easy", "medium", "hard"];

export function reportArms(
  evaluation: Pick<EvaluationSummary, "arms" | "repeats">,
  results: readonly Measured[],
): ArmReport[] {
  const { arms, repeats } = evaluation;
  const byArm = arms.map((_, index) => results.filter(({ arm }) => arm === index));
  const finished = byArm.map((runs) => itemsOf(runs, repeats));
  const comparisons = compare(finished);
  return arms.map((arm, index) => {
    const runs = byArm[index] ?? [];
    const [score, usage] = [scoreOf(runs), totalUsage(runs)];
    const durations = runs.flatMap(({ duration_ms }) => duration_ms ?? []);
    const served = runs.filter(({ left_out }) => !left_out);
    const shares = [...(finished[index]?.values() ?? [])].map(shareRight);
    return {
      ...arm,
      ...score,
      left_out: runs.length - served.length,
      served: { ...scoreOf(served), usage: totalUsage(served) },
      model_graded: served.filter(({ grader_spent }) => grader_spent).length,
      grader_spent: runs.flatMap(({ grader_spent }) => grader_spent ?? []).reduce(addSpent, NOTHING_SPENT),
      by_level: byLevel(runs),
      by_verification: VERIFICATIONS.toReversed()
        .map((verification) => ({ verification, ...scoreOf(runs.filter((run) => run.verification === verification)) }))
        .filter(({ items }) => items > 0),
      usage,
      per_correct: perCorrect(usage, score),
      latency_ms: { median: quantile(durations, 0.5), p95: quantile(durations, 0.95) },
      consistency: repeats > 1 ? mean(shares.map((share) => Number(share % 1 === 0))) : null,
      verifier: verdictsOf(runs),
      vs_baseline: comparisons[index - 1] ?? null,
    };
  });
}

function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

function mean(values: readonly number[]): number | null {
  return values.length > 0 ? sum(values) / values.length : null;
}

function count(runs: readonly Measured[], grade: Grade): number {
  return runs.filter((run) => run.grade === grade).length;
}

/** The items that have at least `least` runs. */
function itemsOf(runs: readonly Measured[], least: number): Items {
  return new Map([...Map.groupBy(runs, ({ position }) => position)].filter(([, own]) => own.length >= least));
}

function shareRight(runs: readonly Measured[]): number {
  return count(runs, "correct") / runs.length;
}

function scoreOf(runs: readonly Measured[]): Score {
  const scores = [...itemsOf(runs, 1).values()].map(shareRight);
  return {
    items: scores.length,
    correct: count(runs, "correct"),
    wrong: count(runs, "wrong"),
    errors: count(runs, "error"),
    accuracy: mean(scores),
    interval: wilsonInterval(sum(scores), scores.length),
  };
}

function byLevel(runs: readonly Measured[]): ArmReport["by_level"] {
  const levels = [...Map.groupBy(runs, ({ level }) => level)];
  if (levels.length > MAX_LEVELS) return [];
  const rank = (level: string): number => LEVEL_WORDS.indexOf(level.toLowerCase());
  return levels
    .flatMap(([level, own]) => (level === null ? [] : { level, ...scoreOf(own) }))
    .sort((a, b) => rank(a.level) - rank(b.level) || a.level.localeCompare(b.level, "en", { numeric: true }));
}

function totalUsage(runs: readonly Measured[]): Usage {
  const total = (field: Exclude<keyof Usage, "estimated">): number => sum(runs.map(({ usage }) => usage[field] ?? 0));
  const calling = runs.filter(({ usage }) => usage.calls > 0);
  const isPriced = calling.length > 0 && calling.every(({ usage }) => usage.cost_usd !== null);
  return {
    calls: total("calls"),
    input_tokens: total("input_tokens"),
    output_tokens: total("output_tokens"),
    estimated: runs.some(({ usage }) => usage.estimated),
    cost_usd: isPriced ? roundCost(total("cost_usd")) : null,
    iterations: total("iterations"),
    states_visited: total("states_visited"),
  };
}

function perCorrect(usage: Usage, { correct }: Score): ArmReport["per_correct"] {
  if (correct === 0) return null;
  const { calls, tokens, cost_usd } = spentBy(usage);
  return { calls: calls / correct, tokens: tokens / correct, cost_usd: cost_usd && roundCost(cost_usd / correct) };
}

function verdictsOf(runs: readonly Measured[]): ArmReport["verifier"] {
  return totalVerdicts(runs.map((run) => ({ accepted: run.verifier_accepted, rejected: run.verifier_rejected })));
}

/** One comparison for each arm after the baseline. */
function compare([baseline, ...others]: Items[]): ArmReport["vs_baseline"][] {
  const tests = others.map((items) => {
    const finished = [...items].flatMap(([position, runs]) => {
      const rivals = baseline?.get(position);
      return rivals ? [pairOf(runs, rivals)] : [];
    });
    const pairs = finished.filter((pair) => pair !== null);
    return {
      items: pairs.length,
      left_out: finished.length - pairs.length,
      accuracy: mean(pairs.map(([own]) => own)),
      baseline_accuracy: mean(pairs.map(([, rival]) => rival)),
      difference: mean(pairs.map(([a, b]) => a - b)) ?? 0,
      ...pairedTest(pairs),
    };
  });
  const adjusted = holm(tests.map(({ pValue }) => pValue));
  return tests.map(({ pValue, ...test }, index) => {
    const p_value = adjusted[index] ?? 1;
    // With repeats an arm can win more items and yet be less accurate, which shows neither.
    const differs = p_value <= SIGNIFICANCE && (test.wins - test.losses) * test.difference > 0;
    const verdict = differs ? (test.difference > 0 ? "better" : "worse") : "cannot_tell";
    return { ...test, p_value, unadjusted_p_value: pValue, verdict };
  });
}

/** Two arms' scores on one item, or null. Both rest on the same repeats, since unequal numbers would bias the test. */
function pairOf(runs: readonly Measured[], rivals: readonly Measured[]): readonly [number, number] | null {
  const lost = new Set([...runs, ...rivals].flatMap(({ left_out, repeat }) => (left_out ? repeat : [])));
  const [own = [], rival = []] = [runs, rivals].map((arm) => arm.filter(({ repeat }) => !lost.has(repeat)));
  return own.length > 0 ? [shareRight(own), shareRight(rival)] : null;
}
