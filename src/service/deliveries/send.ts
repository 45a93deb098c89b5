import { and, asc, eq, sql } from "drizzle-orm";
import type { BatchItem } from "drizzle-orm/batch";
import { CONNECTIONS, inWaves } from "../../engine/runtime/waves.ts";
import type { Env } from "../common/env.ts";
import { isoTime } from "../common/ids.ts";
import { log, logError } from "../common/log.ts";
import { database } from "../db/index.ts";
import { tenants } from "../db/tables/tenants.ts";
import { type DeliveryRow, deliveries, type WebhookRow, webhooks } from "../db/tables/webhooks.ts";
import type { Caller } from "../tenants/caller.ts";
import { type Outcome, post, unanswered } from "../webhooks/post.ts";
import { hasStatus, isDelivery } from "../webhooks/queue.ts";
import { switchOff } from "../webhooks/webhooks.ts";
import { dataOf } from "./data.ts";
import { nextTryAt } from "./schedule.ts";

/** In Standard Webhooks, this is how a receiver asks for no more. */
const GONE = 410;

/** Tries one wave of the deliveries that are due. Gives the time at which to look again, or null if none is waiting. */
export async function sendDue(env: Env, webhookId: string): Promise<number | null> {
  const db = database(env);
  const found = await db
    .select({ webhook: webhooks })
    .from(webhooks)
    .innerJoin(tenants, eq(tenants.id, webhooks.tenant_id))
    .where(and(eq(webhooks.id, webhookId), eq(webhooks.enabled, true), eq(tenants.deleted, false)))
    .get();
  if (!found) return null;
  const waiting = await db
    .select()
    .from(deliveries)
    .where(and(eq(deliveries.webhook_id, webhookId), hasStatus("pending")))
    .orderBy(asc(deliveries.next_attempt_at))
    .limit(CONNECTIONS);
  const due = waiting.filter(({ next_attempt_at }) => (next_attempt_at ?? 0) <= Date.now());
  if (due.length === 0) return waiting[0]?.next_attempt_at ?? null;
  const caller: Caller = { env, db, tenantId: found.webhook.tenant_id, actor: "system" };
  await inWaves(due, (delivery) => attempt(caller, found.webhook, delivery));
  return Date.now();
}

/** Nothing is stored before the try, so one that a crash cuts off is simply made again. */
async function attempt(caller: Caller, webhook: WebhookRow, delivery: DeliveryRow): Promise<void> {
  const ids = { tenant_id: webhook.tenant_id, webhook_id: webhook.id, delivery_id: delivery.id };
  const outcome = await dataOf(caller, delivery).then(
    (data) => post(caller.env, webhook, delivery, data),
    (error) => {
      logError("webhook.data_unreadable", error, ids);
      return unanswered("Cairn could not read the event's data.");
    },
  );
  await record(caller, webhook, delivery, outcome);
  log("webhook.attempted", { ...ids, delivered: outcome.error === null, response_status: outcome.response_status });
}

async function record(caller: Caller, webhook: WebhookRow, delivery: DeliveryRow, outcome: Outcome): Promise<void> {
  const { db } = caller;
  const now = Date.now();
  const tried = { ...outcome, attempts: sql`${deliveries.attempts} + 1`, last_attempt_at: isoTime(now) };
  const update = (change: Partial<DeliveryRow>): BatchItem<"sqlite"> =>
    db
      .update(deliveries)
      .set({ ...tried, ...change })
      .where(isDelivery(delivery));
  if (outcome.error === null) {
    await db.batch([
      update({ status: "delivered", next_attempt_at: null }),
      db.update(webhooks).set({ last_delivered_at: tried.last_attempt_at }).where(eq(webhooks.id, webhook.id)),
    ]);
    return;
  }
  const next_attempt_at = nextTryAt(delivery.queued_at, now);
  const reason = reasonToSwitchOff(webhook, delivery, outcome, next_attempt_at === null);
  // A delivery fails only if the fault is its own. Where it is the receiver's, it waits with the others.
  await db.batch(
    reason
      ? [update({}), ...switchOff(caller, webhook.id, reason)]
      : [update({ status: next_attempt_at === null ? "failed" : "pending", next_attempt_at })],
  );
}

function reasonToSwitchOff(
  { last_delivered_at }: WebhookRow,
  { queued_at }: DeliveryRow,
  { response_status, error }: Outcome,
  wasLastTry: boolean,
): string | null {
  if (response_status === GONE) return `The receiver answered ${GONE}, which asks for no more deliveries.`;
  const othersArrived = last_delivered_at !== null && Date.parse(last_delivered_at) > queued_at;
  return wasLastTry && !othersArrived ? `Nothing could be delivered for a day. ${error}` : null;
}
