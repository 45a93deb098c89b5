import { z } from "zod";
import { checkProseStep } from "../../checkers/prose-step/index.ts";
import { falseQuotationIn } from "../../documents/check-quotations.ts";
import { wordsOf } from "../../domain/caller-context.ts";
import { invalid } from "../../domain/checker.ts";
import { choicesSchema, withChoices } from "../../domain/choices.ts";
import type { Task } from "../../domain/task.ts";
import { textOrObject } from "../../domain/text-or-object.ts";
import { textFields } from "../../domain/text-problem.ts";
import { gradeStructured } from "../../grading/answer/structured.ts";
import { checkResult } from "../../grading/check-result.ts";
import { documentProblemFields, documentSet, documentSettingFields } from "./documents.ts";
import { rows } from "./rows.ts";
import { answerSchema, showSchema, structuredProblemFields, structuredSettingFields } from "./structured.ts";

const problemObject = z.strictObject({
  ...textFields,
  choices: choicesSchema.optional(),
  ...documentProblemFields,
  ...structuredProblemFields,
});
const settings = z.strictObject({ ...documentSettingFields, ...structuredSettingFields });

type Problem = z.infer<typeof problemObject>;

const PICK_ONE = "\n\nAnswer with the letter of one option.";

export const general: Task<Problem, z.infer<typeof settings>> = {
  problem: textOrObject((text) => ({ text }), problemObject),
  settings,
  roles: {},
  suitsPrograms: true,
  show: (instance) => {
    const form = showSchema(answerSchema(instance)) || (instance.problem.choices ? PICK_ONE : "");
    return withChoices(instance.problem.text, instance.problem.choices) + form;
  },
  documentSet,
  checkStep: (instance, candidate, dependencies) => {
    const { documents } = documentSet(instance);
    return checkProseStep(
      { problem: withChoices(wordsOf(instance), instance.problem.choices), documents, sandbox: instance.sandbox },
      candidate,
      dependencies,
    );
  },
  checkAnswer: (instance, answer, steps) => {
    const fault = falseQuotationIn(
      answer,
      documentSet(instance).documents,
      withChoices(wordsOf(instance), instance.problem.choices),
    );
    return fault === null ? checkResult(answer, steps) : { ...invalid(fault), conclusive: false };
  },
  answerSchema,
  choices: ({ choices }) => choices,
  grade: (answer, expected, settings) => gradeStructured(answer, expected, settings?.graded_fields ?? null),
  rows,
};
