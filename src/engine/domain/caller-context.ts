import { oneLine } from "../../lib/text.ts";
import { unknown } from "./checker.ts";
import type { Instance, Question, Task } from "./task.ts";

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

/** What a caller said around the problem. */
export interface CallerWords {
  /** The app's own orders, such as a system message. Only the roles that write the answer see them. */
  instructions?: string | null | undefined;
  /** Other text, such as earlier turns. Every role sees it, as data. */
  context?: string | null | undefined;
}

/** Both as one text. A check makes no difference between them, since either may add a condition. */
export function surroundingText({ instructions, context }: CallerWords): string | null {
  return instructions?.trim() ? [instructions, context].filter(Boolean).join("\n\n") : (context ?? null);
}

/** True unless every sentence is a stock phrase that says nothing of the problem. */
export function mayAddCondition(context: string | null | undefined): boolean {
  const sentences = (context ?? "").toLowerCase().split(/[.!\n]/);
  return sentences.some((sentence) => !HARMLESS.test(oneLine(sentence)));
}

/**
 * The task as it is under a caller's instructions and context. The roles see them, while the task reads the problem
 * without them, so a puzzle or an expression stays one.
 */
export function withContext(task: Task, words: CallerWords): Task {
  const context = surroundingText(words);
  if (!context?.trim()) return task;
  const shown: Task = { ...task };
  if (words.instructions?.trim()) shown.instructions = words.instructions;
  if (words.context?.trim())
    shown.show = (instance) => CONTEXT_LEAD + words.context + PROBLEM_LEAD + task.show(instance);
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

/** The problem as the roles that write the answer know it. It is for code to read, and never goes into a prompt. */
export function wholeProblem({ task, instance }: Pick<Question, "task" | "instance">): string {
  return task.instructions ? `${task.instructions}\n\n${task.show(instance)}` : task.show(instance);
}

/** All of the caller's words, for a check that looks to them for a quotation or for another arithmetic. */
export function wordsOf({ problem, context }: Instance<{ text: string }>): string {
  return context ? `${context}\n\n${problem.text}` : problem.text;
}
