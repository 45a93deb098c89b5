import { and, desc, eq, getTableColumns, lt } from "drizzle-orm";
import { notFound, ServiceError } from "../common/errors.ts";
import { isoTime, newId } from "../common/ids.ts";
import { type Page, pageOf } from "../common/page.ts";
import { TEST_EVENT } from "../common/webhook-events.ts";
import { violates } from "../db/index.ts";
import { type DeliveryRow, deliveries, type WebhookRow } from "../db/tables/webhooks.ts";
import type { Caller } from "../tenants/caller.ts";
import { post } from "./post.ts";
import { hasStatus, isDelivery, wakeSender } from "./queue.ts";
import { type Delivery, type DeliveryFilter, deliverySchema } from "./schemas.ts";
import { presentWebhook } from "./webhooks.ts";

const { data: _, ...WITHOUT_DATA } = getTableColumns(deliveries);

function presentDelivery(row: Omit<DeliveryRow, "data">, { enabled }: WebhookRow): Delivery {
  return deliverySchema.parse({
    ...row,
    subject_id: row.run_id ?? row.evaluation_id ?? row.rollout_id ?? row.webhook_id,
    next_attempt_at: enabled && row.next_attempt_at !== null ? isoTime(row.next_attempt_at) : null,
  });
}

export async function listDeliveries(
  { db }: Caller,
  webhook: WebhookRow,
  filter: DeliveryFilter,
): Promise<Page<Delivery>> {
  const { status, cursor, limit } = filter;
  const rows = await db
    .select(WITHOUT_DATA)
    .from(deliveries)
    .where(
      and(
        eq(deliveries.webhook_id, webhook.id),
        status && hasStatus(status),
        cursor ? lt(deliveries.id, cursor) : undefined,
      ),
    )
    .orderBy(desc(deliveries.id))
    .limit(limit + 1);
  return pageOf(
    rows.map((row) => presentDelivery(row, webhook)),
    filter,
    ({ id }) => id,
  );
}

/** One try, which the caller waits for. It works while the webhook is off, and never switches it on or off. */
export async function sendTest({ env, db, tenantId }: Caller, webhook: WebhookRow): Promise<Delivery> {
  const now = Date.now();
  const message = { id: newId("msg"), type: TEST_EVENT, created_at: isoTime(now) } as const;
  const data = presentWebhook(webhook);
  const outcome = await post(env, webhook, message, data);
  const row: DeliveryRow = {
    ...{ ...message, ...outcome, data, webhook_id: webhook.id, tenant_id: tenantId },
    ...{ run_id: null, evaluation_id: null, rollout_id: null, status: outcome.error ? "failed" : "delivered" },
    ...{ queued_at: now, next_attempt_at: null, attempts: 1, last_attempt_at: message.created_at },
  };
  await db
    .insert(deliveries)
    .values(row)
    .catch((error: unknown) => {
      throw violates(error, "FOREIGN KEY") ? notFound("webhook") : error;
    });
  return presentDelivery(row, webhook);
}

/** Queues it again under its own id, for another day of tries, whatever came of it before. */
export async function retryDelivery({ env, db }: Caller, webhook: WebhookRow, id: string): Promise<Delivery> {
  if (!webhook.enabled) throw new ServiceError("webhook_disabled", "The webhook is off. Switch it on first.");
  const now = Date.now();
  const [row] = await db
    .update(deliveries)
    .set({ status: "pending", queued_at: now, next_attempt_at: now })
    .where(isDelivery({ webhook_id: webhook.id, id }))
    .returning(WITHOUT_DATA);
  if (!row) throw notFound("delivery");
  await wakeSender(env, webhook.id);
  return presentDelivery(row, webhook);
}
