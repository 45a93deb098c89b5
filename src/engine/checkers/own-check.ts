import { parseExpressionAt } from "acorn";
import { z } from "zod";
import type { JsonObject } from "../../lib/json.ts";
import { type CheckResult, invalid, valid } from "../domain/checker.ts";
import { RunError } from "../domain/errors.ts";
import { graderSettings } from "../domain/grader.ts";
import type { Sandbox } from "../domain/sandbox.ts";
import type { Task } from "../domain/task.ts";
import { slipIn } from "./own-check-slips.ts";

/** The settings that every task has. */
export const ownCheckSettings = z.object({
  check: z
    .string()
    .max(50_000)
    .nullable()
    .default(null)
    .meta({ description: "The source of a JavaScript function `check(problem, answer)`, which an answer must pass." }),
});

/** Sorts the result inside the sandbox, since as JSON a function or NaN would look like nothing, which passes. */
const CALLER = `
;function cairnFindsCheck() { return typeof check === "function"; }
async function cairnCallsCheck(problem, answer) {
  const refuse = (reason) => ({
    refused: String(reason instanceof Error ? reason.message : typeof reason === "object" ? JSON.stringify(reason) : reason).slice(0, 1000),
  });
  if (!cairnFindsCheck()) throw "It defines no function named check.";
  let result;
  try {
    result = await check(problem, answer);
  } catch (thrown) {
    if (thrown instanceof ReferenceError) throw thrown;
    return refuse(thrown ?? "");
  }
  if (result === undefined || result === null || result === true) return { passed: true };
  if (result === false) return refuse("");
  if (result instanceof Error || (typeof result === "string" && result.trim() !== "")) return refuse(result);
  const kind = typeof result === "string" ? "empty text" : Array.isArray(result) ? "an array" : "a value of type " + typeof result;
  throw "It returned " + kind + ". Return nothing or true to pass, and false or a reason to refuse.";
}`;

const rulingSchema = z.union([z.object({ passed: z.literal(true) }), z.object({ refused: z.string() })]);

/** Why a check could never run, or null. This runs its top level, but does not call it. */
export function faultInOwnCheck(sandbox: Sandbox, source: string): string | null {
  const compiled = sandbox.compile(asDeclaration(source));
  if (compiled.status !== "ok") return `It does not compile. ${compiled.reason}`;
  const found = sandbox.call(asDeclaration(source) + CALLER, "cairnFindsCheck", []);
  if (found.status !== "ok") return `It fails as it loads. ${found.reason}`;
  return found.value === true
    ? slipIn(asDeclaration(source))
    : "It defines no function named check. Write function check(problem, answer) {…}.";
}

/** Passes or refuses an answer. Whatever else the check does is the version's fault, and ends the run. */
export function runOwnCheck(sandbox: Sandbox, source: string, problem: unknown, answer: unknown): CheckResult {
  const execution = sandbox.call(asDeclaration(source) + CALLER, "cairnCallsCheck", [problem, answer]);
  if (execution.status === "assertion_failed") return invalid(execution.reason);
  const ruling = execution.status === "ok" ? rulingSchema.safeParse(execution.value).data : undefined;
  if (!ruling) {
    const cause = execution.status === "ok" ? "It gave no result." : execution.reason;
    throw new RunError("check_error", `The version's own check (config.task.check) is at fault. ${cause}`);
  }
  if ("passed" in ruling) return valid("It passed the version's own check.");
  return invalid(ruling.refused.trim().toWellFormed() || "The version's own check refused it, and gave no reason.");
}

/** Names a function that has no name. One with another name may be a helper, so it is not taken for the check. */
function asDeclaration(source: string): string {
  try {
    const first = parseExpressionAt(source, 0, { ecmaVersion: "latest" });
    const isFunction = first.type === "ArrowFunctionExpression" || first.type === "FunctionExpression";
    const isCheck = isFunction && (!first.id || (first.id.name === "check" && source.trimStart().startsWith("(")));
    return isCheck ? `const check = ${source}` : source;
  } catch {
    return source;
  }
}

/** A version's `config.task`: the task's own settings, and those that every task has. */
export function settingsSchema(task: Task): z.ZodType<JsonObject> {
  return task.settings.safeExtend({ ...ownCheckSettings.shape, ...graderSettings.shape });
}
