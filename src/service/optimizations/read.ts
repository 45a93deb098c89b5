import { and, desc, eq, lt, ne, sql } from "drizzle-orm";
import { notFound, ServiceError } from "../common/errors.ts";
import { type Page, pageOf } from "../common/page.ts";
import { type OptimizationRow, optimizationReports, optimizations } from "../db/tables/optimizations.ts";
import type { Caller } from "../tenants/caller.ts";
import { hasStatus, statusOf } from "./heartbeat.ts";
import { resumeCommandOf } from "./resume-command.ts";
import type { Optimization, OptimizationFilter, OptimizationSummary } from "./schemas.ts";
import { settleGate } from "./spending.ts";

export const IS_UNFINISHED = ne(optimizations.status, "finished");

export async function getOptimizationRow(caller: Caller, id: string): Promise<OptimizationRow> {
  const row = await caller.db
    .select()
    .from(optimizations)
    .where(and(eq(optimizations.tenant_id, caller.tenantId), eq(optimizations.id, id)))
    .get();
  if (!row) throw notFound("optimization");
  return settleGate(caller, row);
}

export function assertUnfinished({ status }: OptimizationRow): void {
  if (status !== "finished") return;
  throw new ServiceError("optimization_finished", "This optimization has finished. Create another.");
}

function summarize(row: OptimizationRow, now: number): OptimizationSummary {
  const { tenant_id, request_hash, items_hash, models, gates, gate_holds, seen_at, ...shown } = row;
  const { max_calls, max_tokens, max_cost_usd, calls, tokens, cost_usd, ...summary } = shown;
  const [caps, spent] = [
    { max_calls, max_tokens, max_cost_usd },
    { calls, tokens, cost_usd },
  ];
  const status = statusOf(row, now);
  const resume_command = status === "stopped" || status === "interrupted" ? resumeCommandOf(row) : null;
  return { ...summary, status, resume_command, caps, spent, version: row.gate?.version ?? null };
}

export async function getOptimization(caller: Caller, id: string): Promise<Optimization> {
  const row = await getOptimizationRow(caller, id);
  const written = await caller.db
    .select()
    .from(optimizationReports)
    .where(eq(optimizationReports.optimization_id, id))
    .get();
  const { report = null, evidence = null } = written ?? {};
  return {
    ...summarize(row, Date.now()),
    models: row.models,
    earlier_test_uses: await testUsesByOthers(caller, row),
    report,
    evidence,
  };
}

/** Each look at `test` makes a lucky result more likely. */
export async function testUsesByOthers({ db, tenantId }: Caller, row: OptimizationRow): Promise<number> {
  const { tenant_id, dataset_id, id, gates } = optimizations;
  const found = await db
    .select({ uses: sql<number>`total(${gates})` })
    .from(optimizations)
    .where(and(eq(tenant_id, tenantId), eq(dataset_id, row.dataset_id), ne(id, row.id)))
    .get();
  return found?.uses ?? 0;
}

export async function listOptimizations(
  caller: Caller,
  filter: OptimizationFilter,
): Promise<Page<OptimizationSummary>> {
  const { program, status, cursor, limit } = filter;
  const now = Date.now();
  const rows = await caller.db
    .select()
    .from(optimizations)
    .where(
      and(
        eq(optimizations.tenant_id, caller.tenantId),
        program === undefined ? undefined : eq(optimizations.program, program),
        status && hasStatus(status, now),
        cursor ? lt(optimizations.id, cursor) : undefined,
      ),
    )
    .orderBy(desc(optimizations.id))
    .limit(limit + 1);
  const settled = await Promise.all(rows.map((row) => settleGate(caller, row)));
  const summaries = settled.map((row) => summarize(row, now));
  return pageOf(summaries, filter, ({ id }) => id);
}
