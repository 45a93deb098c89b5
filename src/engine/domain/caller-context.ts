import { oneLine } from "../../lib/text.ts";
import { unknown } from "./checker.ts";
import type { Instance, Task } from "./task.ts";

export const CONTEXT_LEAD = "The caller's context:\n";
export const PROBLEM_LEAD = "\n\nThe problem itself:\n";

const NOT_PROVED =
  "The context may add a condition, and no checker reads it. The answer is checked against interpreted_as alone, and is not proved.";

const TRAIT = "(?:helpful|friendly|careful|precise|accurate|concise|brief|polite|honest|harmless|smart|expert|clear)";
const TRAITS = `${TRAIT}(?:,? (?:and )?${TRAIT}){0,4}`;
/** Whole sentences are known, never single words, since nearly any word can be part of a condition. */
const HARMLESS = new RegExp(
  `^(?:${[
    `you(?: are|'re) (?:${TRAITS}|an? (?:${TRAITS} )?(?:(?:ai|maths?|coding) )?(?:assistant|chatbot|tutor))`,
    `(?:please )?be ${TRAITS}`,
    "(?:please )?(?:answer|reply|respond) (?:briefly|concisely|accurately)",
    "(?:please |let's )?think (?:step by step|carefully)",
  ].join("|")})?$`,
);

/** True unless every sentence is a stock phrase that says nothing of the problem. */
export function mayAddCondition(context: string | null | undefined): boolean {
  const sentences = (context ?? "").toLowerCase().split(/[.!\n]/);
  return sentences.some((sentence) => !HARMLESS.test(oneLine(sentence)));
}

/**
 * The task as it is under a caller's context, such as a system message and earlier turns. The roles see the context,
 * while the task reads the problem without it, so a puzzle or an expression stays one.
 */
export function withContext(task: Task, context: string | null | undefined): Task {
  if (!context?.trim()) return task;
  const shown: Task = { ...task, show: (instance) => CONTEXT_LEAD + context + PROBLEM_LEAD + task.show(instance) };
  if (!mayAddCondition(context)) return shown;
  const { interpret, checkStep, checkAnswer } = task;
  shown.checkStep = (instance, candidate, steps) => checkStep({ ...instance, context }, candidate, steps);
  if (interpret) {
    shown.interpret = (problem) => {
      const { formal, warnings } = interpret(problem);
      return { formal, warnings: formal ? [...warnings, NOT_PROVED] : warnings };
    };
  }
  if (checkAnswer) {
    shown.checkAnswer = (instance, answer, steps) => {
      const check = checkAnswer({ ...instance, context }, answer, steps);
      if (check.verdict !== "valid" || !check.conclusive) return check;
      return { ...check, ...unknown("It solves the problem, but the context may ask for more."), conclusive: false };
    };
  }
  return shown;
}

/** All of the caller's words, for a check that looks to them for a quotation or for another arithmetic. */
export function wordsOf({ problem, context }: Instance<{ text: string }>): string {
  return context ? `${context}\n\n${problem.text}` : problem.text;
}
