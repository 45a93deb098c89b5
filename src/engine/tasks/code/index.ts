import { z } from "zod";
import type { Task } from "../../domain/task.ts";
import { checkAnswer, grade } from "./answers.ts";
import { type CodeProblem, codeProblem, rows, showProblem } from "./problem.ts";
import { roles } from "./prompts.ts";
import { readers } from "./readers.ts";
import { checkStep, compose } from "./steps.ts";

export const code: Task<CodeProblem> = {
  problem: codeProblem,
  settings: z.strictObject({}),
  roles,
  plainRoles: roles,
  readers,
  show: ({ problem }) => showProblem(problem),
  interpret: ({ tests }) => ({ formal: { tests }, warnings: [] }),
  checkStep,
  compose,
  checkAnswer,
  grade,
  rows,
};
