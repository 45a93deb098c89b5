import { z } from "zod";
import { checkProseStep } from "../../checkers/prose-step/index.ts";
import { falseQuotationIn } from "../../documents/check-quotations.ts";
import { wordsOf } from "../../domain/caller-context.ts";
import { invalid } from "../../domain/checker.ts";
import type { Task } from "../../domain/task.ts";
import { textOrObject } from "../../domain/text-or-object.ts";
import { textFields } from "../../domain/text-problem.ts";
import { gradeStructured } from "../../grading/answer/structured.ts";
import { checkResult } from "../../grading/check-result.ts";
import { documentProblemFields, documentSet, documentSettingFields } from "./documents.ts";
import { rows } from "./rows.ts";
import { answerSchema, showSchema, structuredProblemFields, structuredSettingFields } from "./structured.ts";

const problemObject = z.strictObject({ ...textFields, ...documentProblemFields, ...structuredProblemFields });
const settings = z.strictObject({ ...documentSettingFields, ...structuredSettingFields });

export const general: Task<z.infer<typeof problemObject>, z.infer<typeof settings>> = {
  problem: textOrObject((text) => ({ text }), problemObject),
  settings,
  roles: {},
  suitsPrograms: true,
  show: (instance) => instance.problem.text + showSchema(answerSchema(instance)),
  documentSet,
  checkStep: (instance, candidate, dependencies) => {
    const { documents } = documentSet(instance);
    return checkProseStep(
      { problem: wordsOf(instance), documents, sandbox: instance.sandbox },
      candidate,
      dependencies,
    );
  },
  checkAnswer: (instance, answer, steps) => {
    const fault = falseQuotationIn(answer, documentSet(instance).documents, wordsOf(instance));
    return fault === null ? checkResult(answer, steps) : { ...invalid(fault), conclusive: false };
  },
  answerSchema,
  grade: (answer, expected, settings) => gradeStructured(answer, expected, settings?.graded_fields ?? null),
  rows,
};
