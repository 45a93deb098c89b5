/**
 * The Proposer's assignment. A small model copies `uses: s1` from a demo unless it is told that no such step exists.
 */
export function assignmentFor(candidates: number, hasSteps: boolean): string {
  return `Propose up to ${candidates} new steps.${hasSteps ? "" : " No step exists yet, so c1 uses none."}`;
}

/** The part of the instruction that tasks share, where they run a step's program. */
export const STEP_RULES = [
  "Write each as `c1: claim | uses: ids of the steps it needs, or none | why: what it is for`.",
  "A step may use an accepted step (s1) or an earlier one of yours (c1), so go as far as you surely can.",
  "For a long calculation, follow the step with a ```js block that prints the result. It is run by itself, so do not guess its output.",
  "If the problem lacks a fact that the answer needs, say so as a step",
];
