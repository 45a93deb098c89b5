import { and, eq, exists, type SQL, sql } from "drizzle-orm";
import type { BatchItem } from "drizzle-orm/batch";
import { invalidField } from "../common/errors.ts";
import { isoTime } from "../common/ids.ts";
import { optimizationCalls, optimizationReports, optimizations } from "../db/tables/optimizations.ts";
import { cancelEvaluation } from "../evaluations/stop.ts";
import { audit } from "../tenants/audit.ts";
import type { Caller } from "../tenants/caller.ts";
import { assertUnfinished, getOptimization, getOptimizationRow, IS_UNFINISHED } from "./read.ts";
import type { FinishRequest, Optimization, StopRequest } from "./schemas.ts";

/** It keeps its replies, and a gate that is running goes on. */
export async function stopOptimization(
  caller: Caller,
  id: string,
  { reason, report }: StopRequest,
): Promise<Optimization> {
  const { db } = caller;
  assertUnfinished(await getOptimizationRow(caller, id));
  await db.batch([
    db.update(optimizations).set({ status: "stopped", stop_reason: reason }).where(isUnfinished(id)),
    writeReport(caller, id, { report }),
  ]);
  return getOptimization(caller, id);
}

/** The first finish stands, and repeating it changes nothing. */
export async function finishOptimization(caller: Caller, id: string, request: FinishRequest): Promise<Optimization> {
  const { db } = caller;
  const { outcome } = request;
  const row = await getOptimizationRow(caller, id);
  if (row.outcome !== outcome) assertUnfinished(row);
  if (!row.gate && (outcome === "improved" || outcome === "inconclusive")) {
    throw invalidField("outcome", `Only a gate can show that it is ${outcome}. Start the gate first.`);
  }
  if (row.gate && row.gate_holds) await cancelEvaluation(caller, row.gate.evaluation_id);
  const details = { outcome, version: row.gate?.version ?? null };
  await db.batch([
    writeReport(caller, id, request),
    audit(caller, { action: "optimization.finished", target: id, details, when: whileUnfinished(caller, id) }),
    db
      .update(optimizations)
      .set({ status: "finished", outcome, stop_reason: null, request_hash: null, finished_at: isoTime() })
      .where(isUnfinished(id)),
    db.delete(optimizationCalls).where(eq(optimizationCalls.optimization_id, id)),
  ]);
  return getOptimization(caller, id);
}

function isUnfinished(id: string): SQL | undefined {
  return and(eq(optimizations.id, id), IS_UNFINISHED);
}

function whileUnfinished({ db }: Caller, id: string): SQL {
  return exists(db.select({ id: optimizations.id }).from(optimizations).where(isUnfinished(id)));
}

function writeReport(caller: Caller, id: string, given: Omit<FinishRequest, "outcome">): BatchItem<"sqlite"> {
  const [report, evidence] = [given.report, given.evidence].map((value) => (value ? JSON.stringify(value) : null));
  return caller.db
    .insert(optimizationReports)
    .select(sql`select ${id}, ${report}, ${evidence} where ${whileUnfinished(caller, id)}`)
    .onConflictDoUpdate({
      target: optimizationReports.optimization_id,
      set: { report: sql`excluded.report`, evidence: sql`excluded.evidence` },
    });
}
