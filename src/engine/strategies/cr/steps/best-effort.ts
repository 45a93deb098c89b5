import { verificationOf } from "../../../domain/evidence.ts";
import { type Outcome, outcome } from "../../../domain/outcome.ts";
import { showStep } from "../../../prompting/show-steps.ts";
import { cotRole } from "../../cot/role.ts";
import { finishWithChain, retryOnSchemaError } from "../../shared/finish.ts";
import { solverInput } from "../../shared/single-call.ts";
import { stepsShown } from "../../shared/trim-steps.ts";
import type { LoopState } from "../loop-state.ts";
import type { CrContext } from "../settings.ts";

/** One chain of thought over the accepted steps, for a loop that reached no answer. */
export async function bestEffort(
  context: CrContext,
  { steps, gaps, refutations }: LoopState,
  stopReason: "stuck" | "max_iterations",
): Promise<Outcome> {
  const settled = await retryOnSchemaError(context, async (scope, schemaErrors) => {
    const input = solverInput(scope, cotRole, [...refutations.slice(-1), ...schemaErrors]);
    const fields = { ...input.fields, accepted_steps: stepsShown(scope, steps).map(showStep) };
    const reading = await scope.ask("solve", cotRole, { ...input, fields });
    if ("said" in reading) return finishWithChain(scope, reading.said);
    // With no step either, the model has said nothing usable, and the caller needs to know why.
    if (steps.length === 0) throw reading.fault;
    scope.warn(reading.fault.message);
    return outcome(stopReason, { gaps: refutations.slice(-1) });
  });
  if (verificationOf(settled) !== "none") return settled;
  return { ...settled, stopReason, steps, gaps: [...gaps, ...settled.gaps] };
}
