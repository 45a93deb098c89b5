import type { Usage } from "../../engine/runtime/ledger.ts";
import type { Allowance } from "../db/tables/evaluations.ts";
import type { Budget, EvaluationSummary } from "./schemas.ts";

export type Spent = EvaluationSummary["spent"];
export const NOTHING_SPENT: Spent = { calls: 0, tokens: 0, cost_usd: null };

export const SPENT_ON = { max_calls: "calls", max_tokens: "tokens", max_cost_usd: "cost_usd" } as const;
export type BudgetLimit = keyof typeof SPENT_ON;
const LIMITS = Object.keys(SPENT_ON) as BudgetLimit[];

/** To the precision of a run's ledger. */
export function roundCost(dollars: number): number {
  return Number(dollars.toFixed(10));
}

export function spentBy({ calls, input_tokens, output_tokens, cost_usd }: Usage): Spent {
  return { calls, tokens: input_tokens + output_tokens, cost_usd };
}

export function worstCaseOf({ max_calls, max_tokens, max_cost_usd }: Allowance): Spent {
  return { calls: max_calls, tokens: max_tokens, cost_usd: max_cost_usd ?? null };
}

export function addSpent(a: Spent, b: Spent): Spent {
  const cost_usd = a.cost_usd === null && b.cost_usd === null ? null : roundCost((a.cost_usd ?? 0) + (b.cost_usd ?? 0));
  return { calls: a.calls + b.calls, tokens: a.tokens + b.tokens, cost_usd };
}

/**
 * What the next run may spend. Each run under way holds its whole allowance, so together they cannot pass the budget.
 * A run that does not fit waits for the others, and then goes alone with what is left.
 */
export function allow(
  wanted: Allowance,
  budget: Budget,
  spent: Spent,
  held: readonly Allowance[],
): Allowance | BudgetLimit | "wait" {
  const taken = held.map(worstCaseOf).reduce(addSpent, spent);
  const granted = { ...wanted };
  for (const limit of LIMITS) {
    const left = roundCost((budget[limit] ?? Number.POSITIVE_INFINITY) - (taken[SPENT_ON[limit]] ?? 0));
    if (left >= (wanted[limit] ?? 0)) continue;
    if (held.length > 0) return "wait";
    if (left <= 0) return limit;
    granted[limit] = left;
  }
  return granted;
}

/** The limit at which the budget ended a run that its own version would have let go on. */
export function cutShortAt(stopReason: string | null, wanted: Allowance, granted: Allowance): BudgetLimit | undefined {
  return LIMITS.find((limit) => limit === stopReason && granted[limit] !== wanted[limit]);
}

/** An allowance for two pieces of work, one after the other. */
export function together(first: Allowance, second: Allowance | undefined): Allowance {
  return second ? combined(first, (limit, amount) => roundCost(amount + (second[limit] ?? 0))) : first;
}

export function within(wanted: Allowance, most: Allowance): Allowance {
  return combined(wanted, (limit, amount) => Math.min(amount, most[limit] ?? amount));
}

export function whatIsLeft(allowance: Allowance, spent: Spent): Allowance {
  return combined(allowance, (limit, amount) => Math.max(0, roundCost(amount - (spent[SPENT_ON[limit]] ?? 0))));
}

function combined(allowance: Allowance, change: (limit: BudgetLimit, amount: number) => number): Allowance {
  const changed = { ...allowance };
  for (const limit of LIMITS) {
    const amount = allowance[limit];
    if (amount !== undefined) changed[limit] = change(limit, amount);
  }
  return changed;
}
