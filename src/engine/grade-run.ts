import { checkAnswer } from "./checkers/check-answer.ts";
import type { CheckResult } from "./domain/checker.ts";
import { RunError } from "./domain/errors.ts";
import { graderOf } from "./domain/grader.ts";
import type { RoleInput } from "./domain/role.ts";
import type { Sandbox } from "./domain/sandbox.ts";
import type { Instance, Task } from "./domain/task.ts";
import { openExpected } from "./grading/by-model/open-expected.ts";
import { questionOf } from "./grading/by-model/question.ts";
import { rubricIn } from "./grading/by-model/rubric.ts";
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

export interface ByCode extends Graded {
  /** What to ask the version's grader, where code cannot decide. Until that is done, the grade is an `error`. */
  question?: RoleInput;
}

export interface GradedItem {
  problem: unknown;
  /** Null where the task's or the version's own check grades. */
  expected: unknown;
}

type Ending = Pick<RunResult, "status" | "stop_reason" | "answer" | "error">;

const NO_GRADER: Graded = { grade: "error", reason: "Only a model can grade this item. Set config.task.grader." };
const EMPTY_RUBRIC: Graded = { grade: "error", reason: "The item's rubric is empty." };

/** The one place that decides whether a run was right. `settings` are a version's for its task. */
export function gradeRun(task: Task, settings: unknown, item: GradedItem, result: Ending, sandbox: Sandbox): ByCode {
  const { status, stop_reason, answer, error } = result;
  if (error && error.code !== "output_invalid") return errorOf(error);
  if (status === "cancelled") return { grade: "error", reason: "The run was cancelled." };
  const byCheck = task.rows?.gradedByCheck ?? false;
  const grader = byCheck ? null : graderOf(settings);
  const ownRubric = byCheck ? null : rubricIn(item.expected);
  const rubric = [grader?.rubric, ownRubric].filter(Boolean).join("\n") || undefined;
  if (ownRubric !== null && !(grader && rubric)) return grader ? EMPTY_RUBRIC : NO_GRADER;
  if (error) return { grade: "wrong", reason: error.message };
  if (answer === null) return { grade: "wrong", reason: `It gave no answer (${stop_reason}).` };

  const hasExpected = item.expected !== null && ownRubric === null;
  const instanceOf = (): Instance => ({ problem: task.problem.parse(item.problem), settings, sandbox });
  const forModel = (expected?: string): ByCode => ({
    ...NO_GRADER,
    question: questionOf(task, instanceOf(), { expected, rubric, answer }),
  });
  const byExpected = (): ByCode => {
    if (onlyRestates(answer, item)) return { grade: "wrong", reason: "It only restates the question." };
    const inCode = { task, instance: { problem: task.problem.safeParse(item.problem).data, settings } };
    const open = grader && openExpected(inCode, answer, item.expected);
    return open ? forModel(open) : gradeOf(gradeExpected(inCode, answer, item.expected));
  };
  if (hasExpected && !byCheck) return byExpected();
  try {
    // The run's steps are left out: an answer that only agrees with its own steps is not thereby right.
    const { answerCheck } = checkAnswer({ task, instance: instanceOf(), sent: item.problem }, answer, []);
    // Passing a check says nothing of a rubric.
    if (answerCheck?.verdict === "invalid" || (answerCheck?.verdict === "valid" && !rubric))
      return gradeOf(answerCheck);
  } catch (fault) {
    if (fault instanceof RunError) return errorOf(fault);
    throw fault;
  }
  if (rubric) return forModel();
  if (hasExpected) return byExpected();
  return { grade: "error", reason: "The item has no expected answer, and no check can decide." };
}

/** Some problems do expect their own text back, such as a sentence that needs no correction. */
function onlyRestates(answer: string, { problem, expected }: GradedItem): boolean {
  return restates(answer, problem) && !(typeof expected === "string" && restates(expected, problem));
}

function gradeOf({ verdict, reason }: CheckResult): Graded {
  return { grade: verdict === "valid" ? "correct" : "wrong", reason };
}

function errorOf({ code, message }: { code: string; message: string }): Graded {
  return { grade: "error", reason: `${code}: ${message}` };
}
