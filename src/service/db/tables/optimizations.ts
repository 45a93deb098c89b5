import { index, integer, primaryKey, real, sqliteTable, text, uniqueIndex } from "drizzle-orm/sqlite-core";
import type { Prices, Reply, Tokens } from "../../../engine/domain/model.ts";
import type { TaskName } from "../../../engine/tasks/index.ts";
import type { JsonObject } from "../../../lib/json.ts";
import { tenants } from "./tenants.ts";

interface Spent {
  calls: number;
  tokens: number;
  cost_usd: number | null;
}

interface ModelTraits {
  name: string;
  id: string;
  context: number;
  prices: Prices | null;
  weak_verifier: boolean;
  thinking_tokens: number;
}

interface Gate {
  version: number;
  live_version: number;
  evaluation_id: string;
  test_uses: number;
}

export const optimizations = sqliteTable(
  "optimizations",
  {
    id: text().primaryKey(),
    tenant_id: text()
      .notNull()
      .references(() => tenants.id),
    /** Of the request that resumes it. Null once it has finished. */
    request_hash: text(),
    program: text().notNull(),
    task: text().$type<TaskName>().notNull(),
    base_version: integer().notNull(),
    dataset: text().notNull(),
    dataset_id: text().notNull(),
    /** Of the `train` and `val` items that it began with. */
    items_hash: text().notNull(),
    seed: integer().notNull(),
    settings: text({ mode: "json" }).$type<JsonObject>().notNull(),
    engine_revision: integer().notNull(),
    models: text({ mode: "json" }).$type<ModelTraits[]>().notNull(),
    max_calls: integer().notNull(),
    max_tokens: integer(),
    max_cost_usd: real(),
    calls: integer().notNull().default(0),
    tokens: integer().notNull().default(0),
    cost_usd: real(),
    status: text().$type<"running" | "stopped" | "finished">().notNull(),
    stop_reason: text(),
    outcome: text().$type<"improved" | "inconclusive" | "no_improvement">(),
    /** Evaluations that it has started on `test`. `gate` is the latest. */
    gates: integer().notNull().default(0),
    gate: text({ mode: "json" }).$type<Gate>(),
    /** What the gate's evaluation is charged until it has ended. */
    gate_holds: text({ mode: "json" }).$type<Spent>(),
    created_at: text().notNull(),
    finished_at: text(),
    /** When its optimizer was last heard from. */
    seen_at: integer().notNull().default(0),
  },
  (table) => [
    index("optimizations_by_tenant").on(table.tenant_id, table.id),
    uniqueIndex("optimizations_unfinished").on(table.tenant_id, table.request_hash),
  ],
);
export type OptimizationRow = typeof optimizations.$inferSelect;

/** A tenant reaches the rows below only through their optimization, and they go when it goes. */
const optimizationId = () =>
  text()
    .notNull()
    .references(() => optimizations.id, { onDelete: "cascade" });

/** Apart from the row that every call reads and writes, because they are long. */
export const optimizationReports = sqliteTable("optimization_reports", {
  optimization_id: optimizationId().primaryKey(),
  report: text({ mode: "json" }).$type<JsonObject>(),
  evidence: text({ mode: "json" }).$type<JsonObject>(),
});

export const optimizationTrials = sqliteTable(
  "optimization_trials",
  {
    optimization_id: optimizationId(),
    id: text().notNull(),
    key: text().notNull(),
    stage: text().notNull(),
    label: text().notNull(),
    patch: text({ mode: "json" }).$type<JsonObject>(),
    instruction: text({ mode: "json" }).$type<string>(),
    scores: text({ mode: "json" }).$type<JsonObject>().notNull(),
    usage: text({ mode: "json" }).$type<Spent>().notNull(),
    created_at: text().notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.optimization_id, table.id] }),
    uniqueIndex("optimization_trials_key").on(table.optimization_id, table.key),
  ],
);

/** A call that is in flight, or was answered. */
export const optimizationCalls = sqliteTable(
  "optimization_calls",
  {
    optimization_id: optimizationId(),
    key: text().notNull(),
    request_hash: text().notNull(),
    attempt_id: text().notNull(),
    /** The attempt renews this while it waits. Past it, the attempt was lost and another may take the key. */
    held_until: integer().notNull(),
    answer: text({ mode: "json" }).$type<{ reply: Reply; tokens: Tokens | null }>(),
  },
  (table) => [primaryKey({ columns: [table.optimization_id, table.key] })],
);
