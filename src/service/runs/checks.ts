import { z } from "zod";
import { game24Checker } from "../../engine/checkers/game24/index.ts";
import { logicChecker } from "../../engine/checkers/logic/index.ts";
import { mathChecker } from "../../engine/checkers/math/index.ts";
import { codeChecker } from "../../engine/checkers/sandbox/index.ts";
import { type Checker, type CheckResult, VERDICTS } from "../../engine/domain/checker.ts";
import { choicesSchema } from "../../engine/domain/choices.ts";
import type { Sandbox } from "../../engine/domain/sandbox.ts";
import type { Task } from "../../engine/domain/task.ts";
import { gradeExpected } from "../../engine/grading/grade-answer.ts";
import { PacedSandbox } from "../../engine/runtime/paced-sandbox.ts";
import { structuredSettingFields } from "../../engine/tasks/general/structured.ts";
import { TASK_NAMES, TASKS, type TaskName } from "../../engine/tasks/index.ts";
import { jsonObjectSchema } from "../../lib/json.ts";
import { parseInput } from "../common/errors.ts";
import { sandbox } from "../common/sandbox.ts";
import { takeTurn } from "../common/take-turn.ts";
import { assertShortEnough } from "../common/text-length.ts";

const asJson = z
  .union([z.number(), z.boolean(), z.array(z.unknown()), jsonObjectSchema])
  .transform((value) => JSON.stringify(value));
const answerText = z.union([z.string(), asJson], { error: "Send text, a number or JSON." });

interface AnswerClaim {
  task: TaskName;
  answer: string;
  expected: string;
  choices?: string[] | undefined;
  graded_fields?: string[] | null;
}

const answerChecker: Checker<AnswerClaim> = {
  claim: z.strictObject({
    task: z.enum(TASK_NAMES),
    answer: answerText,
    expected: answerText,
    choices: choicesSchema.optional().meta({ description: "With these, a letter equals the text of its choice." }),
    graded_fields: structuredSettingFields.graded_fields,
  }),
  check: ({ task: name, answer, expected, choices, graded_fields = null }) => {
    const task: Task = TASKS[name];
    const settings = graded_fields ? parseInput(task.settings, { graded_fields }) : undefined;
    const grader = { task: { grade: task.grade, choices: () => choices }, instance: { problem: null, settings } };
    return gradeExpected(grader, answer, expected);
  },
};

/** Every checker behind `POST /v1/checks`, by its kind. */
function checkersWith(sandbox: Sandbox): Record<string, Checker<unknown>> {
  return {
    math: mathChecker,
    logic: logicChecker,
    game24: game24Checker,
    code: codeChecker(sandbox),
    answer: answerChecker,
  };
}
const CHECKERS = checkersWith(sandbox);

const requests = Object.entries(CHECKERS).map(([kind, { claim }]) => claim.safeExtend({ kind: z.literal(kind) }));

export const checkRequestSchema = z
  .discriminatedUnion("kind", requests as [(typeof requests)[number]], {
    error: `Use one of ${Object.keys(CHECKERS).join(", ")}.`,
  })
  .meta({ id: "CheckRequest" });

export const checkResultSchema = z
  .object({
    verdict: z.enum(VERDICTS),
    reason: z.string(),
    exact: z.boolean().optional().meta({ description: "math: false where the verdict rests on numeric agreement." }),
    relation: z.string().optional().meta({ description: "logic: how the premises stand to the claim." }),
    output: z.string().optional().meta({ description: "code: what it printed." }),
  })
  .meta({ id: "CheckResult" });

export async function runCheck({ kind, ...claim }: z.infer<typeof checkRequestSchema>): Promise<CheckResult> {
  for (const [field, value] of Object.entries(claim)) assertShortEnough(field, value);
  const paced = new PacedSandbox(sandbox, { takeTurn });
  const checker = checkersWith(paced.sandbox)[String(kind)];
  if (!checker) throw new Error(`The schema let through the kind ${kind}.`);
  return paced.finish(() => checker.check(claim));
}
