import { canonicalJson } from "../../../lib/json.ts";
import { isFromOtherProblem, type Step, withAncestors } from "../../domain/graph.ts";
import { showLatest, withOrigin } from "../shared/earlier-steps.ts";
import { type LoopState, textIdentity } from "./loop-state.ts";
import type { CrContext } from "./settings.ts";

/** Checking can mean running programs, so only this many steps are checked again. Older ones count as unconfirmed. */
const MAX_RECHECKED = 100;

/** The session's earlier steps, each with its origin and whether it holds for this run's problem. */
export function earlierSteps(context: CrContext): Step[] {
  const steps = context.earlierRuns.flatMap(withOrigin);
  if (steps.length === 0) return [];
  const grounds = context.check("earlier", steps.length, () => stepsThatHold(context));
  const same = runsOfSameProblem(context);
  return steps.map((step) => {
    const depends_on = grounds[step.id];
    if (!depends_on) return step;
    // The Verifier's word that a step fits its problem says nothing of this one.
    const verified_by = same.has(step.origin.run_id) ? step.verified_by : "checker";
    return { ...step, depends_on, verified_by, origin: { ...step.origin, holds: true } };
  });
}

/** Finds the earlier steps that hold for this problem, and for each the dependencies that hold too. */
function stepsThatHold(context: CrContext): Record<string, string[]> {
  const holding = new Map<string, Step>();
  const checkable = context.earlierRuns.flatMap(({ steps }) => steps.filter(mayHoldAlone));
  const toRecheck = new Set(checkable.slice(-MAX_RECHECKED));
  for (const { isSame, steps } of context.earlierRuns) {
    for (const step of steps) {
      const dependencies = step.depends_on.flatMap((id) => holding.get(id) ?? []);
      const grounded = { ...step, depends_on: dependencies.map(({ id }) => id) };
      // An agreement can be checked only with the solutions that made it, which a later receipt does not hold.
      const isOwn = isSame && step.verified_by !== "agreement" && dependencies.length === step.depends_on.length;
      if (isOwn || (toRecheck.has(step) && passesHere(context, grounded, dependencies))) holding.set(step.id, grounded);
    }
  }
  return Object.fromEntries([...holding.values()].map(({ id, depends_on }) => [id, depends_on]));
}

/** A program always needs the Verifier, so it is not run again. */
function mayHoldAlone({ verified_by, formal }: Step): boolean {
  return verified_by === "checker" || (verified_by === "checker+model" && (formal?.kind ?? "math") === "math");
}

/** Whether this run's checker would cover all of the very same step if it were proposed now. */
function passesHere({ task, instance }: CrContext, step: Step, dependencies: readonly Step[]): boolean {
  const { id, verified_by, ...candidate } = step;
  const { verdict, whole, standard } = task.checkStep(instance, candidate, dependencies);
  return verdict === "valid" && whole && canonicalJson({ ...candidate, ...standard }) === canonicalJson(candidate);
}

/**
 * Starts a loop with the steps of earlier runs of the same problem, and says whether there were any. A task that
 * composes its answers has no Verifier to judge other steps, so it is offered only those that hold.
 */
export function resume(context: CrContext, state: LoopState, earlier: readonly Step[]): boolean {
  const same = runsOfSameProblem(context);
  const holding = earlier.filter((step) => !isFromOtherProblem(step));
  state.earlier = context.task.compose ? holding : earlier;
  const own = holding.filter(({ origin }) => context.task.compose || same.has(origin?.run_id ?? ""));
  const ids = own.map(({ id }) => id);
  reuse(context, state, ids);
  return ids.length > 0;
}

/** The ids of the session's earlier runs that had this run's problem, settings and Verifiers. */
export function runsOfSameProblem({ earlierRuns }: CrContext): Set<string> {
  return new Set(earlierRuns.flatMap(({ id, isSame }) => (isSame ? id : [])));
}

/** Brings the earlier steps among `ids`, and their ancestors, into the loop's graph. */
export function reuse(context: CrContext, state: LoopState, ids: readonly string[]): void {
  for (const step of withAncestors(state.earlier, ids)) {
    if (state.steps.includes(step)) continue;
    context.emit(`reused/${step.id}`, { type: "step.reused", data: step });
    // Ids go on through the session, so their order puts dependencies first.
    const later = state.steps.findIndex(({ id }) => Number(id.slice(1)) > Number(step.id.slice(1)));
    state.steps.splice(later < 0 ? state.steps.length : later, 0, step);
    if (!isFromOtherProblem(step)) state.decided.set(textIdentity(step), step);
  }
}

/** What the Proposer may cite beyond the accepted steps. */
export function offerEarlier(context: CrContext, { earlier, steps }: LoopState): string[] {
  const others = earlier.filter((step) => isFromOtherProblem(step) || !steps.includes(step));
  return showLatest(context, others);
}
