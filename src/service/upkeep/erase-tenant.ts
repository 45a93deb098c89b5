import { eq } from "drizzle-orm";
import type { Env } from "../common/env.ts";
import { log, logError } from "../common/log.ts";
import { database } from "../db/index.ts";
import { datasets, stagedItems } from "../db/tables/datasets.ts";
import { evaluations } from "../db/tables/evaluations.ts";
import { optimizations } from "../db/tables/optimizations.ts";
import { programs, versions } from "../db/tables/programs.ts";
import { rollouts } from "../db/tables/rollouts.ts";
import { sessions } from "../db/tables/runs.ts";
import { apiKeys, auditEntries, tenants, tokenHolds, usageDays } from "../db/tables/tenants.ts";
import { webhooks } from "../db/tables/webhooks.ts";
import { eraseSession } from "../sessions/sessions.ts";
import type { Caller } from "../tenants/caller.ts";
import { getTenant } from "../tenants/tenants.ts";
import { eachOf } from "./each-of.ts";
import { stopEvaluationsOf } from "./evaluations.ts";

const SESSIONS_AT_A_TIME = 100;
/** Every table with a tenant's rows, beyond those that go with its sessions. */
const TENANT_TABLES = [
  webhooks,
  apiKeys,
  auditEntries,
  usageDays,
  tokenHolds,
  evaluations,
  stagedItems,
  optimizations,
  datasets,
  rollouts,
  versions,
  programs,
];

/** Its keys stop at once. What cannot be erased within the request is left to the cron trigger. */
export async function deleteTenant(admin: Caller): Promise<void> {
  const { env, db, tenantId } = admin;
  await getTenant(admin);
  await db.update(tenants).set({ deleted: true }).where(eq(tenants.id, tenantId));
  log("tenant.deleted", { tenant_id: tenantId });
  await eraseTenant(env, tenantId).catch((error) => logError("tenant.erasure_delayed", error, { tenant_id: tenantId }));
}

/** Erases some of a deleted tenant's sessions, and after the last of them everything else. */
export async function eraseTenant(env: Env, tenantId: string): Promise<void> {
  if (!(await stopEvaluationsOf(env, tenantId))) return;
  const db = database(env);
  const someSessions = db
    .select({ id: sessions.id })
    .from(sessions)
    .where(eq(sessions.tenant_id, tenantId))
    .limit(SESSIONS_AT_A_TIME);
  await eachOf(await someSessions, "session.erasure_delayed", ({ id }) => eraseSession(env, id));
  if (await someSessions.get()) return;
  for (const table of TENANT_TABLES) await db.delete(table).where(eq(table.tenant_id, tenantId));
  await db.delete(tenants).where(eq(tenants.id, tenantId));
}
