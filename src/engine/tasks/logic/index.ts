import { z } from "zod";
import { consistencyOf } from "../../checkers/logic/index.ts";
import type { Task } from "../../domain/task.ts";
import { checkAnswer, checkFinding, decide, INCONSISTENT } from "./findings.ts";
import { grade } from "./labels.ts";
import { type LogicProblem, logicProblem } from "./problem.ts";
import { logicRoles, plainLogicRoles } from "./prompts.ts";
import { rows } from "./rows.ts";
import { checkTranslation, TRANSLATION, translationStep } from "./translation.ts";

export const logic: Task<LogicProblem> = {
  problem: logicProblem,
  settings: z.strictObject({}),
  roles: logicRoles,
  plainRoles: plainLogicRoles,
  show: ({ problem }) => problem.text,
  interpret: ({ formulas, warnings }) => ({
    formal: formulas && { premises_fol: formulas.premises, conclusion_fol: formulas.claim },
    warnings: formulas && consistencyOf(formulas.premises) === false ? [...warnings, INCONSISTENT] : warnings,
  }),
  formalism: { needsTranslation: ({ problem }) => problem.formulas === null, asStep: translationStep, decide },
  checkStep: ({ problem }, candidate, dependencies) =>
    candidate.formal?.kind === TRANSLATION
      ? checkTranslation(problem, candidate.formal.source)
      : checkFinding(problem, candidate, dependencies),
  checkAnswer,
  grade,
  rows,
};
