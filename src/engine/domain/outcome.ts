import { HALT_REASONS } from "./errors.ts";
import type { Step } from "./graph.ts";
import type { CrMode, Solution } from "./solution.ts";
import type { AnswerCheck } from "./task.ts";

export const STOP_REASONS = [
  "answered",
  "insufficient_information",
  "refuted",
  "stuck",
  "error",
  "max_iterations",
  ...HALT_REASONS,
] as const;
export type StopReason = (typeof STOP_REASONS)[number];

/** How a strategy ended. */
export interface Outcome {
  stopReason: StopReason;
  answer: string | null;
  /** With a schema, the answer as JSON. */
  output: unknown;
  explanation: string | null;
  gaps: string[];
  confidence: number | null;
  /** The steps that the answer rests on; with no answer, those that were accepted. */
  steps: Step[];
  answerCheck: AnswerCheck | null;
  solutions: Solution[];
  /** `solutions` if the solutions were written and screened by that mode of `cr`. */
  mode: CrMode;
  /** Why the last answer broke its schema. If it is set, the run fails as `output_invalid`. */
  schemaError: string | null;
}

export function outcome(stopReason: StopReason, known: Partial<Outcome> = {}): Outcome {
  return {
    stopReason,
    answer: null,
    output: null,
    explanation: null,
    gaps: [],
    confidence: null,
    steps: [],
    answerCheck: null,
    solutions: [],
    mode: "steps",
    schemaError: null,
    ...known,
  };
}

export const RUN_STATUSES = ["running", "completed", "incomplete", "failed", "cancelled"] as const;
export type RunStatus = (typeof RUN_STATUSES)[number];
