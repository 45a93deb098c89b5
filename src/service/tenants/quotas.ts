import { and, eq, lt, or, type SQL, sql } from "drizzle-orm";
import { ServiceError } from "../common/errors.ts";
import { DAY_MS, isoDay, newId } from "../common/ids.ts";
import { logError } from "../common/log.ts";
import { runs } from "../db/tables/runs.ts";
import { tokenHolds, usageDays } from "../db/tables/tenants.ts";
import type { Caller } from "./caller.ts";

/** The tokens that some work may spend at most, and the fewest with which it is worth starting. */
export interface TokenNeed {
  most: number;
  least: number;
}

/** Nothing says when the work under way will end. */
const SOON = { retryAfterSeconds: 2 };

function loadOf(tenantId: string): Record<"running" | "spent" | "held", SQL> {
  const running = sql`from ${runs} where tenant_id = ${tenantId} and status = 'running'`;
  return {
    running: sql`(select count(*) ${running})`,
    spent: sql`(select total(input_tokens + output_tokens) from ${usageDays}
      where tenant_id = ${tenantId} and day = ${isoDay()})`,
    held: sql`((select total(max_tokens) ${running})
      + (select total(tokens) from ${tokenHolds} where tenant_id = ${tenantId} and expires_at > ${Date.now()}))`,
  };
}

/**
 * How many tokens the work may have, or else the 429. Work under way holds all that it may spend, so together it cannot
 * pass the quota. What does not fit waits for the rest, and then goes alone with what is left.
 */
export async function grantTokens({ db, tenantId, quotas }: Caller, need: TokenNeed, isRun: boolean): Promise<number> {
  const [daily, atOnce] = [quotas?.daily_tokens ?? null, isRun ? (quotas?.concurrent_runs ?? null) : null];
  if (daily === null && atOnce === null) return need.most;
  const load = loadOf(tenantId);
  const { running, spent, held } = await db.get<Record<keyof typeof load, number>>(
    sql`select ${load.running} as running, ${load.spent} as spent, ${load.held} as held`,
  );
  const left = Math.max(0, (daily ?? Number.POSITIVE_INFINITY) - spent);
  const least = Math.min(need.least, need.most);
  if (left < least) {
    const message = `${left} of this tenant's ${daily} tokens for today are left, and this needs at least ${least}. The quota starts again at 00:00 UTC.`;
    const retryAfterSeconds = Math.ceil((DAY_MS - (Date.now() % DAY_MS)) / 1000);
    throw new ServiceError("daily_tokens_spent", message, { retryAfterSeconds });
  }
  if (atOnce !== null && running >= atOnce) {
    const message = `This tenant may have ${atOnce} runs at once. Wait for one to end, or cancel it.`;
    throw new ServiceError("too_many_runs", message, SOON);
  }
  if (held > 0 && left - held < need.most) {
    const message = `Work under way holds ${held} of the ${left} tokens left today, and this may need ${need.most}. Wait for it, or lower limits.max_tokens.`;
    throw new ServiceError("daily_tokens_held", message, SOON);
  }
  return Math.min(need.most, left);
}

/** A condition: the tenant's runs, with `more` tokens, are past a quota. Null for a tenant that has neither. */
export function isPastQuota({ tenantId, quotas }: Caller, more = 0): SQL | null {
  const { running, spent, held } = loadOf(tenantId);
  const [daily, atOnce] = [quotas?.daily_tokens ?? null, more === 0 ? (quotas?.concurrent_runs ?? null) : null];
  const conditions = [
    daily === null ? undefined : sql`(${spent} + ${held} + ${more} > ${daily})`,
    atOnce === null ? undefined : sql`${running} > ${atOnce}`,
  ];
  return or(...conditions) ?? null;
}

/** Holds tokens for model calls outside any run. `spend` must have added its usage by the time that it ends. */
export async function withHeldTokens<Result>(
  caller: Caller,
  need: TokenNeed,
  longestMs: number,
  spend: (tokens: number) => Promise<Result>,
): Promise<Result> {
  const { db, tenantId, quotas } = caller;
  if (quotas?.daily_tokens == null) return spend(need.most);
  const tokens = await grantTokens(caller, need, false);
  const id = newId("hold");
  const taken = await db
    .insert(tokenHolds)
    .select(
      sql`select ${tenantId}, ${id}, ${tokens}, ${Date.now() + longestMs} where not ${isPastQuota(caller, tokens)}`,
    )
    .returning({ id: tokenHolds.id });
  // Another request took the room first.
  if (taken.length === 0) return withHeldTokens(caller, need, longestMs, spend);
  try {
    return await spend(tokens);
  } finally {
    const isOver = or(eq(tokenHolds.id, id), lt(tokenHolds.expires_at, Date.now()));
    await db
      .delete(tokenHolds)
      .where(and(eq(tokenHolds.tenant_id, tenantId), isOver))
      .catch((error) => logError("hold.release_failed", error, { tenant_id: tenantId }));
  }
}
