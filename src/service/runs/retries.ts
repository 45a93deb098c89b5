import { and, desc, eq, gt, lt, sql } from "drizzle-orm";
import { newId } from "../common/ids.ts";
import { type RunRow, runs } from "../db/tables/runs.ts";
import type { Caller } from "../tenants/caller.ts";
import { type Earlier, isRetry, type Repeat } from "./is-retry.ts";
import { isRun, readRun } from "./read.ts";

/** The same request may have been sent several times side by side, and any of those may be the one that failed. */
const RUNS_CONSIDERED = 8;

/**
 * An idempotency key for a request that came with none: that of an earlier run if this is its automatic retry, and
 * otherwise a new one. `fingerprint` is the same for all the tries of a request.
 */
export async function keyForKeyless(caller: Caller, request: Repeat & { fingerprint: string }): Promise<string> {
  // No header can hold a line break, so these never meet a caller's own keys. They sort by fingerprint, then by time.
  const prefix = `\n${request.fingerprint}`;
  const rows = request.marking === "first" ? [] : await latestWithPrefix(caller, prefix);
  // Retries of requests that were sent side by side spread over their runs.
  for (const row of rows.toSorted((a, b) => (a.retries?.count ?? 0) - (b.retries?.count ?? 0))) {
    if (row.idempotency_key === null || !isRetry(request, await standingOf(caller, row), Date.now())) continue;
    const retries = sql`json_object('count', ifnull(${runs.retries} ->> 'count', 0) + 1, 'at', ${Date.now()})`;
    await caller.db.update(runs).set({ retries }).where(isRun(caller.tenantId, row.id));
    return row.idempotency_key;
  }
  return newId(prefix);
}

function latestWithPrefix({ db, tenantId }: Caller, prefix: string): Promise<RunRow[]> {
  const key = runs.idempotency_key;
  return db
    .select()
    .from(runs)
    .where(and(eq(runs.tenant_id, tenantId), gt(key, prefix), lt(key, `${prefix}~`)))
    .orderBy(desc(key))
    .limit(RUNS_CONSIDERED);
}

async function standingOf(caller: Caller, row: RunRow): Promise<Earlier> {
  // A stream can end before the run's summary reaches D1.
  const { status, answer, finished_at } = row.result
    ? { ...row.result, finished_at: row.finished_at }
    : await readRun(caller, row);
  return {
    status,
    hasAnswer: Boolean(answer?.trim()),
    createdAt: Date.parse(row.created_at),
    finishedAt: finished_at === null ? null : Date.parse(finished_at),
    retries: row.retries,
  };
}
