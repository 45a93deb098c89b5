import type { Outcome } from "../../domain/outcome.ts";
import type { Solution, SolutionKind } from "../../domain/solution.ts";
import { type Grader, sameAnswer } from "../../grading/same-answer.ts";

type Attempt = Omit<Solution, "agrees">;

/** Lists solutions as the evidence for an outcome, each marked with whether it gives that outcome's answer. */
export function withEvidence<Ended extends Pick<Outcome, "answer">>(
  grader: Grader,
  ended: Ended,
  attempts: readonly Attempt[],
): Ended & Pick<Outcome, "solutions"> {
  const solutions = attempts.map(({ kind, answer, refuted, saw_answer }) => ({
    kind,
    answer,
    agrees: ended.answer !== null && refuted === undefined && sameAnswer(grader, answer, ended.answer),
    ...(refuted !== undefined && { refuted }),
    ...(saw_answer && { saw_answer }),
  }));
  return { ...ended, solutions };
}

/** For an outcome that one solution gave. `answer` is that solution's, which a check may have refuted. */
export function withSolution(ended: Outcome, kind: SolutionKind, answer: string): Outcome {
  const solution =
    ended.answer === null
      ? { kind, answer, agrees: false, refuted: ended.gaps.join(" ") }
      : { kind, answer: ended.answer, agrees: true };
  return { ...ended, solutions: [solution] };
}
