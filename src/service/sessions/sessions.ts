import { and, desc, eq, lt } from "drizzle-orm";
import type { Env } from "../common/env.ts";
import { notFound } from "../common/errors.ts";
import { logError } from "../common/log.ts";
import { type Page, type PageQuery, pageOf } from "../common/page.ts";
import { type Database, database } from "../db/index.ts";
import { runs, sessions } from "../db/tables/runs.ts";
import { audit } from "../tenants/audit.ts";
import type { Caller } from "../tenants/caller.ts";
import { callSession } from "./call-session.ts";
import type { Session, SessionSummary } from "./schemas.ts";

export const CANCEL_WAIT_MS = 10_000;

const shown = { id: sessions.id, created_at: sessions.created_at };

export function findSession(db: Database, tenantId: string, id: string): Promise<SessionSummary | undefined> {
  return db
    .select(shown)
    .from(sessions)
    .where(and(eq(sessions.id, id), eq(sessions.tenant_id, tenantId), eq(sessions.deleted, false)))
    .get();
}

export async function getSession({ env, db, tenantId }: Caller, id: string): Promise<Session> {
  const summary = await findSession(db, tenantId, id);
  if (!summary) throw notFound("session");
  return { ...summary, ...(await callSession(env, id, (session) => session.graph())) };
}

export async function listSessions({ db, tenantId }: Caller, query: PageQuery): Promise<Page<SessionSummary>> {
  const before = query.cursor ? lt(sessions.id, query.cursor) : undefined;
  const found = await db
    .select(shown)
    .from(sessions)
    .where(and(eq(sessions.tenant_id, tenantId), eq(sessions.deleted, false), before))
    .orderBy(desc(sessions.id))
    .limit(query.limit + 1);
  return pageOf(found, query, ({ id }) => id);
}

export async function deleteSession(caller: Caller, id: string): Promise<void> {
  const { env, db, tenantId } = caller;
  if (!(await findSession(db, tenantId, id))) throw notFound("session");
  const delayed = (error: unknown): void => logError("session.erasure_delayed", error, { session_id: id });
  // Its run ends first, so that what it spent is still counted.
  await callSession(env, id, (session) => session.cancel(null, CANCEL_WAIT_MS)).catch(delayed);
  await db.batch([
    db.update(sessions).set({ deleted: true }).where(eq(sessions.id, id)),
    db.delete(runs).where(eq(runs.session_id, id)),
    audit(caller, { action: "session.deleted", target: id }),
  ]);
  // Nobody can read it from here on, and the cron trigger finishes an erasure that fails now.
  await eraseSession(env, id).catch(delayed);
}

/** The row goes last: it is the only record that the object exists. */
export async function eraseSession(env: Env, id: string): Promise<void> {
  const db = database(env);
  await callSession(env, id, (session) => session.erase());
  await db.batch([db.delete(runs).where(eq(runs.session_id, id)), db.delete(sessions).where(eq(sessions.id, id))]);
}
