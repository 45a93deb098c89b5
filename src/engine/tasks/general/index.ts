import { z } from "zod";
import { gradeGeneral } from "../../checkers/answer/index.ts";
import type { Task } from "../../core/task.ts";
import { checkResult } from "../equations/check-result.ts";
import { checkStep } from "../equations/check-step.ts";
import { type TextProblem, textProblem } from "../text-problem.ts";

export const general: Task<TextProblem> = {
  problem: textProblem,
  settings: z.strictObject({}),
  roles: {},
  show: ({ problem }) => problem.text,
  checkStep: ({ problem }, candidate, dependencies) => checkStep(problem.text, candidate, dependencies),
  checkAnswer: (_posed, answer, steps) => checkResult(answer, steps),
  grade: gradeGeneral,
};
