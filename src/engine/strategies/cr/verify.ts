import { Halt } from "../../domain/errors.ts";
import { type Candidate, isFromOtherProblem, type Step } from "../../domain/graph.ts";
import type { RoleInput } from "../../domain/role.ts";
import { showCandidate, showStep } from "../../prompting/show-steps.ts";
import { inWaves, keepHalt } from "../../runtime/waves.ts";
import { showEarlier } from "../shared/earlier-steps.ts";
import { stepsShown } from "../shared/trim-steps.ts";
import type { LoopState } from "./loop-state.ts";
import { type VerifierInput, verifier } from "./roles/verifier.ts";
import { type CrContext, verifiersOf } from "./settings.ts";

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

/** Asks all of the version's Verifiers at once. A step needs every one of them, and any one can reject it. */
export async function askVerifiers(
  context: CrContext,
  key: string,
  candidate: Candidate,
  state: LoopState,
  question: string | undefined,
): Promise<Ruling> {
  const fields = { ...fieldsFor(context, candidate, state), already_checked: question };
  const rulings = await inWaves([...verifiersOf(context.config).entries()], ([index, config]) =>
    context.ask(index === 0 ? key : `${key}${index + 1}`, verifier, { fields }, config).then((reading): Ruling => {
      if ("said" in reading) return { ...reading.said, final: true };
      context.warn(reading.fault.message);
      return { accepted: false, reason: reading.fault.message, final: false };
    }, keepHalt),
  );
  const decisive = rulings.reduce((first, other) => (weightOf(other) > weightOf(first) ? other : first));
  if (decisive instanceof Halt) throw decisive;
  return decisive;
}

/** A rejection outweighs a limit, a limit an unreadable reply, and each of them an acceptance. */
function weightOf(ruling: Ruling | Halt): number {
  if (ruling instanceof Halt) return 2;
  if (ruling.accepted) return 0;
  return ruling.final ? 3 : 1;
}

/** Steps of other problems are passed as text, not as a list, so that shortening the prompt cannot drop them. */
function fieldsFor(context: CrContext, candidate: Candidate, { steps, earlier }: LoopState): VerifierInput {
  const used = earlier.filter(({ id }) => candidate.depends_on.includes(id));
  const shown = stepsShown(context, [...new Set([...steps, ...used])], candidate.depends_on);
  const { fields } = verifierInput(context.task.show(context.instance), candidate, shown);
  const ofOthers = showEarlier(used.filter(isFromOtherProblem)).join("\n");
  return ofOthers ? { ...fields, earlier_steps: ofOthers } : fields;
}
