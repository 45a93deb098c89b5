import type { z } from "zod";

export const VERDICTS = ["valid", "invalid", "unknown"] as const;
export type Verdict = (typeof VERDICTS)[number];

export interface CheckResult {
  verdict: Verdict;
  reason: string;
}

/** Code that decides a claim without a model. */
export interface Checker<Claim, Result extends CheckResult = CheckResult> {
  readonly claim: z.ZodType<Claim> & z.ZodObject;
  check(claim: Claim): Result;
}

export const valid = (reason: string): CheckResult => ({ verdict: "valid", reason });
export const invalid = (reason: string): CheckResult => ({ verdict: "invalid", reason });
export const unknown = (reason: string): CheckResult => ({ verdict: "unknown", reason });

export class OutOfWork extends Error {}

/** A limit on a checker's work. It counts steps, because on Workers the clock does not advance while code runs. */
export class Work {
  #left: number;

  constructor(steps: number) {
    this.#left = steps;
  }

  spend(steps = 1): void {
    this.#left -= steps;
    if (this.#left < 0) throw new OutOfWork("The check ran out of steps.");
  }
}

/** Runs `decide` under an allowance. Running out gives `unknown`. */
export function withinWork<Result extends CheckResult>(
  steps: number,
  decide: (work: Work) => Result,
): Result | CheckResult {
  try {
    return decide(new Work(steps));
  } catch (error) {
    if (error instanceof OutOfWork) return unknown(error.message);
    throw error;
  }
}
