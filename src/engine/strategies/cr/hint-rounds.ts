import { clip, oneLine } from "../../../lib/text.ts";
import type { Outcome } from "../../domain/outcome.ts";
import { type Attempt, choose, isOutcome, isProved, keepAttemptError, voteOn } from "./attempts.ts";
import type { CrContext } from "./settings.ts";

const MAX_HINT_LENGTH = 600;

/** Solves the problem again, up to `cr.hint_rounds` times, with the answers so far as hints, until two agree. */
export async function inHintRounds(
  context: CrContext,
  solve: (context: CrContext) => Promise<Outcome>,
): Promise<Outcome> {
  const { hint_rounds } = context.config.cr;
  if (hint_rounds === 0) return solve(context);
  const attempts: Attempt[] = [];
  const hints: string[] = [];
  for (let round = 1; round <= hint_rounds + 1; round++) {
    const scope = context.scope(`round${round}`, { mark: { round }, extraInputs: { hints: [...hints] } });
    const attempt = await solve(scope).catch(keepAttemptError);
    // The latest comes first and so wins a tie: it has seen the others.
    attempts.unshift(attempt);
    if (!isOutcome(attempt) || attempt.answer === null || isProved(attempt)) break;
    if (voteOn(scope, "agreement", attempts.filter(isOutcome)).most >= 2) break;
    hints.push(clip(oneLine(attempt.answer), MAX_HINT_LENGTH));
  }
  return choose(context, attempts, "round");
}
