import { clip, oneLine } from "../../../lib/text.ts";
import type { Origin, Step } from "../../domain/graph.ts";
import { showStep } from "../../prompting/show-steps.ts";
import type { EarlierRun } from "../context.ts";
import { type SolverContext, trimSteps } from "./trim-steps.ts";

const MAX_PROBLEMS_SHOWN = 4;
const MAX_PROBLEM_LENGTH = 500;

export function withOrigin({ id, problem, steps }: EarlierRun): (Step & { origin: Origin })[] {
  return steps.map((step) => ({ ...step, origin: { run_id: id, problem, holds: false } }));
}

/**
 * The steps of the session's other problems, for a role that answers in one call. It cites none, so none is checked.
 */
export function recallEarlier(context: SolverContext): string[] {
  if (context.task.compose) return [];
  return showLatest(context, context.earlierRuns.filter(({ isSame }) => !isSame).flatMap(withOrigin));
}

export function showLatest({ config }: SolverContext, steps: readonly Step[]): string[] {
  return showEarlier(trimSteps(steps, config.cr.context_tokens / 2), MAX_PROBLEM_LENGTH).slice(-MAX_PROBLEMS_SHOWN);
}

/** Shows steps under their problems, one item for each run, so that shortening a prompt drops both together. */
export function showEarlier(steps: readonly Step[], problemLength = Number.POSITIVE_INFINITY): string[] {
  const byRun = new Map<string, string>();
  for (const step of steps) {
    if (!step.origin) continue;
    const { run_id, problem } = step.origin;
    const above = byRun.get(run_id) ?? `Under the problem "${clip(oneLine(problem), problemLength)}"`;
    byRun.set(run_id, `${above}\n${showStep(step)}`);
  }
  return [...byRun.values()];
}
