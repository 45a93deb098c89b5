import { and, eq, type SQL, sql } from "drizzle-orm";
import type { RunnableQuery } from "drizzle-orm/runnable-query";
import { inWaves } from "../../engine/runtime/waves.ts";
import type { Env } from "../common/env.ts";
import { isoTime, newId } from "../common/ids.ts";
import { logError } from "../common/log.ts";
import type { DeliveryStatus, EventType } from "../common/webhook-events.ts";
import { type Database, database } from "../db/index.ts";
import { type DeliveryRow, deliveries, webhooks } from "../db/tables/webhooks.ts";

export type DeliveryKey = Pick<DeliveryRow, "webhook_id" | "id">;
type Subject = { tenant_id: string } & Partial<Record<"run_id" | "evaluation_id" | "rollout_id", string>>;

/** The Durable Object that sends one webhook's deliveries. */
export interface Sender {
  wake(webhookId: string): Promise<void>;
}

export function isDelivery({ webhook_id, id }: DeliveryKey): SQL | undefined {
  return and(eq(deliveries.webhook_id, webhook_id), eq(deliveries.id, id));
}

// SQLite uses a partial index only where the condition is spelt out, not bound.
export function hasStatus(status: DeliveryStatus): SQL {
  return sql`${deliveries.status} = ${status}`.inlineParams();
}

/**
 * A statement for the batch that makes the change, so that neither is stored without the other. `events` gives the
 * condition under which each happens. It writes nothing unless a webhook listens. Pass its result to `dispatch`.
 */
export function queueEvents(
  db: Database,
  { tenant_id, run_id, evaluation_id, rollout_id }: Subject,
  events: Partial<Record<EventType, SQL>>,
): RunnableQuery<DeliveryKey[], "sqlite"> {
  const now = Date.now();
  const happened = Object.entries(events).map(
    ([type, when]) => sql`select ${newId("msg")} as id, ${type} as type where ${when}`,
  );
  return db
    .insert(deliveries)
    .select(
      sql`select w.id, e.id, w.tenant_id, e.type, ${run_id ?? null}, ${evaluation_id ?? null}, ${rollout_id ?? null},
          ${isoTime(now)}, 'pending', ${now}, ${now}, 0, null, null, null, null
        from ${webhooks} w cross join (${sql.join(happened, sql` union all `)}) e
        where w.tenant_id = ${tenant_id} and w.enabled and e.type in (select value from json_each(w.events))`,
    )
    .returning({ webhook_id: deliveries.webhook_id, id: deliveries.id });
}

/**
 * Has queued deliveries sent, without waiting for any receiver. `read` gives the object, if it can still change. This
 * never throws: the change is stored by now, and the cron trigger wakes a sender that cannot be reached.
 */
export async function dispatch(env: Env, queued: DeliveryKey[], read?: () => Promise<object>): Promise<void> {
  if (queued.length === 0) return;
  try {
    const data = await read?.();
    if (data) await inWaves(queued, (key) => keepData(database(env), key, data));
  } catch (error) {
    logError("webhook.copy_delayed", error);
  }
  await inWaves([...new Set(queued.map(({ webhook_id }) => webhook_id))], (id) => wakeSender(env, id));
}

/** Stores the copy unless the delivery has one, and gives the one that stands, so that every try has the same body. */
export async function keepData(db: Database, key: DeliveryKey, data: object): Promise<object> {
  const [kept] = await db
    .update(deliveries)
    .set({ data: sql`coalesce(${deliveries.data}, ${JSON.stringify(data)})` })
    .where(isDelivery(key))
    .returning({ data: deliveries.data });
  return kept?.data ?? data;
}

export async function wakeSender(env: Env, webhookId: string): Promise<void> {
  await (env.WEBHOOK_SENDERS.getByName(webhookId) as unknown as Sender)
    .wake(webhookId)
    .catch((error) => logError("webhook.wake_delayed", error, { webhook_id: webhookId }));
}
