import { z } from "zod";
import { gradeMath } from "../../checkers/answer/index.ts";
import type { Task } from "../../core/task.ts";
import { checkResult } from "../equations/check-result.ts";
import { checkCarried } from "../steps/index.ts";
import { type TextProblem, textProblem } from "../text-problem.ts";
import { expressionOf } from "./expression.ts";
import { CANDIDATES, roles } from "./prompts.ts";
import { prove } from "./prove.ts";

export const math: Task<TextProblem> = {
  problem: textProblem,
  settings: z.strictObject({}),
  roles,
  candidates: CANDIDATES,
  suitsPrograms: true,
  show: ({ problem }) => problem.text,
  interpret: ({ text }) => {
    const expression = expressionOf(text);
    return { formal: expression === null ? null : { expression }, warnings: [] };
  },
  checkStep: ({ problem, sandbox }, candidate, dependencies) =>
    checkCarried({ problem: problem.text, documents: [], sandbox }, candidate, dependencies),
  checkAnswer: ({ problem }, answer, steps) => {
    const expression = expressionOf(problem.text);
    return (expression === null ? null : prove(expression, answer)) ?? checkResult(answer, steps);
  },
  grade: gradeMath,
};
