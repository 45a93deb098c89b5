import { and, eq, gt, lte, type SQL } from "drizzle-orm";
import { notFound } from "../common/errors.ts";
import { type OptimizationRow, optimizations } from "../db/tables/optimizations.ts";
import type { Caller } from "../tenants/caller.ts";
import { type OptimizationSummary, SILENCE_MS } from "./schemas.ts";

type Status = OptimizationSummary["status"];

/** A process that is killed cannot say so. The status is not stored, so one that was only slow is running again. */
export function statusOf({ status, seen_at }: OptimizationRow, now: number): Status {
  return status === "running" && seen_at <= now - SILENCE_MS ? "interrupted" : status;
}

/** `statusOf`, for a query. */
export function hasStatus(status: Status, now: number): SQL | undefined {
  if (status !== "running" && status !== "interrupted") return eq(optimizations.status, status);
  const compare = status === "running" ? gt : lte;
  return and(eq(optimizations.status, "running"), compare(optimizations.seen_at, now - SILENCE_MS));
}

export async function recordHeartbeat({ db, tenantId }: Caller, id: string): Promise<void> {
  const { meta } = await db
    .update(optimizations)
    .set({ seen_at: Date.now() })
    .where(and(eq(optimizations.tenant_id, tenantId), eq(optimizations.id, id)));
  if (meta.changes === 0) throw notFound("optimization");
}
