import { clip, oneLine } from "../../../lib/text.ts";
import { type CheckResult, invalid, valid } from "../../domain/checker.ts";
import type { Sandbox } from "../../domain/sandbox.ts";

const MAX_QUOTE_LENGTH = 100;

/** Code that reaches a limit of the sandbox has not passed, so there is no `unknown` for a Verifier to overrule. */
export function runTests(sandbox: Sandbox, source: string, tests: string): CheckResult {
  const execution = sandbox.test(source, tests);
  if (execution.status === "ok")
    return valid(execution.assertions === 1 ? "1 assertion" : `${execution.assertions} assertions`);
  const { file, line, reason } = execution;
  const quote = line && (file === "tests" ? tests : source).split("\n")[line - 1];
  // A model cannot count lines, so it is shown the line itself.
  return invalid(
    quote
      ? `${clip(oneLine(quote), MAX_QUOTE_LENGTH)} gave ${reason.replace(/ \(line \d+ of the \w+\)$/, "")}`
      : reason,
  );
}
