import { and, eq, exists, isNull, lt, not, type SQL, sql } from "drizzle-orm";
import type { BatchItem } from "drizzle-orm/batch";
import type { AttemptResult } from "../../engine/domain/model.ts";
import type { Charge } from "../../engine/runtime/journal.ts";
import { isoDay, timeOfId } from "../common/ids.ts";
import { logError } from "../common/log.ts";
import { optimizationCalls as calls, type OptimizationRow, optimizations } from "../db/tables/optimizations.ts";
import type { Caller } from "../tenants/caller.ts";
import { isPastQuota } from "../tenants/quotas.ts";
import { addUsage } from "../tenants/usage.ts";
import { IS_UNFINISHED } from "./read.ts";
import type { Spent } from "./schemas.ts";
import { charged, difference, fits } from "./spending.ts";

const HOLD_MS = 15_000;
const RENEW_MS = 5_000;

/** One request to a model, under a caller's key. */
export interface Attempt {
  id: string;
  optimizationId: string;
  key: string;
  requestHash: string;
  worstCase: Charge;
}

export function spentOn({ input_tokens, output_tokens, cost_usd }: Charge): Spent {
  return { calls: 1, tokens: input_tokens + output_tokens, cost_usd };
}

/**
 * In one transaction: takes the key and charges the worst case, unless the key is answered or held or a cap would be
 * passed. Gives both rows as they then stand. An attempt that is lost later stays charged.
 */
export async function reserve(
  caller: Caller,
  attempt: Attempt,
): Promise<{ call: typeof calls.$inferSelect | undefined; row: OptimizationRow | undefined }> {
  const { db } = caller;
  const { id, optimizationId, key, requestHash, worstCase } = attempt;
  const isIt = eq(optimizations.id, optimizationId);
  const isPast = isPastQuota(caller, spentOn(worstCase).tokens);
  const mayCall = and(
    isIt,
    isPast ? not(isPast) : undefined,
    IS_UNFINISHED,
    isNull(optimizations.gate_holds),
    fits(spentOn(worstCase)),
  );
  const isTaken = exists(db.select({ key: calls.key }).from(calls).where(isHeldBy(attempt)));
  const held_until = Date.now() + HOLD_MS;
  const [, , , [call], [row]] = await db.batch([
    db
      .insert(calls)
      .select(sql`select id, ${key}, ${requestHash}, ${id}, ${held_until}, null from ${optimizations} where ${mayCall}`)
      .onConflictDoUpdate({
        target: [calls.optimization_id, calls.key],
        set: { attempt_id: id, held_until },
        setWhere: and(isNull(calls.answer), lt(calls.held_until, Date.now()), eq(calls.request_hash, requestHash)),
      }),
    db
      .update(optimizations)
      .set({ ...charged(spentOn(worstCase)), seen_at: Date.now() })
      .where(and(isIt, isTaken)),
    meter(caller, attempt, { ...worstCase, calls: 1 }, isTaken),
    db.select().from(calls).where(isCall(attempt)),
    db.select().from(optimizations).where(isIt),
  ]);
  return { call, row };
}

/** Keeps the key for as long as `work` takes. */
export async function holding<Result>({ db }: Caller, attempt: Attempt, work: Promise<Result>): Promise<Result> {
  const renew = (): Promise<unknown> =>
    db
      .update(calls)
      .set({ held_until: Date.now() + HOLD_MS })
      .where(isHeldBy(attempt))
      .catch((error) => logError("optimization.hold_failed", error, { optimization_id: attempt.optimizationId }));
  const timer = setInterval(renew, RENEW_MS);
  return work.finally(() => clearInterval(timer));
}

/** Charges what it did cost instead of its worst case. A reply is stored, and a failure frees the key. */
export async function settle(caller: Caller, attempt: Attempt, result: AttemptResult, charge: Charge): Promise<void> {
  const { db } = caller;
  const { optimizationId, worstCase } = attempt;
  const more = difference(spentOn(charge), spentOn(worstCase));
  const input_tokens = charge.input_tokens - worstCase.input_tokens;
  const output_tokens = charge.output_tokens - worstCase.output_tokens;
  await db.batch([
    db.update(optimizations).set(charged(more)).where(eq(optimizations.id, optimizationId)),
    meter(caller, attempt, { ...more, input_tokens, output_tokens }, sql`true`),
    "reply" in result
      ? db.update(calls).set({ answer: result }).where(isHeldBy(attempt))
      : db.delete(calls).where(isHeldBy(attempt)),
  ]);
}

/** On the day that the attempt began, so that its correction lands where its worst case did. */
function meter(
  { db, tenantId }: Caller,
  { id }: Attempt,
  used: Omit<Charge, "estimated"> & { calls: number },
  when: SQL,
): BatchItem<"sqlite"> {
  return addUsage(db, tenantId, { ...used, day: isoDay(timeOfId(id)), runs: 0 }, when);
}

function isCall({ optimizationId, key }: Attempt): SQL | undefined {
  return and(eq(calls.optimization_id, optimizationId), eq(calls.key, key));
}

function isHeldBy(attempt: Attempt): SQL | undefined {
  return and(isCall(attempt), eq(calls.attempt_id, attempt.id));
}
