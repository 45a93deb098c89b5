import { sql } from "drizzle-orm";
import { integer, primaryKey, sqliteTable, text, uniqueIndex } from "drizzle-orm/sqlite-core";
import type { EvidenceClass } from "../../../engine/domain/evidence.ts";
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

/** What a version's answers depend on, beside the version itself. */
export interface Setup {
  models: string[];
  engine_revision: number;
}

export interface ClassCount {
  class: EvidenceClass;
  items: number;
  correct: number;
  /** The items that nothing but `max_risk` would send to review, and how many of those were wrong. */
  passed: number;
  wrong: number;
}

/** Only counts are stored, so a calibration outlives its evaluation and serves any `max_risk`. */
export interface Measurement extends Setup {
  evaluation_id: string;
  dataset: string;
  classes: ClassCount[];
  left_out: { tuned_on: number; duplicates: number; errors: number };
  warnings: string[];
}

export interface StoredCalibration extends Measurement {
  max_risk: number | null;
  created_at: string;
}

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
    /** In this row, so that a run reads it with no further query. */
    calibration: text({ mode: "json" }).$type<StoredCalibration>(),
  },
  (table) => [
    primaryKey({ columns: [table.tenant_id, table.program, table.version] }),
    uniqueIndex("versions_by_optimization").on(sql`(provenance ->> 'optimization_id')`),
  ],
);
