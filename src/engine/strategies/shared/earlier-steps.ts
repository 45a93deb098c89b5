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

/** What a whole attempt is told of the session's other problems. It cites nothing, so nothing needs checking. */
export function recallEarlier(context: SolverContext): string[] {
  if (context.task.compose) return [];
  return showLatest(context, context.earlierRuns.filter(({ isSame }) => !isSame).flatMap(withOrigin));
}

export function showLatest({ config }: SolverContext, steps: readonly Step[]): string[] {
  return showEarlier(trimSteps(steps, config.cr.context_tokens / 2), MAX_PROBLEM_LENGTH).slice(-MAX_PROBLEMS_SHOWN);
}

/** One item for each run, so that a prompt that is shortened never parts a step from its problem. */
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
