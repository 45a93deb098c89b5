import { percent } from "../../src/service/evaluations/conclusion.ts";
import type { ArmReport, Evaluation, ItemResults, Score } from "../../src/service/evaluations/schemas.ts";
import { shorten, table } from "../output.ts";

type Row = (string | number)[];

const VERDICTS = { better: "better", worse: "worse", cannot_tell: "cannot tell" };

function accuracyRow({ label, accuracy, interval, correct, wrong, errors, vs_baseline: test }: ArmReport): Row {
  const p = test && (test.p_value < 0.001 ? "p < 0.001" : `p = ${test.p_value.toFixed(3)}`);
  const against = test ? `${VERDICTS[test.verdict]} (won ${test.wins}, lost ${test.losses}, ${p})` : "baseline";
  return [label, percent(accuracy), interval.map(percent).join(" to "), correct, wrong, errors, against];
}

function costRow({ label, usage, per_correct, latency_ms, consistency }: ArmReport): Row {
  const seconds = (ms: number | null): string => (ms === null ? "-" : `${(ms / 1000).toFixed(1)} s`);
  const dollars = (cost?: number | null): string => (cost == null ? "" : ` ($${Number(cost.toPrecision(3))})`);
  return [
    label,
    usage.calls,
    usage.input_tokens + usage.output_tokens + dollars(usage.cost_usd),
    per_correct ? Math.round(per_correct.tokens) + dollars(per_correct.cost_usd) : "-",
    usage.states_visited,
    seconds(latency_ms.median),
    seconds(latency_ms.p95),
    percent(consistency),
  ];
}

/** A column for each group, or nothing where there are none. */
function breakdown(title: string, arms: ArmReport[], groupsOf: (arm: ArmReport) => [string, Score][]): string {
  const names = [...new Set(arms.flatMap((arm) => groupsOf(arm).map(([name]) => name)))];
  const cell = (score?: Score): string => (score ? `${percent(score.accuracy)} of ${score.items}` : "-");
  const rows = arms.map((arm) => [arm.label, ...names.map((name) => cell(new Map(groupsOf(arm)).get(name)))]);
  return names.length > 0 ? table([[title, ...names.map((name) => shorten(name, 20))], ...rows]) : "";
}

export function showEvaluation(evaluation: Evaluation): string {
  const { id, dataset, split, item_count, status, done, total, error, arms, warnings, conclusion } = evaluation;
  return [
    `${id}: ${status}, ${done} of ${total} runs on ${item_count} items of ${dataset} (${split})`,
    table([
      ["ARM", "ACCURACY", "95% INTERVAL", "RIGHT", "WRONG", "ERRORS", "AGAINST BASELINE"],
      ...arms.map(accuracyRow),
    ]),
    table([["COST", "CALLS", "TOKENS", "PER RIGHT", "STATES", "MEDIAN", "P95", "CONSISTENT"], ...arms.map(costRow)]),
    breakdown("BY LEVEL", arms, (arm) => arm.by_level.map((score) => [score.level, score])),
    breakdown("BY VERIFICATION", arms, (arm) => arm.by_verification.map((score) => [score.verification, score])),
    error && `Error: ${error.message} (${error.code})`,
    warnings.map((warning) => `Warning: ${warning}`).join("\n"),
    conclusion,
  ]
    .filter(Boolean)
    .join("\n\n");
}

export function showResults(labels: string[], items: ItemResults[]): string {
  const rows = items.flatMap(({ problem, expected, runs }) =>
    runs.map(({ arm, grade, answer, reason, run_id }, index) => [
      index === 0 ? shorten(problem, 40) : "",
      index === 0 ? shorten(expected ?? "", 16) : "",
      labels[arm] ?? "",
      grade,
      shorten(grade === "error" ? reason : (answer ?? reason), 32),
      run_id ?? "",
    ]),
  );
  return table([["PROBLEM", "EXPECTED", "ARM", "GRADE", "ANSWER", "RUN"], ...rows]);
}
