import type { Step } from "../../../domain/graph.ts";
import type { Outcome } from "../../../domain/outcome.ts";
import { resume } from "../earlier.ts";
import { emptyLoopState } from "../loop-state.ts";
import type { CrContext } from "../settings.ts";
import { Admission } from "./admit.ts";
import { bestEffort } from "./best-effort.ts";
import { formalize } from "./formalize.ts";
import { propose } from "./propose.ts";
import { report } from "./report.ts";

/** Propose, screen, verify, accumulate and report, until there is an answer or a reason to stop. */
export async function loop(context: CrContext, earlier: readonly Step[]): Promise<Outcome> {
  const { task, instance, config, limits } = context;
  const state = emptyLoopState();

  const decided = task.formalism ? await formalize(context.scope("formalize"), task.formalism, state) : null;
  if (decided) return decided;

  const hasResumed = resume(context, state, earlier);
  // A task that composes its own answers may need no step at all, as for a puzzle that has no solution.
  const atOnce = task.compose || hasResumed ? await report(context.scope("start"), state) : null;
  if (atOnce) return atOnce;

  let idleIterations = 0;
  for (let iteration = 1; iteration <= limits.max_iterations; iteration++) {
    const scope = context.scope(`iteration${iteration}`);
    const assignment = task.assign?.(instance, state, config.cr.candidates);
    if (assignment === null) return bestEffort(context.scope("best-effort"), state, "stuck");
    if (assignment) state.assignments.push(assignment);

    const stepsBefore = state.steps.length;
    const admission = new Admission(scope, state, iteration);
    await admission.decide(await propose(scope, state, assignment));
    const grew = state.steps.length > stepsBefore;
    const ended = grew ? await report(scope, state) : null;
    if (ended) return ended;

    idleIterations = grew || admission.refusedAnew ? 0 : idleIterations + 1;
    if (idleIterations >= config.cr.stuck_after) return bestEffort(context.scope("best-effort"), state, "stuck");
  }
  return bestEffort(context.scope("best-effort"), state, "max_iterations");
}
