import { percent } from "../src/service/evaluations/conclusion.ts";
import type { Spent } from "../src/service/optimizations/schemas.ts";
import type { Score } from "./search/merit.ts";

export function showSpent({ calls, tokens, cost_usd }: Spent): string {
  const cost = cost_usd === null ? "" : `, $${Number(cost_usd.toPrecision(3))}`;
  return `${Number(calls.toFixed(1))} ${calls === 1 ? "call" : "calls"}, ${Math.round(tokens)} tokens${cost}`;
}

export function showScore({ items, accuracy, per_run, model_graded, ungraded }: Score): string {
  const notes = [model_graded > 0 && `${model_graded} graded by a model`, ungraded > 0 && `${ungraded} left out`];
  const note = notes.some(Boolean) ? ` (${notes.filter(Boolean).join(", ")})` : "";
  return `${percent(accuracy)} of ${items} right${note} at ${showSpent(per_run)} a run`;
}
