import { sql } from "drizzle-orm";
import { integer, primaryKey, sqliteTable, text, uniqueIndex } from "drizzle-orm/sqlite-core";
import type { TaskName } from "../../../engine/tasks/index.ts";
import type { JsonObject } from "../../../lib/json.ts";
import { tenants } from "./tenants.ts";

export const programs = sqliteTable(
  "programs",
  {
    tenant_id: text()
      .notNull()
      .references(() => tenants.id),
    name: text().notNull(),
    task: text().$type<TaskName>().notNull(),
    live_version: integer().notNull(),
    created_at: text().notNull(),
  },
  (table) => [primaryKey({ columns: [table.tenant_id, table.name] })],
);

export const versions = sqliteTable(
  "versions",
  {
    tenant_id: text()
      .notNull()
      .references(() => tenants.id),
    program: text().notNull(),
    version: integer().notNull(),
    parent: integer(),
    note: text(),
    provenance: text({ mode: "json" }).$type<JsonObject & { source: string }>().notNull(),
    created_at: text().notNull(),
    config: text({ mode: "json" }).notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.tenant_id, table.program, table.version] }),
    uniqueIndex("versions_by_optimization").on(sql`(provenance ->> 'optimization_id')`),
  ],
);
