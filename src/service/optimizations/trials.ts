import { and, asc, eq, getTableColumns, gt } from "drizzle-orm";
import { isoTime, newId } from "../common/ids.ts";
import { type Page, type PageQuery, pageOf } from "../common/page.ts";
import { optimizationTrials } from "../db/tables/optimizations.ts";
import type { Caller } from "../tenants/caller.ts";
import { assertUnfinished, getOptimizationRow } from "./read.ts";
import type { ParsedTrialRequest, Trial } from "./schemas.ts";

const { optimization_id, ...trialColumns } = getTableColumns(optimizationTrials);

/** Gives the record that stands under the key, which is the first. */
export async function recordTrial(caller: Caller, id: string, trial: ParsedTrialRequest): Promise<Trial> {
  const { db } = caller;
  assertUnfinished(await getOptimizationRow(caller, id));
  const [, [stored]] = await db.batch([
    db
      .insert(optimizationTrials)
      .values({ ...trial, optimization_id: id, id: newId("trial"), created_at: isoTime() })
      .onConflictDoNothing(),
    db
      .select(trialColumns)
      .from(optimizationTrials)
      .where(and(eq(optimization_id, id), eq(trialColumns.key, trial.key))),
  ]);
  if (!stored) throw new Error("The insert left no trial.");
  return stored;
}

export async function listTrials(caller: Caller, id: string, query: PageQuery): Promise<Page<Trial>> {
  await getOptimizationRow(caller, id);
  const trials = await caller.db
    .select(trialColumns)
    .from(optimizationTrials)
    .where(and(eq(optimization_id, id), gt(trialColumns.id, query.cursor ?? "")))
    .orderBy(asc(trialColumns.id))
    .limit(query.limit + 1);
  return pageOf(trials, query, (trial) => trial.id);
}
