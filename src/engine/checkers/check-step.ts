import { type Candidate, isFromOtherProblem, type Step } from "../domain/graph.ts";
import type { Instance, StepCheck, Task } from "../domain/task.ts";

/** Steps as checkers get them. Of a borrowed one they learn only that it is there, on a model's word. */
export function withoutUnconfirmedClaims(steps: readonly Step[]): Step[] {
  return steps.map((step) =>
    isFromOtherProblem(step) ? { ...step, claim: "", formal: null, citations: [], verified_by: "model" } : step,
  );
}

/** The task's check of a step. Whether a borrowed dependency applies to this problem is always left to the Verifier. */
export function checkStep(
  task: Task,
  instance: Instance,
  candidate: Candidate,
  dependencies: readonly Step[],
): StepCheck {
  const check = task.checkStep(instance, candidate, withoutUnconfirmedClaims(dependencies));
  if (!dependencies.some(isFromOtherProblem)) return check;
  const question = check.question && `${check.question} Then judge whether the earlier steps that it uses apply here.`;
  return { ...check, whole: false, ...(question && { question }) };
}
