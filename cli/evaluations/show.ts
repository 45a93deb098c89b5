import { percent } from "../../src/service/evaluations/conclusion.ts";
import { describeGrading, nothingRan, runsOwed } from "../../src/service/evaluations/describe.ts";
import type { ArmReport, Evaluation, ItemResults, Score } from "../../src/service/evaluations/schemas.ts";
import { shorten, table } from "../output.ts";

type Row = (string | number)[];

const VERDICTS = { better: "better", worse: "worse", cannot_tell: "cannot tell" };

function accuracyRow({ label, accuracy, interval, correct, wrong, errors, vs_baseline: test }: ArmReport): Row {
  const p = test && (test.p_value < 0.001 ? "p < 0.001" : `p = ${test.p_value.toFixed(3)}`);
  const out = test?.left_out ? `${test.left_out} left out, ` : "";
  const against = test ? `${VERDICTS[test.verdict]} (won ${test.wins}, lost ${test.losses}, ${out}${p})` : "baseline";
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

/** Where an outage or a missing grade lowered an arm's accuracy, its score without those runs. */
function servedTable(arms: ArmReport[]): string {
  const rows = arms.map(({ label, served: { accuracy, interval, items }, left_out }) => {
    return [label, percent(accuracy), accuracy === null ? "-" : interval.map(percent).join(" to "), items, left_out];
  });
  const header = ["WHEN SERVED", "ACCURACY", "95% INTERVAL", "ITEMS", "RUNS LEFT OUT"];
  return arms.some(({ left_out }) => left_out > 0) ? table([header, ...rows]) : "";
}

function figuresOf(arms: ArmReport[]): string[] {
  return [
    table([
      ["ARM", "ACCURACY", "95% INTERVAL", "RIGHT", "WRONG", "ERRORS", "AGAINST BASELINE"],
      ...arms.map(accuracyRow),
    ]),
    servedTable(arms),
    table([["COST", "CALLS", "TOKENS", "PER RIGHT", "STATES", "MEDIAN", "P95", "CONSISTENT"], ...arms.map(costRow)]),
    breakdown("BY LEVEL", arms, (arm) => arm.by_level.map((score) => [score.level, score])),
    breakdown("BY VERIFICATION", arms, (arm) => arm.by_verification.map((score) => [score.verification, score])),
  ];
}

export function showEvaluation(evaluation: Evaluation): string {
  const { id, dataset, split, item_count, status, done, total, error, arms, warnings, conclusion } = evaluation;
  const owed = status === "running" ? 0 : runsOwed(evaluation);
  return [
    `${id}: ${status}, ${done} of ${total} runs on ${item_count} items of ${dataset} (${split})`,
    ...(nothingRan(arms) ? [] : figuresOf(arms)),
    describeGrading(evaluation),
    error && `Error: ${error.message} (${error.code})`,
    warnings.map((warning) => `Warning: ${warning}`).join("\n"),
    owed > 0 && `To make only the missing runs (${owed} of ${total}): cairn eval retry ${id}`,
    conclusion,
  ]
    .filter(Boolean)
    .join("\n\n");
}

export function showResults({ arms, grader, status, conclusion }: Evaluation, items: ItemResults[]): string {
  const rows = items.flatMap(({ problem, expected, runs }) =>
    runs.map(({ arm, grade, answer, reason, run_id, graded_by }, index) => [
      index === 0 ? shorten(problem, 40) : "",
      index === 0 ? shorten(expected ?? "", 16) : "",
      arms[arm]?.label ?? "",
      grade,
      shorten(grade === "error" ? reason : (answer ?? reason), 32),
      run_id ?? "",
      ...(grader ? [graded_by === "model" ? shorten(reason, 100) : ""] : []),
    ]),
  );
  if (rows.length === 0 && status !== "running" && nothingRan(arms)) return conclusion;
  return table([["PROBLEM", "EXPECTED", "ARM", "GRADE", "ANSWER", "RUN", ...(grader ? ["GRADER"] : [])], ...rows]);
}
