import { inArray, sql } from "drizzle-orm";
import type { Env } from "../common/env.ts";
import { DAY_MS } from "../common/ids.ts";
import { database } from "../db/index.ts";
import { runs, sessions } from "../db/tables/runs.ts";
import { tenants } from "../db/tables/tenants.ts";

const SESSIONS_AT_A_TIME = 500;

/** Deletes sessions whose latest run ended before their tenant's retention. Another chore then erases their objects. */
export async function expireSessions(env: Env): Promise<void> {
  const db = database(env);
  const cutoff = sql`(${Date.now()} - t.retention_days * ${DAY_MS})`;
  // Ids sort by time, so the index passes over younger sessions. A cross join keeps the tenants outermost.
  const expired = sql`(select s.id from ${tenants} t cross join ${sessions} s
    where t.retention_days is not null and s.tenant_id = t.id and s.id < printf('ses_%012x', ${cutoff}) and s.deleted = 0
      and not exists (select 1 from ${runs} r where r.session_id = s.id
        and (r.status = 'running' or unixepoch(r.finished_at, 'subsec') * 1000 >= ${cutoff}))
    limit ${SESSIONS_AT_A_TIME})`;
  const deleted = db.select({ id: sessions.id }).from(sessions).where(sql`${sessions.deleted} = 1`);
  await db.batch([
    db.update(sessions).set({ deleted: true }).where(sql`${sessions.id} in ${expired}`),
    db.delete(runs).where(inArray(runs.session_id, deleted)),
  ]);
}
