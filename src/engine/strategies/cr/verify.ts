import type { Context } from "../../core/context.ts";
import type { Candidate, Step } from "../../core/graph.ts";
import type { RoleInput } from "../../core/role.ts";
import { showCandidate, showStep } from "../../roles/show-steps.ts";
import { type VerifierInput, verifier } from "../../roles/verifier.ts";

export interface Ruling {
  accepted: boolean;
  reason: string;
  /** False where the Verifier's reply could not be read, so that the same candidate may be judged again. */
  final: boolean;
}

export function verifierInput(problem: string, candidate: Candidate, steps: readonly Step[]): RoleInput<VerifierInput> {
  // Its dependencies come last, where a prompt that must be shortened keeps them longest.
  const isUsed = (step: Step): number => Number(candidate.depends_on.includes(step.id));
  const accepted_steps = steps.toSorted((a, b) => isUsed(a) - isUsed(b)).map(showStep);
  return { fields: { problem, accepted_steps, candidate_step: showCandidate(candidate) } };
}

export async function askVerifier(
  context: Context,
  key: string,
  candidate: Candidate,
  steps: readonly Step[],
  question: string | undefined,
): Promise<Ruling> {
  const { fields } = verifierInput(context.task.show(context.posed), candidate, steps);
  const reading = await context.ask(key, verifier, { fields: { ...fields, already_checked: question } });
  if ("said" in reading) return { ...reading.said, final: true };
  context.warn(reading.fault.message);
  return { accepted: false, reason: reading.fault.message, final: false };
}
