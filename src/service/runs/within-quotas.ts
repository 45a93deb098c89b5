import { and, sql } from "drizzle-orm";
import type { BatchItem } from "drizzle-orm/batch";
import { causesOf } from "../common/errors.ts";
import { type RunRow, runs } from "../db/tables/runs.ts";
import type { Caller } from "../tenants/caller.ts";
import { grantTokens, isPastQuota } from "../tenants/quotas.ts";
import type { Plan } from "./plan.ts";
import { isRun } from "./read.ts";
import { tokensForOneCall } from "./token-need.ts";

/** The run's `max_tokens` under the tenant's quotas, or else the 429. */
export async function grantRun(caller: Caller, { spec }: Plan): Promise<number> {
  const { config, limits, problem, context } = spec;
  const least =
    caller.quotas?.daily_tokens == null
      ? 0
      : tokensForOneCall(caller.env, Object.values(config.roles), [problem, context, config.task]);
  return grantTokens(caller, { most: limits.max_tokens, least }, true);
}

/**
 * Follows a run's insert in its batch. If another request has taken the room since the grant, it breaks a NOT NULL
 * constraint, because only an error rolls a batch back.
 */
export function undoIfPastQuota(caller: Caller, row: RunRow): BatchItem<"sqlite">[] {
  const isPast = isPastQuota(caller);
  if (!isPast) return [];
  const broken = { max_tokens: sql`null` };
  return [
    caller.db
      .update(runs)
      .set(broken)
      .where(and(isRun(row.tenant_id, row.id), isPast)),
  ];
}

export function lostItsRoom(error: unknown): boolean {
  return causesOf(error).some(({ message }) => /^D1_.*NOT NULL constraint failed: runs\.max_tokens/.test(message));
}
