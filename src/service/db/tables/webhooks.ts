import { sql } from "drizzle-orm";
import { foreignKey, index, integer, primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { DeliveryStatus, DeliveryType, EventType } from "../../common/webhook-events.ts";
import { evaluations } from "./evaluations.ts";
import { runs } from "./runs.ts";
import { tenants } from "./tenants.ts";

export const webhooks = sqliteTable(
  "webhooks",
  {
    id: text().primaryKey(),
    tenant_id: text()
      .notNull()
      .references(() => tenants.id),
    url: text().notNull(),
    events: text({ mode: "json" }).$type<EventType[]>().notNull(),
    /** Unlike a key it cannot be hashed, because it signs. */
    secret: text().notNull(),
    enabled: integer({ mode: "boolean" }).notNull(),
    disabled_reason: text(),
    last_delivered_at: text(),
    created_at: text().notNull(),
  },
  (table) => [index("webhooks_by_tenant").on(table.tenant_id, table.id)],
);
export type WebhookRow = typeof webhooks.$inferSelect;

/** One event for one webhook: first its place in the queue, and then its record. It goes with what it is about. */
export const deliveries = sqliteTable(
  "webhook_deliveries",
  {
    webhook_id: text()
      .notNull()
      .references(() => webhooks.id, { onDelete: "cascade" }),
    id: text().notNull(),
    tenant_id: text().notNull(),
    type: text().$type<DeliveryType>().notNull(),
    run_id: text(),
    evaluation_id: text().references(() => evaluations.id, { onDelete: "cascade" }),
    rollout_id: text(),
    created_at: text().notNull(),
    status: text().$type<DeliveryStatus>().notNull(),
    /** When its day of tries began. A retry by hand begins another. */
    queued_at: integer().notNull(),
    next_attempt_at: integer(),
    attempts: integer().notNull(),
    last_attempt_at: text(),
    response_status: integer(),
    error: text(),
    /** A copy of an object that can still change. A run is never copied. */
    data: text({ mode: "json" }).$type<object>(),
  },
  (table) => [
    primaryKey({ columns: [table.webhook_id, table.id] }),
    foreignKey({ columns: [table.tenant_id, table.run_id], foreignColumns: [runs.tenant_id, runs.id] }).onDelete(
      "cascade",
    ),
    index("deliveries_pending").on(table.webhook_id, table.next_attempt_at).where(sql`status = 'pending'`),
    index("deliveries_failed").on(table.webhook_id, table.id).where(sql`status = 'failed'`),
    // A cascade would read the whole table without these.
    index("deliveries_by_run").on(table.tenant_id, table.run_id),
    index("deliveries_by_evaluation").on(table.evaluation_id).where(sql`evaluation_id is not null`),
  ],
);
export type DeliveryRow = typeof deliveries.$inferSelect;
