import { and, eq, lt, notExists, sql } from "drizzle-orm";
import type { Env } from "../common/env.ts";
import { idBoundAt } from "../common/ids.ts";
import { logError } from "../common/log.ts";
import { discardAbandonedImports } from "../datasets/store.ts";
import { database } from "../db/index.ts";
import { runs, sessions } from "../db/tables/runs.ts";
import { tenants } from "../db/tables/tenants.ts";
import { IS_RUNNING, isRun } from "../runs/read.ts";
import { callSession } from "../sessions/call-session.ts";
import { eraseSession } from "../sessions/sessions.ts";
import { eachOf } from "./each-of.ts";
import { eraseTenant } from "./erase-tenant.ts";
import { reviveEvaluations } from "./evaluations.ts";
import { expireSessions } from "./retention.ts";
import { tendRollouts } from "./rollouts.ts";
import { expireDeliveries, reviveSenders } from "./webhooks.ts";

/** Keeps one invocation well under D1's 1,000 queries. Rows are drawn at random, so that none starves. */
const ROWS_A_CHORE = 50;
const AT_RANDOM = sql`random()`;
/** Far longer than a request takes to hand a run to its session. */
const HANDOVER_MS = 2 * 60_000;

const CHORES = [
  tendRollouts,
  reviveRuns,
  reviveEvaluations,
  reviveSenders,
  expireSessions,
  expireDeliveries,
  eraseDeletedSessions,
  eraseDeletedTenant,
  discardAbandonedImports,
];

/** What the cron trigger does. Every chore is safe to repeat and to overlap. */
export async function runUpkeep(env: Env): Promise<void> {
  for (const chore of CHORES) await chore(env).catch((error) => logError("upkeep.failed", error));
}

async function reviveRuns(env: Env): Promise<void> {
  const db = database(env);
  const overdue = await db
    .select({ id: runs.id, tenantId: runs.tenant_id, sessionId: runs.session_id })
    .from(runs)
    .where(and(IS_RUNNING, lt(runs.id, idBoundAt("run", Date.now() - HANDOVER_MS))))
    .orderBy(AT_RANDOM)
    .limit(ROWS_A_CHORE);
  await eachOf(overdue, "run.revival_failed", async ({ id, tenantId, sessionId }) => {
    if (await callSession(env, sessionId, (session) => session.revive(id))) return;
    const isEmpty = notExists(db.select({ id: runs.id }).from(runs).where(eq(runs.session_id, sessionId)));
    await db.batch([
      db.delete(runs).where(isRun(tenantId, id)),
      db
        .update(sessions)
        .set({ deleted: true })
        .where(and(eq(sessions.id, sessionId), isEmpty)),
    ]);
  });
}

async function eraseDeletedSessions(env: Env): Promise<void> {
  const deleted = await database(env)
    .select({ id: sessions.id })
    .from(sessions)
    .where(sql`${sessions.deleted} = 1`)
    .orderBy(AT_RANDOM)
    .limit(ROWS_A_CHORE);
  await eachOf(deleted, "session.erasure_delayed", ({ id }) => eraseSession(env, id));
}

async function eraseDeletedTenant(env: Env): Promise<void> {
  const tenant = await database(env)
    .select({ id: tenants.id })
    .from(tenants)
    .where(sql`${tenants.deleted} = 1`)
    .orderBy(AT_RANDOM)
    .limit(1)
    .get();
  if (tenant) await eraseTenant(env, tenant.id);
}
