import { type EvidenceClass, evidenceSchema } from "../../../src/engine/domain/evidence.ts";
import { VERIFICATIONS, type Verification } from "../../../src/engine/domain/verification.ts";
import { ENGINE_REVISION } from "../../../src/engine/run.ts";
import { holm, pairedTest } from "../../../src/stats/paired.ts";
import { type Interval, wilsonInterval } from "../../../src/stats/wilson.ts";
import { type Arm, labelOf } from "./arms.ts";
import { EXPERIMENTS, type Experiment, type ExperimentName, type Split } from "./experiments.ts";
import { type ArmResults, matchedBy, type Progress, type Result, totalTokens } from "./run.ts";

export interface ArmReport extends Arm {
  n: number;
  accuracy: number;
  interval: Interval;
  correct: number;
  wrong: number;
  errors: number;
  per_item: Record<"calls" | "tokens" | "states_visited", number>;
  /** How far each level that the arm claimed could be trusted. `none` is left out. */
  verified: { verification: Verification; n: number; correct: number }[];
  /** The same for each class of evidence that occurred. */
  evidence: { class: EvidenceClass; n: number; correct: number }[];
  /** For `cot-sc-equal`: its tokens over those of the `cr` that it matches. */
  tokens_vs_cr: number | null;
  vs_cot: { wins: number; losses: number; p_value: number } | null;
}

export interface Setting {
  experiment: ExperimentName;
  split: Split;
  model: string;
  simulated: boolean;
  items: number;
}

export interface Report extends Setting {
  engine_revision: number;
  stopped: string | null;
  arms: ArmReport[];
  paper: string | null;
  failures?: (Result & { arm: string })[];
}

export function reportOf(setting: Setting, { arms, stopped }: Progress, withFailures: boolean): Report {
  const { paper }: Experiment = EXPERIMENTS[setting.experiment];
  // An exact lookahead does the work that the paper leaves to the model, so the two figures never stand together.
  const compares = setting.split === "test" && !setting.simulated && arms.every(({ arm }) => arm.lookahead !== "exact");
  const againstCot = compareWithCot(arms);
  const failures = arms.flatMap(({ arm, results }) =>
    results.filter(({ grade }) => grade !== "correct").map((result) => ({ arm: labelOf(arm), ...result })),
  );
  return {
    ...setting,
    engine_revision: ENGINE_REVISION,
    stopped,
    arms: arms.map((each) => ({ ...summarize(each, arms), vs_cot: againstCot.get(each) ?? null })),
    paper: compares && paper ? paper : null,
    ...(withFailures && { failures }),
  };
}

/** Each item's verdict under each arm, as CSV. It holds row numbers, and none of the data. */
export function itemsOf({ arms }: Progress): string {
  const rows = arms.flatMap(({ arm, results }) =>
    results.map(({ item, grade, evidence, calls, tokens }) => [
      `"${labelOf(arm)}"`,
      item.number,
      grade,
      evidence,
      calls,
      tokens,
    ]),
  );
  return `${["arm,row,grade,evidence,calls,tokens", ...rows].join("\n")}\n`;
}

function summarize(done: ArmResults, arms: readonly ArmResults[]): Omit<ArmReport, "vs_cot"> {
  const { arm, results } = done;
  const n = results.length;
  const count = (wanted: Result["grade"]): number => results.filter(({ grade }) => grade === wanted).length;
  const mean = (field: keyof ArmReport["per_item"]): number => results.reduce((sum, each) => sum + each[field], 0) / n;
  const cr = matchedBy(arm, arms);
  return {
    ...arm,
    n,
    accuracy: count("correct") / n,
    interval: wilsonInterval(count("correct"), n),
    correct: count("correct"),
    wrong: count("wrong"),
    errors: count("error"),
    per_item: { calls: mean("calls"), tokens: mean("tokens"), states_visited: mean("states_visited") },
    verified: verifiedAmong(results),
    evidence: evidenceSchema.shape.class.options.flatMap((name) => {
      const found = results.filter(({ evidence }) => evidence === name);
      return found.length > 0 ? [{ class: name, n: found.length, correct: found.filter(isCorrect).length }] : [];
    }),
    tokens_vs_cr: cr && totalTokens(cr) > 0 ? totalTokens(done) / totalTokens(cr) : null,
  };
}

function isCorrect({ grade }: Result): boolean {
  return grade === "correct";
}

function verifiedAmong(results: readonly Result[]): ArmReport["verified"] {
  return VERIFICATIONS.filter((level) => level !== "none").flatMap((verification) => {
    const claimed = results.filter((each) => each.verification === verification);
    const correct = claimed.filter(isCorrect).length;
    return claimed.length > 0 ? [{ verification, n: claimed.length, correct }] : [];
  });
}

function compareWithCot(arms: readonly ArmResults[]): Map<ArmResults, ArmReport["vs_cot"]> {
  const cot = arms.find(({ arm }) => arm.name === "cot");
  if (!cot) return new Map();
  const score = ({ grade }: Result): number => Number(grade === "correct");
  const baseline = new Map(cot.results.map((result) => [result.item, score(result)]));
  const tests = arms
    .filter((each) => each !== cot)
    .map((each) => ({ each, ...pairedTest(each.results.map((one) => [score(one), baseline.get(one.item) ?? 0])) }));
  const corrected = holm(tests.map(({ pValue }) => pValue));
  return new Map(
    tests.map(({ each, wins, losses }, index) => [each, { wins, losses, p_value: corrected[index] ?? 1 }]),
  );
}
