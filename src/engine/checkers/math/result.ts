import { type CheckResult, unknown, type Work, withinWork } from "../../domain/checker.ts";
import { CannotTell } from "./errors.ts";

/** `exact` is false where the verdict rests on numeric agreement, and for every `unknown`. */
export type MathResult = CheckResult & { exact: boolean };

const STEPS = 250_000;

export const exactly = (result: CheckResult): MathResult => ({ ...result, exact: true });
export const roughly = (result: CheckResult): MathResult => ({ ...result, exact: false });
export const undecided = (reason: string): MathResult => roughly(unknown(reason));

export function attempt<Result>(run: () => Result): Result | CannotTell {
  try {
    return run();
  } catch (error) {
    if (error instanceof CannotTell) return error;
    throw error;
  }
}

export function orUndecided(decide: () => MathResult): MathResult {
  const result = attempt(decide);
  return result instanceof CannotTell ? undecided(result.message) : result;
}

export function decideWithinWork(decide: (work: Work) => MathResult): MathResult {
  return { exact: false, ...withinWork(STEPS, (work) => orUndecided(() => decide(work))) };
}

/** The result of a chain: one false link refutes it, and all must hold for it to hold. */
export function allOf(results: MathResult[]): MathResult {
  const failed =
    results.find(({ verdict }) => verdict === "invalid") ?? results.find(({ verdict }) => verdict === "unknown");
  const reason = [...new Set(results.map((result) => result.reason))].slice(0, 4).join(" ");
  return failed ?? { verdict: "valid", reason, exact: results.every(({ exact }) => exact) };
}
