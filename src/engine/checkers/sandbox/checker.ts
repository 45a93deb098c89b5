import { z } from "zod";
import { type Checker, type CheckResult, invalid, unknown, valid } from "../../domain/checker.ts";
import type { Execution, Sandbox } from "../../domain/sandbox.ts";
import { SANDBOX_LIMITS } from "./limits.ts";

export type CodeResult = CheckResult & { output: string };

export function verdictOf(execution: Execution): CheckResult {
  if (execution.status === "ok")
    return valid(`The program ran to its end. Assertions passed: ${execution.assertions}.`);
  const undecided = execution.status === "stopped" || execution.status === "open_promise";
  return (undecided ? unknown : invalid)(execution.reason);
}

/** `valid` where the program ends with nothing thrown and no assertion failed. */
export function codeChecker(sandbox: Sandbox): Checker<{ source: string }, CodeResult> {
  return {
    claim: z.strictObject({ source: z.string().max(SANDBOX_LIMITS.sourceCharacters) }),
    check({ source }) {
      const execution = sandbox.run(source);
      return { ...verdictOf(execution), output: execution.output };
    },
  };
}
