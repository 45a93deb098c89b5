import type { JsonObject } from "../../lib/json.ts";
import { invalid } from "../domain/checker.ts";
import type { Step } from "../domain/graph.ts";
import type { Sandbox } from "../domain/sandbox.ts";
import type { AnswerCheck, Question } from "../domain/task.ts";
import { jsonValuesIn } from "../prompting/replies/read-values.ts";
import { withoutUnconfirmedClaims } from "./check-step.ts";
import { ownCheckSettings, runOwnCheck } from "./own-check.ts";
import { schemaErrorOf } from "./schema/validate.ts";

export interface CheckedAnswer {
  /** The answer as it was checked: with a schema, its JSON. */
  answer: string;
  /** Null without a schema. */
  output: unknown;
  /** All the checks as one. Null where there is none. */
  answerCheck: AnswerCheck | null;
  /** False where `answerCheck` refutes the answer for breaking its schema. */
  fits: boolean;
}

/**
 * Applies all of an answer's checks: its schema, the task's check, then the version's own. The first refusal stands.
 * `steps` are those that the answer cites. Throws `RunError` where the schema or the version's check is at fault.
 */
export function checkAnswer({ task, instance, sent }: Question, given: string, steps: readonly Step[]): CheckedAnswer {
  const schema = task.answerSchema?.(instance) ?? null;
  const fitted = schema && fit(instance.sandbox, schema, given);
  if (fitted && "schemaError" in fitted) {
    return {
      answer: given,
      output: null,
      answerCheck: { ...invalid(fitted.schemaError), conclusive: false },
      fits: false,
    };
  }

  const json = fitted && JSON.stringify(fitted.output);
  const byTask = task.checkAnswer?.(instance, json ?? given, withoutUnconfirmedClaims(steps)) ?? null;
  const answer = json ?? byTask?.standard ?? given;
  const checked = { answer, output: fitted ? fitted.output : null, answerCheck: byTask, fits: true };
  const { check } = ownCheckSettings.parse(instance.settings);
  if (check === null || byTask?.verdict === "invalid") return checked;

  const own = runOwnCheck(instance.sandbox, check, sent, fitted ? fitted.output : answer);
  if (own.verdict !== "valid") return { ...checked, answerCheck: { ...own, conclusive: false } };
  const passed = byTask?.verdict === "valid" ? byTask : { ...own, conclusive: false };
  return { ...checked, answerCheck: { ...passed, own: true } };
}

function fit(sandbox: Sandbox, schema: JsonObject, text: string): { output: unknown } | { schemaError: string } {
  const asJson = jsonValuesIn(text);
  // Roles write a string answer without quotes, so plain text is tried too, unless the schema describes an object or a
  // list.
  const wantsParts = ["properties", "required", "items"].some((keyword) => keyword in schema);
  const schemaErrors: string[] = [];
  for (const output of wantsParts ? asJson : [...asJson, text]) {
    const schemaError = schemaErrorOf(sandbox, schema, output);
    if (schemaError === null) return { output };
    schemaErrors.push(schemaError);
  }
  return { schemaError: schemaErrors[0] ?? "It is not JSON." };
}
