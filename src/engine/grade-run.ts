import { checkAnswer } from "./checkers/check-answer.ts";
import type { CheckResult } from "./domain/checker.ts";
import { RunError } from "./domain/errors.ts";
import type { Sandbox } from "./domain/sandbox.ts";
import type { Task } from "./domain/task.ts";
import { gradeExpected } from "./grading/grade-answer.ts";
import { restates } from "./grading/restates.ts";
import type { RunResult } from "./result.ts";

/** An `error` says nothing of the reasoning: the run failed, or the item has nothing to grade it by. */
export const GRADES = ["correct", "wrong", "error"] as const;
export type Grade = (typeof GRADES)[number];

export interface Graded {
  grade: Grade;
  reason: string;
}

export interface GradedItem {
  problem: unknown;
  /** Null where the task's or the version's own check grades. */
  expected: unknown;
}

type Ending = Pick<RunResult, "status" | "stop_reason" | "answer" | "error">;

/** The one place that decides whether a run was right. `settings` are a version's for its task. */
export function gradeRun(task: Task, settings: unknown, item: GradedItem, result: Ending, sandbox: Sandbox): Graded {
  const { status, stop_reason, answer, error } = result;
  if (error?.code === "output_invalid") return { grade: "wrong", reason: error.message };
  if (error) return errorOf(error);
  if (status === "cancelled") return { grade: "error", reason: "The run was cancelled." };
  if (answer === null) return { grade: "wrong", reason: `It gave no answer (${stop_reason}).` };
  if (item.expected !== null && !task.rows?.gradedByCheck) return byExpected(task, settings, answer, item);
  try {
    const instance = { problem: task.problem.parse(item.problem), settings, sandbox };
    // The run's steps are left out: an answer that only agrees with its own steps is not thereby right.
    const { answerCheck } = checkAnswer({ task, instance, sent: item.problem }, answer, []);
    if (answerCheck && answerCheck.verdict !== "unknown") return gradeOf(answerCheck);
  } catch (fault) {
    if (fault instanceof RunError) return errorOf(fault);
    throw fault;
  }
  if (item.expected !== null) return byExpected(task, settings, answer, item);
  return { grade: "error", reason: "The item has no expected answer, and no check can decide." };
}

function byExpected(task: Task, settings: unknown, answer: string, { problem, expected }: GradedItem): Graded {
  // Some problems do expect their own text back, such as a sentence that needs no correction.
  const expectsItself = typeof expected === "string" && restates(expected, problem);
  if (restates(answer, problem) && !expectsItself) return { grade: "wrong", reason: "It only restates the question." };
  const instance = { problem: task.problem.safeParse(problem).data, settings };
  return gradeOf(gradeExpected({ task, instance }, answer, expected));
}

function gradeOf({ verdict, reason }: CheckResult): Graded {
  return { grade: verdict === "valid" ? "correct" : "wrong", reason };
}

function errorOf({ code, message }: { code: string; message: string }): Graded {
  return { grade: "error", reason: `${code}: ${message}` };
}
