import { z } from "zod";
import { checkProseStep } from "../../checkers/prose-step/index.ts";
import { wordsOf } from "../../domain/caller-context.ts";
import type { Task } from "../../domain/task.ts";
import { type TextProblem, textProblem } from "../../domain/text-problem.ts";
import { gradeMath } from "../../grading/answer/index.ts";
import { checkResult } from "../../grading/check-result.ts";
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
  checkStep: (instance, candidate, dependencies) =>
    checkProseStep({ problem: wordsOf(instance), documents: [], sandbox: instance.sandbox }, candidate, dependencies),
  checkAnswer: ({ problem, context }, answer, steps) => {
    const expression = expressionOf(problem.text);
    const proof = expression === null ? null : prove(expression, answer);
    // A context such as "Work modulo 7" gives the expression another value.
    return proof && !(context && proof.verdict === "invalid") ? proof : checkResult(answer, steps);
  },
  grade: gradeMath,
};
