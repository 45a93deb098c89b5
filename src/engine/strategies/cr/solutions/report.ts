import { Halt, RunError } from "../../../domain/errors.ts";
import { type Outcome, outcome } from "../../../domain/outcome.ts";
import { methodOf } from "../../../domain/solution.ts";
import { sameAnswer } from "../../../grading/same-answer.ts";
import { breaksSchema } from "../../shared/finish.ts";
import type { CrContext } from "../settings.ts";
import type { Numbered, SolutionGraph } from "./accumulate.ts";
import { firstAgreed } from "./agreement.ts";
import type { Attempts } from "./attempts.ts";

/** The solution whose answer stands, if the solutions so far are enough. */
export function settledBy(context: CrContext, solutions: readonly Numbered[]): Numbered | undefined {
  const standing = solutions.filter(({ refuted }) => refuted === undefined);
  const passed = standing.filter(({ alone }) => alone.answerCheck?.verdict === "valid");
  const proved = passed.find(({ alone }) => alone.answerCheck?.conclusive);
  // A version's own check may only be a sanity check, which two different answers both pass.
  const undisputed = standing.length === 1 ? passed.find(({ kind }) => kind !== "draft") : undefined;
  // Solutions that repeat a hint or an earlier run end the search, since the next would too. They earn no label by it.
  const voters = standing.filter(({ wasTold }) => !wasTold);
  return proved ?? firstAgreed(context, chainsFirst(voters)) ?? undisputed;
}

/** The answer of a solution, resting on the accepted steps of all that gave it. */
export function withSupport(
  context: CrContext,
  ended: Outcome,
  { solutions }: Attempts,
  graph: SolutionGraph,
): Outcome {
  const { answer } = ended;
  if (answer === null) return { ...ended, steps: graph.state.steps };
  const agreeing = solutions.filter((each) => !each.refuted && sameAnswer(context, each.answer, answer));
  return { ...ended, steps: graph.supportOf(agreeing) };
}

/** `cr` departs from its first chain only on evidence, so with none it gives the first that nothing refuted. */
export function withoutAgreement({ solutions, faults, stop, asked }: Attempts): Outcome {
  const [first] = chainsFirst(solutions.filter(({ refuted }) => refuted === undefined));
  // A draft that nothing could be set against must not come back as if it had been looked at.
  if (stop instanceof RunError && solutions.length === 1 && first?.kind === "draft") throw stop;
  if (first) {
    const isCutShort = stop instanceof Halt && first.alone.answerCheck?.verdict !== "valid";
    return isCutShort ? { ...first.alone, stopReason: stop.reason } : first.alone;
  }
  const gaps = [...new Set(solutions.flatMap(({ alone }) => alone.gaps))];
  const refuted = outcome("refuted", { gaps });
  // An answer that broke its schema has already been sent back with the reason, unless it was the only one.
  if (breaksSchema(refuted) && (asked > 2 || stop)) return { ...refuted, schemaError: gaps.at(-1) ?? null };
  if (stop instanceof Halt) return outcome(stop.reason, { gaps });
  const fault = stop ?? (solutions.length === 0 ? faults[0] : undefined);
  if (fault) throw fault;
  return solutions.length > 0 ? refuted : outcome("stuck");
}

/** A chain's words make the better explanation. */
function chainsFirst(solutions: readonly Numbered[]): Numbered[] {
  return solutions.toSorted((a, b) => Number(methodOf(b) === "chain") - Number(methodOf(a) === "chain"));
}
