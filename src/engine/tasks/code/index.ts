import { z } from "zod";
import type { Task } from "../../domain/task.ts";
import { checkAnswer, grade } from "./answers.ts";
import { doubtAboutTests } from "./assertion-helpers.ts";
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
  interpret: (problem) => {
    const doubt = doubtAboutTests(problem.text, problem);
    return { formal: { tests: problem.tests }, warnings: doubt ? [doubt] : [] };
  },
  checkStep,
  compose,
  checkAnswer,
  grade,
  rows,
};
