import { clip, oneLine } from "../lib/text.ts";
import type { Graded } from "./grade-run.ts";
import { graderRole } from "./grading/by-model/role.ts";
import type { CallOutcome } from "./runtime/standalone-call.ts";

/** The grade that the model gave. Where it gave none, that is an `error`, which says nothing of the answer. */
export function gradeByModel(outcome: CallOutcome): Graded {
  if ("error" in outcome) {
    return { grade: "error", reason: `The grader failed (${outcome.error.code}). ${outcome.error.message}` };
  }
  const ruling = graderRole.parse(outcome.reply);
  if (ruling) {
    return { grade: ruling.isCorrect ? "correct" : "wrong", reason: ruling.reason || "The grader gave no reason." };
  }
  const { truncated, text } = outcome.reply;
  const how = truncated ? "was cut off before its verdict" : "has no clear verdict";
  return { grade: "error", reason: `The grader's reply ${how}: "${clip(oneLine(text), 300)}"` };
}
