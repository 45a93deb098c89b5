import { Halt } from "../../../domain/errors.ts";
import { canAgree } from "../../../domain/solution.ts";
import { keepHalt } from "../../../runtime/waves.ts";
import { verifier } from "../roles/verifier.ts";
import { type CrContext, weakVerifiers } from "../settings.ts";
import type { Numbered, SolutionGraph } from "./accumulate.ts";
import type { Attempts } from "./attempts.ts";
import type { Feedback } from "./propose.ts";

/** What the next solution is told: always why answers were refuted, and more where `cr.on_dispute` says so. */
export async function feedbackFor(context: CrContext, attempts: Attempts, graph: SolutionGraph): Promise<Feedback> {
  const own = attempts.solutions.filter(({ kind }) => kind !== "draft");
  // Nothing that comes from a draft may reach a solution that is to check it.
  const on_dispute = own.length < attempts.solutions.length ? "blind" : context.config.cr.on_dispute;
  // A slip in the working teaches nothing, and a small model would copy it.
  const refusals = own.filter(({ refuted, alone }) => refuted && alone.gaps.includes(refuted));
  const verdict =
    on_dispute === "verify" && attempts.asked === 2 ? await askAboutParting(context, attempts.solutions, graph) : [];
  const confirmed = on_dispute === "blind" ? [] : graph.state.steps.filter(({ formal, origin }) => !formal && !origin);
  return {
    ...(attempts.nextKind === "program" && attempts.failedProgram),
    confirmed_steps: confirmed.map(({ claim }) => claim),
    review: [...new Set(refusals.flatMap(({ refuted }) => refuted ?? [])), ...verdict],
  };
}

/** Asks about the chain's first result that the other solution did not reach. Empty where there is nothing to pass on. */
async function askAboutParting(
  context: CrContext,
  solutions: readonly Numbered[],
  graph: SolutionGraph,
): Promise<string[]> {
  const [chain, other] = solutions.filter(canAgree);
  const parting = chain?.steps.find(
    (step) => step.result !== null && chain.reached.includes(step.result) && !graph.isAccepted(step),
  );
  if (!chain || !other || !parting || weakVerifiers(context).length > 0) return [];
  const before = chain.steps.slice(0, chain.steps.indexOf(parting));
  const fields = {
    problem: context.task.show(context.instance),
    other_solution: other.text,
    accepted_steps: before.filter((step) => graph.isAccepted(step)).map(({ claim }) => claim),
    candidate_step: `${parting.rationale} ${parting.claim}`.trim(),
  };
  const scope = context.scope("dispute", { survivesFailures: true });
  // A limit that stops this call stops the next solution too, which deals with it.
  const reading = await scope.ask("verify", verifier, { fields }).catch(keepHalt);
  if (reading instanceof Halt || "fault" in reading) return [];
  const { accepted, reason } = reading.said;
  return [`The step "${fields.candidate_step}" was found ${accepted ? "sound" : "faulty"}. ${reason}`];
}
