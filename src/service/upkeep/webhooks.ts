import { and, eq, exists, lte, sql } from "drizzle-orm";
import type { Env } from "../common/env.ts";
import { DAY_MS } from "../common/ids.ts";
import { database } from "../db/index.ts";
import { tenants } from "../db/tables/tenants.ts";
import { deliveries, webhooks } from "../db/tables/webhooks.ts";
import { hasStatus, wakeSender } from "../webhooks/queue.ts";
import { eachOf } from "./each-of.ts";

const SENDERS_AT_A_TIME = 50;
const DELIVERIES_AT_A_TIME = 5_000;
const KEPT_DAYS = 30;

/** For a delivery whose sender never heard of it, or whose alarm the platform gave up on. */
export async function reviveSenders(env: Env): Promise<void> {
  const db = database(env);
  const due = db
    .select({ id: deliveries.id })
    .from(deliveries)
    .where(
      and(eq(deliveries.webhook_id, webhooks.id), hasStatus("pending"), lte(deliveries.next_attempt_at, Date.now())),
    );
  const behind = await db
    .select({ id: webhooks.id })
    .from(webhooks)
    .where(and(eq(webhooks.enabled, true), exists(due)))
    .orderBy(sql`random()`)
    .limit(SENDERS_AT_A_TIME);
  await eachOf(behind, "webhook.revival_failed", ({ id }) => wakeSender(env, id));
}

/** Deletes old deliveries, sooner if their tenant's retention is shorter. Those of a run also go with the run. */
export async function expireDeliveries(env: Env): Promise<void> {
  const cutoff = sql`${Date.now()} - min(coalesce(t.retention_days, ${KEPT_DAYS}), ${KEPT_DAYS}) * ${DAY_MS}`;
  // Ids sort by time, so the index passes over younger deliveries. Cross joins keep the webhooks outermost.
  const expired = sql`select d.rowid from ${webhooks} w cross join ${tenants} t cross join ${deliveries} d
    where t.id = w.tenant_id and d.webhook_id = w.id and d.id < printf('msg_%012x', ${cutoff})
    limit ${DELIVERIES_AT_A_TIME}`;
  await database(env).delete(deliveries).where(sql`rowid in (${expired})`);
}
