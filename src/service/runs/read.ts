import { and, desc, eq, gte, lt, type SQL, sql } from "drizzle-orm";
import { notFound } from "../common/errors.ts";
import { idBoundAt } from "../common/ids.ts";
import { type Page, pageOf } from "../common/page.ts";
import { type RunRow, runs } from "../db/tables/runs.ts";
import { callSession } from "../sessions/call-session.ts";
import type { ModelCall } from "../sessions/schemas.ts";
import type { Caller } from "../tenants/caller.ts";
import { NOT_BEGUN, presentRun, presentSummary } from "./present.ts";
import type { Run, RunFilter, RunSummary } from "./schemas.ts";

// SQLite uses a partial index only where the condition is spelt out, not bound.
export const IS_RUNNING = sql`${runs.status} = 'running'`;
/** A run that the tenant's own app asked for. */
export const IS_TRAFFIC = sql`${runs.evaluation_id} is null`;
const NEEDS_REVIEW = { true: sql`${runs.needs_review} = 1`, false: sql`${runs.needs_review} = 0` };

export function isRun(tenantId: string, id: string): SQL | undefined {
  return and(eq(runs.tenant_id, tenantId), eq(runs.id, id));
}

export async function getRunRow({ db, tenantId }: Caller, id: string): Promise<RunRow> {
  const row = await db.select().from(runs).where(isRun(tenantId, id)).get();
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

export async function listRuns({ db, tenantId }: Caller, filter: RunFilter): Promise<Page<RunSummary>> {
  const given = <Value>(value: Value | undefined, condition: (value: Value) => SQL): SQL | undefined =>
    value === undefined ? undefined : condition(value);
  const rows = await db
    .select()
    .from(runs)
    .where(
      and(
        eq(runs.tenant_id, tenantId),
        given(filter.program, (program) => eq(runs.program, program)),
        given(filter.version, (version) => eq(runs.version, version)),
        given(filter.session_id, (id) => eq(runs.session_id, id)),
        given(filter.evaluation_id, (id) => eq(runs.evaluation_id, id)),
        (filter.evaluation_id ?? filter.session_id) === undefined ? IS_TRAFFIC : undefined,
        given(filter.status, (status) => (status === "running" ? IS_RUNNING : eq(runs.status, status))),
        given(filter.verification, (verification) => eq(runs.verification, verification)),
        given(filter.needs_review, (wanted) => NEEDS_REVIEW[wanted]),
        given(filter.user, (user) => eq(runs.user, user)),
        given(filter.created_after, (time) => gte(runs.id, idBoundAt("run", Date.parse(time)))),
        given(filter.created_before, (time) => lt(runs.id, idBoundAt("run", Date.parse(time)))),
        given(filter.cursor, (cursor) => lt(runs.id, cursor)),
      ),
    )
    .orderBy(desc(runs.id))
    .limit(filter.limit + 1);
  return pageOf(rows.map(presentSummary), filter, ({ id }) => id);
}
