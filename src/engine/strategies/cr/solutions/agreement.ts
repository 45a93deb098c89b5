import { canAgree, methodOf, type Solution } from "../../../domain/solution.ts";
import { type Grader, sameAnswer } from "../../../grading/same-answer.ts";
import type { CutStep } from "./cut.ts";
import type { Screened } from "./screen.ts";

/** The first solution whose answer another one gives too. */
export function firstAgreed<One extends Pick<Solution, "answer">>(
  grader: Grader,
  solutions: readonly One[],
): One | undefined {
  return solutions.find((one) =>
    solutions.some((other) => other !== one && sameAnswer(grader, one.answer, other.answer)),
  );
}

/** Whether a solution of another kind reached this step's result: its number, or for a whole program its answer. */
export function isConfirmed(grader: Grader, step: CutStep, own: Screened, solutions: readonly Screened[]): boolean {
  if (step.fault !== undefined || own.saw_answer) return false;
  const others = solutions.filter((other) => methodOf(other) !== methodOf(own) && !other.saw_answer);
  if (methodOf(own) === "chain")
    return others.some(({ reached }) => step.result !== null && reached.includes(step.result));
  return canAgree(own) && others.some((other) => canAgree(other) && sameAnswer(grader, own.answer, other.answer));
}
