import type { Context } from "../core/context.ts";
import { type Outcome, outcome } from "../core/outcome.ts";

/** Puts an answer to the task's own check. One that the check refutes is never returned. */
export function settle(context: Context, answer: string, known: Partial<Outcome>): Outcome {
  const { task, posed } = context;
  const answerCheck = task.checkAnswer
    ? context.check("answer", answer, () => task.checkAnswer?.(posed, answer, known.steps ?? []))
    : null;
  if (answerCheck?.verdict === "invalid") {
    return outcome("refuted", { gaps: [`The answer "${answer}" is wrong. ${answerCheck.reason}`] });
  }
  return outcome("answered", { ...known, answer: answerCheck?.standard ?? answer, answerCheck: answerCheck ?? null });
}
