import { and, eq, type SQL, sql } from "drizzle-orm";
import { notFound } from "../common/errors.ts";
import type { Page } from "../common/page.ts";
import { type RunRow, runs } from "../db/tables/runs.ts";
import { callSession } from "../sessions/call-session.ts";
import type { ModelCall } from "../sessions/schemas.ts";
import type { Caller } from "../tenants/caller.ts";
import { NOT_BEGUN, presentRun } from "./present.ts";
import type { Run } from "./schemas.ts";

// SQLite uses a partial index only where the condition is spelt out, not bound.
export const IS_RUNNING = sql`${runs.status} = 'running'`;
/** A run that the tenant's own app asked for. */
export const IS_TRAFFIC = sql`${runs.evaluation_id} is null`;

export function isRun(tenantId: string, id: string): SQL | undefined {
  return and(eq(runs.tenant_id, tenantId), eq(runs.id, id));
}

export function findRunRow({ db, tenantId }: Caller, id: string): Promise<RunRow | undefined> {
  return db.select().from(runs).where(isRun(tenantId, id)).get();
}

export async function getRunRow(caller: Caller, id: string): Promise<RunRow> {
  const row = await findRunRow(caller, id);
  if (!row) throw notFound("run");
  return row;
}

export async function readRun({ env }: Caller, row: RunRow): Promise<Run> {
  const state = await callSession(env, row.session_id, (session) => session.state(row.id));
  if (!state && row.status !== "running") throw notFound("run");
  return presentRun(row, state ?? NOT_BEGUN);
}

export function readTranscript({ env }: Caller, row: RunRow, from = 0): Promise<Page<ModelCall>> {
  return callSession(env, row.session_id, (session) => session.transcript(row.id, from));
}
