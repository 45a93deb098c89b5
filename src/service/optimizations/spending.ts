import { and, eq, isNotNull, type SQL, sql } from "drizzle-orm";
import { ServiceError } from "../common/errors.ts";
import { evaluations } from "../db/tables/evaluations.ts";
import { type OptimizationRow, optimizations } from "../db/tables/optimizations.ts";
import { addSpent, roundCost, SPENT_ON } from "../evaluations/budget.ts";
import type { Caller } from "../tenants/caller.ts";
import type { Caps, Spent } from "./schemas.ts";

export const CAP_NAMES = Object.keys(SPENT_ON) as (keyof Caps)[];

/** Null where there is no such cap. */
export function leftOf(row: OptimizationRow, cap: keyof Caps): number | null {
  const most = row[cap];
  return most === null ? null : roundCost(most - (row[SPENT_ON[cap]] ?? 0));
}

export function capPassedBy(row: OptimizationRow, more: Spent): keyof Caps | undefined {
  return CAP_NAMES.find((cap) => (more[SPENT_ON[cap]] ?? 0) > (leftOf(row, cap) ?? Number.POSITIVE_INFINITY));
}

/** `capPassedBy`, negated, for a statement that reserves. */
export function fits({ calls, tokens, cost_usd }: Spent): SQL {
  return sql`calls + ${calls} <= max_calls and coalesce(tokens + ${tokens} <= max_tokens, true)
    and coalesce(round(coalesce(cost_usd, 0) + ${cost_usd ?? 0}, 10) <= max_cost_usd, true)`;
}

/** The columns of an optimization that has spent this much more. */
export function charged({ calls, tokens, cost_usd }: Spent): Record<keyof Spent, SQL> {
  return {
    calls: sql`calls + ${calls}`,
    tokens: sql`tokens + ${tokens}`,
    cost_usd: sql`round(coalesce(cost_usd + ${cost_usd}, cost_usd, ${cost_usd}), 10)`,
  };
}

export function difference(spent: Spent, { calls, tokens, cost_usd }: Spent): Spent {
  return addSpent(spent, { calls: -calls, tokens: -tokens, cost_usd: cost_usd && -cost_usd });
}

export function budgetExhausted(row: OptimizationRow, cap: keyof Caps, what: string): ServiceError {
  const left = Math.max(0, leftOf(row, cap) ?? 0);
  const message = `Of ${cap} ${row[cap]}, ${left} is left, which is too little for ${what}. Resume with a higher cap.`;
  return new ServiceError("budget_exhausted", message, { param: `caps.${cap}` });
}

/** Once the gate's evaluation has ended, charges what it spent instead of what it held. A deleted one is charged all. */
export async function settleGate({ db }: Caller, row: OptimizationRow): Promise<OptimizationRow> {
  const { gate, gate_holds } = row;
  if (!gate || !gate_holds) return row;
  const { status, spent } = evaluations;
  const evaluation = await db
    .select({ status, spent })
    .from(evaluations)
    .where(eq(evaluations.id, gate.evaluation_id))
    .get();
  if (evaluation?.status === "running") return row;
  const isIt = eq(optimizations.id, row.id);
  const [, [settled = row]] = await db.batch([
    db
      .update(optimizations)
      .set({ ...charged(difference(evaluation?.spent ?? gate_holds, gate_holds)), gate_holds: null })
      .where(and(isIt, eq(optimizations.gates, row.gates), isNotNull(optimizations.gate_holds))),
    db.select().from(optimizations).where(isIt),
  ]);
  return settled;
}
