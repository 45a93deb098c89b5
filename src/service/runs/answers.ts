import { and, eq, sql } from "drizzle-orm";
import { runs } from "../db/tables/runs.ts";
import type { Caller } from "../tenants/caller.ts";
import { getRunRow, readRun } from "./read.ts";

/** By id, the answers of those of the tenant's runs that have one. */
export async function readAnswers(caller: Caller, ids: string[]): Promise<Map<string, string>> {
  const answers = new Map<string, string>();
  if (ids.length === 0) return answers;
  // D1 binds at most 100 values, so the ids go as one.
  const isWanted = sql`${runs.id} in (select value from json_each(${JSON.stringify(ids)}))`;
  const found = await caller.db
    .select({ id: runs.id, status: runs.status, answer: sql<string | null>`${runs.result} ->> 'answer'` })
    .from(runs)
    .where(and(eq(runs.tenant_id, caller.tenantId), isWanted));
  for (const row of found) {
    // A stream can end before the run's summary reaches D1.
    const { answer } = row.status === "running" ? await readRun(caller, await getRunRow(caller, row.id)) : row;
    if (answer !== null) answers.set(row.id, answer);
  }
  return answers;
}
