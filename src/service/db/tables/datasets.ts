import { index, integer, primaryKey, sqliteTable, text, uniqueIndex } from "drizzle-orm/sqlite-core";
import type { TaskName } from "../../../engine/tasks/index.ts";
import type { JsonObject } from "../../../lib/json.ts";
import { tenants } from "./tenants.ts";

type Split = "train" | "val" | "test";

export const datasets = sqliteTable(
  "datasets",
  {
    id: text().primaryKey(),
    tenant_id: text()
      .notNull()
      .references(() => tenants.id),
    name: text().notNull(),
    task: text().$type<TaskName>().notNull(),
    shares: text({ mode: "json" }).$type<Record<Split, number>>().notNull(),
    /** Items in each split, counted in the batch that changes them. A split with none is left out. */
    counts: text({ mode: "json" }).$type<Partial<Record<Split, number>>>().notNull(),
    created_at: text().notNull(),
    accepts_feedback: integer({ mode: "boolean" }).notNull().default(true),
    /** How its first file was read. */
    reading: text({ mode: "json" }).$type<JsonObject>(),
  },
  (table) => [uniqueIndex("datasets_name").on(table.tenant_id, table.name)],
);

/** A tenant reaches these only through its dataset, and they go when it goes. */
export const datasetItems = sqliteTable(
  "dataset_items",
  {
    dataset_id: text()
      .notNull()
      .references(() => datasets.id, { onDelete: "cascade" }),
    id: text().notNull(),
    split: text().$type<Split>().notNull(),
    /** A hash that is equal for items that belong in one split. */
    family: text().notNull(),
    /** Characters in the item as JSON. */
    size: integer().notNull(),
    problem: text({ mode: "json" }).$type<string | JsonObject>().notNull(),
    expected: text({ mode: "json" }).$type<string | JsonObject | unknown[] | null>().notNull(),
    metadata: text({ mode: "json" }).$type<JsonObject>().notNull(),
    /** The import that added it. The item is hidden for as long as that import has a staged part. */
    import_id: text(),
    /** The id of a key. */
    added_by: text(),
    edited_at: text(),
  },
  (table) => [
    primaryKey({ columns: [table.dataset_id, table.id] }),
    index("dataset_items_split").on(table.dataset_id, table.split, table.id),
    index("dataset_items_family").on(table.dataset_id, table.family),
  ],
);

/** Items on their way in, in parts. A part is deleted as its items are moved to their dataset. */
export const stagedItems = sqliteTable(
  "staged_items",
  {
    import_id: text().notNull(),
    part: integer().notNull(),
    tenant_id: text()
      .notNull()
      .references(() => tenants.id),
    items: text().notNull(),
    dataset_id: text(),
  },
  (table) => [primaryKey({ columns: [table.import_id, table.part] })],
);
