import type { Context } from "../core/context.ts";
import { type Outcome, outcome } from "../core/outcome.ts";
import { Halt } from "../core/stops.ts";
import { clip } from "../core/text.ts";
import { checkAnswer } from "../tasks/check-answer.ts";

const MAX_QUOTED_LENGTH = 600;

/** Puts an answer to all of its checks. One that any of them refutes is never returned. */
export function settle(context: Context, answer: string, known: Partial<Outcome>): Outcome {
  const checked = context.check("answer", answer, () => checkAnswer(context, answer, known.steps ?? []));
  const { answerCheck, misfit } = checked;
  if (answerCheck?.verdict !== "invalid") return outcome("answered", { ...known, ...checked });
  const fault = misfit === null ? "is wrong" : "does not fit the JSON Schema";
  const gap = `The answer "${clip(answer, MAX_QUOTED_LENGTH)}" ${fault}. ${answerCheck.reason}`;
  return outcome("refuted", { gaps: [gap], misfit });
}

/**
 * Sends an answer that breaks its schema back to `attempt`, with the reason in `gaps`, up to `retries` times.
 * The outcome still has its `misfit` if the last one breaks it too, or if the limits allow no further call.
 */
export async function untilItFits<Ended extends Outcome | null>(
  context: Context,
  attempt: (scope: Context, gaps: string[]) => Promise<Ended>,
  retries = 1,
): Promise<Ended> {
  let ended = await attempt(context, []);
  for (let retry = 1; retry <= retries && ended && ended.misfit !== null; retry++) {
    try {
      ended = await attempt(context.scope(`retry${retry}`), ended.gaps);
    } catch (error) {
      if (error instanceof Halt && error.reason !== "cancelled") return ended;
      throw error;
    }
  }
  return ended;
}
