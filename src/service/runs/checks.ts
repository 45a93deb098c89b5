import { z } from "zod";
import { game24Checker } from "../../engine/checkers/game24/index.ts";
import { logicChecker } from "../../engine/checkers/logic/index.ts";
import { mathChecker } from "../../engine/checkers/math/index.ts";
import { codeChecker } from "../../engine/checkers/sandbox/index.ts";
import { type Checker, type CheckResult, VERDICTS } from "../../engine/core/checker.ts";
import { TASK_NAMES, TASKS, type TaskName } from "../../engine/tasks/index.ts";
import { sandbox } from "../common/sandbox.ts";
import { assertShortEnough } from "../common/text-length.ts";

const answerText = z.union([z.string(), z.number().transform(String)], { error: "Send text or a number." });

const answerChecker: Checker<{ task: TaskName; answer: string; expected: string }> = {
  claim: z.strictObject({ task: z.enum(TASK_NAMES), answer: answerText, expected: answerText }),
  check: ({ task, answer, expected }) => TASKS[task].grade(answer, expected),
};

/** Every checker behind `POST /v1/checks`, by its kind. */
const CHECKERS: Record<string, Checker<unknown>> = {
  math: mathChecker,
  logic: logicChecker,
  game24: game24Checker,
  code: codeChecker(sandbox),
  answer: answerChecker,
};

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

export function runCheck({ kind, ...claim }: z.infer<typeof checkRequestSchema>): CheckResult {
  for (const [field, value] of Object.entries(claim)) assertShortEnough(field, value);
  const checker = CHECKERS[String(kind)];
  if (!checker) throw new Error(`The schema let through the kind ${kind}.`);
  return checker.check(claim);
}
