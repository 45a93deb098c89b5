import type { ArmReport, Evaluation, Score } from "./schemas.ts";

export function runsOf({ correct, wrong, errors }: Score): number {
  return correct + wrong + errors;
}

export function nothingRan(arms: readonly ArmReport[]): boolean {
  return arms.every(({ served }) => served.items === 0);
}

/** The runs that a retry would make, or grade again. */
export function runsOwed({ total, arms }: Evaluation): number {
  return total - sum(arms, ({ served }) => runsOf(served));
}

/** How much of a report rests on the grader's model, for the command and the console. Null if it was never asked. */
export function describeGrading({ grader, arms }: Evaluation): string | null {
  if (!grader || arms.every(({ grader_spent }) => grader_spent.calls === 0)) return null;
  const each = arms.map(({ label, model_graded }) => `${model_graded} of ${label}`).join(", ");
  const graded = `${sum(arms, (arm) => arm.model_graded)} of ${sum(arms, runsOf)} answers`;
  const [calls, tokens] = (["calls", "tokens"] as const).map((unit) => sum(arms, (arm) => arm.grader_spent[unit]));
  const cost = `${calls} ${calls === 1 ? "call" : "calls"} and ${tokens} tokens`;
  return `The model ${grader.model} graded ${graded}${arms.length > 1 ? ` (${each})` : ""}, for ${cost}.`;
}

function sum(arms: readonly ArmReport[], of: (arm: ArmReport) => number): number {
  return arms.reduce((total, arm) => total + of(arm), 0);
}
