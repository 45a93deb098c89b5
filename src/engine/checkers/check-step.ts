import { type Candidate, isFromOtherProblem, type Step } from "../domain/graph.ts";
import type { Instance, StepCheck, Task } from "../domain/task.ts";

/** Blanks the steps of other problems, so that no checker can take what they claim as true here. */
export function withoutUnconfirmedClaims(steps: readonly Step[]): Step[] {
  return steps.map((step) =>
    isFromOtherProblem(step) ? { ...step, claim: "", formal: null, citations: [], verified_by: "model" } : step,
  );
}

/** The task's check of a step. If it uses a step of another problem, the Verifier must also judge that use. */
export function checkStep(
  task: Task,
  instance: Instance,
  candidate: Candidate,
  dependencies: readonly Step[],
): StepCheck {
  const check = task.checkStep(instance, candidate, withoutUnconfirmedClaims(dependencies));
  if (!dependencies.some(isFromOtherProblem)) {
    // The answer to a formal problem is checked against the problem itself, so any true step is harmless there.
    const { question, ...settled } = check;
    return check.whole && question && task.interpret?.(instance.problem).formal ? settled : check;
  }
  const question = check.question && `${check.question} Then judge whether the earlier steps that it uses apply here.`;
  return { ...check, whole: false, ...(question && { question }) };
}
