import { percent } from "../src/service/evaluations/conclusion.ts";
import type { Spent } from "../src/service/optimizations/schemas.ts";
import type { Score } from "./search/merit.ts";

export function showSpent({ calls, tokens, cost_usd }: Spent): string {
  const cost = cost_usd === null ? "" : `, $${Number(cost_usd.toPrecision(3))}`;
  return `${Number(calls.toFixed(1))} ${calls === 1 ? "call" : "calls"}, ${Math.round(tokens)} tokens${cost}`;
}

export function showScore({ items, accuracy, per_run }: Score): string {
  return `${percent(accuracy)} of ${items} right at ${showSpent(per_run)} a run`;
}
