import { Halt, isUnreadable, RunError } from "../../domain/errors.ts";
import { verificationOf } from "../../domain/evidence.ts";
import type { Outcome } from "../../domain/outcome.ts";
import { type Vote, vote } from "../shared/vote.ts";
import type { CrContext } from "./settings.ts";

/** How one branch or round ended. */
export type Attempt = Outcome | Halt | RunError;

/** For `catch`: a limit or an unreadable reply ends only this branch or round, so that the others still count. */
export function keepAttemptError(error: unknown): Attempt {
  if (error instanceof Halt && error.reason !== "cancelled") return error;
  if (isUnreadable(error)) return error;
  throw error;
}

export function isOutcome(attempt: Attempt): attempt is Outcome {
  return !(attempt instanceof Error);
}

export function isProved(attempt: Attempt): boolean {
  return isOutcome(attempt) && attempt.stopReason === "answered" && verificationOf(attempt) === "proved";
}

/** Votes among the outcomes. Best-effort answers take part only if no outcome is a full answer. */
export function voteOn(context: CrContext, key: string, outcomes: readonly Outcome[]): Vote {
  const hasAnswer = outcomes.some(({ stopReason }) => stopReason === "answered");
  const ballots = hasAnswer ? outcomes : outcomes.map((each): Outcome => ({ ...each, stopReason: "answered" }));
  const answers = outcomes.map(({ answer }) => answer);
  return context.check(key, answers, () => vote(context, ballots));
}

/**
 * Picks a proved answer, or else the majority's result, which may be that information is missing. Ties go to the first.
 */
export function choose(context: CrContext, attempts: readonly Attempt[], noun: "branch" | "round"): Outcome {
  const outcomes = attempts.filter(isOutcome);
  const { winner, proved, most } = voteOn(context, "vote", outcomes);
  const lacking = outcomes.filter(({ stopReason }) => stopReason === "insufficient_information");
  const best = winner === null ? undefined : outcomes[winner];
  const isOutvoted = !proved && lacking.length > (best?.stopReason === "answered" ? most : 0);
  const halt = attempts.find((attempt) => attempt instanceof Halt);
  const chosen = (isOutvoted ? lacking[0] : best) ?? halt ?? outcomes[0];
  if (!chosen || !isOutcome(chosen)) throw chosen ?? attempts[0];
  for (const attempt of attempts) {
    if (attempt instanceof Halt) context.warn(`A ${noun} did not vote. It reached ${attempt.reason}.`);
    if (attempt instanceof RunError) context.warn(`A ${noun} did not vote. ${attempt.message}`);
  }
  return chosen;
}
