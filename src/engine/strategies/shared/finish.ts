import { clip } from "../../../lib/text.ts";
import { type CheckedAnswer, checkAnswer } from "../../checkers/check-answer.ts";
import { Halt } from "../../domain/errors.ts";
import { type Outcome, outcome } from "../../domain/outcome.ts";
import type { SolverReply } from "../../domain/solution.ts";
import type { Context } from "../context.ts";
import { withSolution } from "./evidence.ts";

const MAX_QUOTED_LENGTH = 600;
const SCHEMA_ERROR_LEAD = "The answer does not fit the JSON Schema.";

/** Ends a strategy with an answer, after running all its checks. If one refutes it, the outcome has no answer. */
export function finishWithAnswer(context: Context, answer: string, known: Partial<Outcome>): Outcome {
  const checked = context.check("answer", answer, () => checkAnswer(context, answer, known.steps ?? []));
  return outcomeOfChecks(answer, checked, known);
}

export function outcomeOfChecks(answer: string, { fits, ...checked }: CheckedAnswer, known: Partial<Outcome>): Outcome {
  if (checked.answerCheck?.verdict !== "invalid") return outcome("answered", { ...known, ...checked });
  const { reason } = checked.answerCheck;
  const quoted = clip(answer, MAX_QUOTED_LENGTH);
  const gap = fits
    ? `The answer "${quoted}" is wrong. ${reason}`
    : `${SCHEMA_ERROR_LEAD} ${reason} The answer was: ${quoted}`;
  return outcome("refuted", { gaps: [gap], schemaError: fits ? null : gap });
}

/** `finishWithAnswer` for the answer of one chain of thought. */
export function finishWithChain(context: Context, { answer, reasoning }: SolverReply): Outcome {
  return withSolution(finishWithAnswer(context, answer, { explanation: reasoning }), "chain", answer);
}

/**
 * Whether the answers were refuted only for breaking their schema. It reads the gaps, which every strategy passes on.
 */
export function breaksSchema(ended: Outcome | null): ended is Outcome & { stopReason: "refuted" } {
  return (
    ended?.stopReason === "refuted" &&
    ended.gaps.length > 0 &&
    ended.gaps.every((gap) => gap.startsWith(SCHEMA_ERROR_LEAD))
  );
}

/**
 * Sends an answer that breaks its schema back to `attempt`, with the reason in `gaps`, up to `retries` times.
 * The outcome has a `schemaError` if the last one breaks it too, or if the limits allow no further call.
 */
export async function retryOnSchemaError<Settings, Ended extends Outcome | null>(
  context: Context<Settings>,
  attempt: (scope: Context<Settings>, gaps: string[]) => Promise<Ended>,
  retries = 1,
): Promise<Ended> {
  let ended = await attempt(context, []);
  for (let retry = 1; retry <= retries && breaksSchema(ended); retry++) {
    try {
      ended = await attempt(context.scope(`retry${retry}`), ended.gaps.slice(-1));
    } catch (error) {
      if (error instanceof Halt && error.reason !== "cancelled") break;
      throw error;
    }
  }
  return breaksSchema(ended) ? { ...ended, schemaError: ended.gaps.at(-1) } : ended;
}
