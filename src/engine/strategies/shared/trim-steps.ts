import { isFromOtherProblem, type Step } from "../../domain/graph.ts";
import { estimateTokens } from "../../domain/tokens.ts";
import { showStep } from "../../prompting/show-steps.ts";
import type { Context } from "../context.ts";

/** However short it is, a step counts as this many tokens, so that the budget also bounds how many there are. */
const LEAST_TOKENS = 50;

/** `cr.context_tokens` bounds the steps in a prompt, whichever strategy shows them. */
export type SolverSettings = { cr: { context_tokens: number } };
export type SolverContext = Context<SolverSettings>;

/** The accepted steps that a role is shown. `needed` are the ids of those that it cannot do without. */
export function stepsShown({ config }: SolverContext, steps: readonly Step[], needed: readonly string[] = []): Step[] {
  const established = steps.filter((step) => !isFromOtherProblem(step));
  return trimSteps(established, config.cr.context_tokens, needed);
}

/**
 * All the steps if they fit the budget. Otherwise the needed ones and the latest, then recent ones up to half of the
 * budget, their nearest ancestors up to three quarters, and the most used ones. They keep their order.
 */
export function trimSteps(steps: readonly Step[], budget: number, needed: readonly string[] = []): Step[] {
  const kept = new Set<Step>();
  let spent = 0;
  const keep = (ranked: Iterable<Step>, upTo: number): void => {
    for (const step of ranked) {
      if (kept.has(step)) continue;
      const cost = Math.max(LEAST_TOKENS, estimateTokens(showStep(step)));
      if (spent + cost <= upTo) {
        kept.add(step);
        spent += cost;
      } else if (spent + LEAST_TOKENS > upTo) return;
    }
  };
  const recent = steps.toReversed();
  keep([...steps.filter(({ id }) => needed.includes(id)), ...recent.slice(0, 1)], Number.POSITIVE_INFINITY);
  keep(recent, budget / 2);
  keep(nearestFirst(steps, kept), (budget * 3) / 4);
  keep(mostUsedFirst(recent), budget);
  return steps.filter((step) => kept.has(step));
}

function nearestFirst(steps: readonly Step[], from: Iterable<Step>): Set<Step> {
  const byId = new Map(steps.map((step) => [step.id, step]));
  const reached = new Set(from);
  // A set's iteration takes in what is added meanwhile, which makes this breadth first.
  for (const { depends_on } of reached) {
    for (const parent of depends_on.flatMap((id) => byId.get(id) ?? [])) reached.add(parent);
  }
  return reached;
}

function mostUsedFirst(steps: readonly Step[]): Step[] {
  const uses = new Map<string, number>();
  for (const id of steps.flatMap(({ depends_on }) => depends_on)) uses.set(id, (uses.get(id) ?? 0) + 1);
  return steps.toSorted((a, b) => (uses.get(b.id) ?? 0) - (uses.get(a.id) ?? 0));
}
