import type { Context } from "../../core/context.ts";
import { type Outcome, outcome } from "../../core/outcome.ts";
import { verificationOf } from "../../core/verification.ts";
import { showStep } from "../../roles/show-steps.ts";
import { cot } from "../../roles/solvers.ts";
import { settle } from "../settle.ts";
import type { LoopState } from "./loop-state.ts";

/** One chain of thought over the accepted steps, for a loop that reached no answer. */
export async function bestEffort(
  context: Context,
  { steps, gaps }: LoopState,
  stopReason: "stuck" | "max_iterations",
): Promise<Outcome> {
  const fields = { problem: context.task.show(context.posed), accepted_steps: steps.map(showStep) };
  const reading = await context.ask("solve", cot, { fields });
  if ("fault" in reading) {
    // With no step either, the model has said nothing usable, and the caller needs to know why.
    if (steps.length === 0) throw reading.fault;
    context.warn(reading.fault.message);
    return outcome(stopReason, { steps, gaps });
  }
  const settled = settle(context, reading.said.answer, { explanation: reading.said.reasoning });
  if (verificationOf(settled) !== "none") return settled;
  return { ...settled, stopReason, steps, gaps: [...gaps, ...settled.gaps] };
}
