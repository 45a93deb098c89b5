import { z } from "zod";
import { draftReportSchema } from "./domain/draft.ts";
import { RUN_ERROR_CODES, RunError } from "./domain/errors.ts";
import { evidenceSchema, labelOf } from "./domain/evidence.ts";
import { stepSchema } from "./domain/graph.ts";
import {
  type Outcome,
  outcome,
  RUN_STATUSES,
  type RunStatus,
  STOP_REASONS,
  type StopReason,
} from "./domain/outcome.ts";
import { reliabilitySchema } from "./domain/reliability.ts";
import { routeSchema } from "./domain/route.ts";
import { VERIFICATIONS } from "./domain/verification.ts";
import { type Ledger, usageSchema } from "./runtime/ledger.ts";

/** The part of a run that the engine decides. */
export const resultSchema = z.object({
  status: z.enum(RUN_STATUSES),
  stop_reason: z.enum(STOP_REASONS).nullable(),
  route: routeSchema.nullable().meta({ description: "Null unless the strategy is `auto`." }),
  answer: z.string().nullable(),
  output: z.unknown().meta({ description: "With answer_schema: the answer as JSON." }),
  explanation: z.string().nullable(),
  gaps: z.array(z.string()),
  confidence: z.number().nullable().meta({ description: "The model's own word, where it gave one." }),
  verification: z.enum(VERIFICATIONS),
  evidence: evidenceSchema,
  reliability: z.union([reliabilitySchema, z.null()]).meta({
    description: "How often answers with this evidence were right. Null unless a calibration describes the run.",
  }),
  draft: z.union([draftReportSchema, z.null()]).meta({ description: "Null unless the run had a draft and has ended." }),
  needs_review: z.boolean().meta({
    description:
      "It has no feedback yet, and it ended below min_verification, outside what max_risk passes, with an unsettled draft, or in solutions mode with no two solutions agreeing.",
  }),
  steps: z
    .array(stepSchema)
    .meta({ description: "Those the answer rests on; with no answer, all that were accepted." }),
  usage: usageSchema,
  models: z.array(z.string()),
  error: z.object({ code: z.enum(RUN_ERROR_CODES), message: z.string() }).nullable(),
  warnings: z.array(z.string()),
});
export type RunResult = z.infer<typeof resultSchema>;

const STATUS: Partial<Record<StopReason, RunStatus>> = {
  answered: "completed",
  insufficient_information: "completed",
  error: "failed",
  cancelled: "cancelled",
};

export function resultOf(ended: Outcome, ledger: Ledger, warnings: string[]): RunResult {
  if (ended.schemaError !== null)
    return failedResult(new RunError("output_invalid", ended.schemaError), ledger, warnings);
  // The steps of a run that did not finish are not what its answer rests on.
  const isAnswered = ended.stopReason === "answered";
  const label = labelOf(isAnswered ? ended : { ...ended, steps: [] });
  return {
    status: STATUS[ended.stopReason] ?? "incomplete",
    stop_reason: ended.stopReason,
    route: ledger.route,
    answer: ended.answer,
    output: ended.output,
    explanation: ended.explanation,
    gaps: ended.gaps,
    confidence: ended.confidence,
    verification: isAnswered ? label.verification : "none",
    evidence: { class: label.class, solutions: ended.solutions },
    reliability: null,
    draft: null,
    needs_review: false,
    steps: ended.steps,
    usage: ledger.usage,
    models: ledger.models,
    error: null,
    warnings,
  };
}

export function failedResult({ code, message }: RunError, ledger: Ledger, warnings: string[]): RunResult {
  return {
    ...resultOf(outcome("error", { steps: ledger.steps, solutions: ledger.solutions }), ledger, warnings),
    error: { code, message },
  };
}

export function runningResult(ledger: Ledger): RunResult {
  return { ...resultOf(outcome("stuck", { steps: ledger.steps }), ledger, []), status: "running", stop_reason: null };
}
