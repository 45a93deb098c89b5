import { z } from "zod";
import { gradeStructured } from "../../checkers/answer/structured.ts";
import type { Task } from "../../core/task.ts";
import { checkResult } from "../equations/check-result.ts";
import { checkCarried } from "../steps/index.ts";
import { textOrObject } from "../text-or-object.ts";
import { textFields } from "../text-problem.ts";
import { documentProblemFields, documentSettingFields, library } from "./documents.ts";
import { rows } from "./rows.ts";
import { answerSchema, showSchema, structuredProblemFields, structuredSettingFields } from "./structured.ts";

const problemObject = z.strictObject({ ...textFields, ...documentProblemFields, ...structuredProblemFields });
const settings = z.strictObject({ ...documentSettingFields, ...structuredSettingFields });

export const general: Task<z.infer<typeof problemObject>, z.infer<typeof settings>> = {
  problem: textOrObject((text) => ({ text }), problemObject),
  settings,
  roles: {},
  suitsPrograms: true,
  show: (posed) => posed.problem.text + showSchema(answerSchema(posed)),
  library,
  checkStep: (posed, candidate, dependencies) => {
    const { documents } = library(posed);
    return checkCarried({ problem: posed.problem.text, documents, sandbox: posed.sandbox }, candidate, dependencies);
  },
  checkAnswer: (_posed, answer, steps) => checkResult(answer, steps),
  answerSchema,
  grade: (answer, expected, settings) => gradeStructured(answer, expected, settings?.graded_fields ?? null),
  rows,
};
