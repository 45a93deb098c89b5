import { addSpent, NOTHING_SPENT } from "../../src/service/evaluations/budget.ts";
import type { Caps, Spent } from "../../src/service/optimizations/schemas.ts";

export function total(amounts: readonly Spent[]): Spent {
  return amounts.reduce(addSpent, NOTHING_SPENT);
}

export function scaled({ calls, tokens, cost_usd }: Spent, factor: number): Spent {
  return { calls: calls * factor, tokens: tokens * factor, cost_usd: cost_usd === null ? null : cost_usd * factor };
}

export function average(amounts: readonly Spent[]): Spent {
  return scaled(total(amounts), 1 / Math.max(1, amounts.length));
}

export function spentBetween(before: Spent, after: Spent): Spent {
  return total([after, scaled(before, -1)]);
}

/** The part of the budget that an amount takes, by the cap that it comes nearest to. */
export function shareOf({ calls, tokens, cost_usd }: Spent, caps: Caps): number {
  return Math.max(
    calls / caps.max_calls,
    tokens / (caps.max_tokens ?? Number.POSITIVE_INFINITY),
    (cost_usd ?? 0) / (caps.max_cost_usd ?? Number.POSITIVE_INFINITY),
  );
}
