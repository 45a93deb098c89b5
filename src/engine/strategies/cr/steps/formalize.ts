import type { Candidate } from "../../../domain/graph.ts";
import type { Outcome } from "../../../domain/outcome.ts";
import type { Formalism } from "../../../domain/task.ts";
import type { LoopState } from "../loop-state.ts";
import { translator } from "../roles/translator.ts";
import type { CrContext } from "../settings.ts";
import { Admission } from "./admit.ts";
import { conclude } from "./report.ts";

/** Before the first iteration, puts the whole problem to a checker. Null leaves it to the loop. */
export async function formalize(context: CrContext, formalism: Formalism, state: LoopState): Promise<Outcome | null> {
  if (formalism.needsTranslation(context.instance)) {
    const fault = await translate(context, formalism, state);
    if (fault !== null) {
      context.warn(`The problem has no accepted translation, so it was reasoned in words. ${fault}`);
      return null;
    }
  }
  const decision = context.check("decide", state.steps.length, () => formalism.decide(context.instance, state.steps));
  if (!decision) return null;
  const { finding, answer, explanation } = decision;
  if (finding && (await admit(context, state, "finding", finding)) !== null) return null;
  const stepIds = state.steps.map(({ id }) => id);
  return conclude(context, state, { status: "answered", answer, explanation, stepIds, confidence: null });
}

/** Null where the translation joined the graph; otherwise why not. */
async function translate(context: CrContext, formalism: Formalism, state: LoopState): Promise<string | null> {
  const reading = await context.ask("translate", translator, {
    fields: { problem: context.task.show(context.instance) },
  });
  if ("fault" in reading) return reading.fault.message;
  const step = formalism.asStep(reading.said);
  return typeof step === "string" ? step : admit(context, state, "translation", step);
}

/**
 * Offers one candidate. Returns why it was rejected, if it was, and keeps that rejection out of the Proposer's prompt.
 */
async function admit(
  context: CrContext,
  state: LoopState,
  label: string,
  candidate: Candidate,
): Promise<string | null> {
  await new Admission(context, state, 0).decide([{ label, candidate }]);
  return state.rejected.pop()?.reason ?? null;
}
