import { sql } from "drizzle-orm";
import { index, integer, primaryKey, real, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { JsonObject } from "../../../lib/json.ts";

/** Null is no limit. */
export type Quotas = Record<"requests_per_minute" | "concurrent_runs" | "daily_tokens", number | null>;
export const NO_QUOTAS: Quotas = { requests_per_minute: null, concurrent_runs: null, daily_tokens: null };

export const tenants = sqliteTable(
  "tenants",
  {
    id: text().primaryKey(),
    name: text().notNull(),
    suspended: integer({ mode: "boolean" }).notNull().default(false),
    /** Set while its data is being erased. */
    deleted: integer({ mode: "boolean" }).notNull().default(false),
    created_at: text().notNull(),
    quotas: text({ mode: "json" }).$type<Quotas>().notNull().default(NO_QUOTAS),
    retention_days: integer(),
    /** The request rate's current window. Its end is in milliseconds since 1970. */
    minute_ends_at: integer().notNull().default(0),
    minute_requests: integer().notNull().default(0),
  },
  (table) => [index("tenants_deleted").on(table.id).where(sql`deleted = 1`)],
);

export const apiKeys = sqliteTable(
  "api_keys",
  {
    tenant_id: text()
      .notNull()
      .references(() => tenants.id),
    id: text().notNull(),
    hash: text().notNull().unique(),
    hint: text().notNull(),
    name: text(),
    scopes: text({ mode: "json" }).$type<("run" | "manage")[]>().notNull(),
    created_at: text().notNull(),
  },
  (table) => [primaryKey({ columns: [table.tenant_id, table.id] })],
);

export const auditEntries = sqliteTable(
  "audit_entries",
  {
    tenant_id: text()
      .notNull()
      .references(() => tenants.id),
    id: text().notNull(),
    actor: text().notNull(),
    action: text().notNull(),
    target: text().notNull(),
    details: text({ mode: "json" }).$type<JsonObject>().notNull(),
    created_at: text().notNull(),
  },
  (table) => [primaryKey({ columns: [table.tenant_id, table.id] })],
);

/** Kept apart from runs, so that deleting a session takes nothing off the bill. */
export const usageDays = sqliteTable(
  "usage_days",
  {
    tenant_id: text()
      .notNull()
      .references(() => tenants.id),
    day: text().notNull(),
    runs: integer().notNull(),
    calls: integer().notNull(),
    input_tokens: integer().notNull(),
    output_tokens: integer().notNull(),
    cost_usd: real(),
  },
  (table) => [primaryKey({ columns: [table.tenant_id, table.day] })],
);

/** What model calls outside any run may still spend of the day's quota. A hold that a crash leaves behind expires. */
export const tokenHolds = sqliteTable(
  "token_holds",
  {
    tenant_id: text()
      .notNull()
      .references(() => tenants.id),
    id: text().notNull(),
    tokens: integer().notNull(),
    expires_at: integer().notNull(),
  },
  (table) => [primaryKey({ columns: [table.tenant_id, table.id] })],
);
