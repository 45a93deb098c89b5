import { sql } from "drizzle-orm";
import { index, integer, primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { EvidenceClass } from "../../../engine/domain/evidence.ts";
import type { RunStatus, StopReason } from "../../../engine/domain/outcome.ts";
import type { Verification } from "../../../engine/domain/verification.ts";
import type { Grade } from "../../../engine/grade-run.ts";
import type { Usage } from "../../../engine/runtime/ledger.ts";
import type { StrategyName } from "../../../engine/strategies/registry.ts";
import type { TaskName } from "../../../engine/tasks/index.ts";
import type { JsonObject } from "../../../lib/json.ts";
import type { Setup } from "./programs.ts";
import { tenants } from "./tenants.ts";

export interface Allowance {
  max_calls: number;
  max_tokens: number;
  max_cost_usd?: number | undefined;
}

export interface PinnedArm {
  label: string;
  program: string;
  version: number;
  strategy: StrategyName;
  /** The most that one of its runs can spend. */
  allowance: Allowance;
  /** As the evaluation began. An evaluation from before calibrations has none. */
  setup?: Setup;
}

export interface PinnedGrader {
  /** The provider's id, as the evaluation began. */
  model: string;
  rubric: string | null;
  /** The most that it can spend on one answer. */
  allowance: Allowance;
}

interface Spent {
  calls: number;
  tokens: number;
  cost_usd: number | null;
}

export const evaluations = sqliteTable(
  "evaluations",
  {
    id: text().primaryKey(),
    tenant_id: text()
      .notNull()
      .references(() => tenants.id),
    dataset: text().notNull(),
    dataset_id: text().notNull(),
    split: text().$type<"train" | "val" | "test" | "all">().notNull(),
    task: text().$type<TaskName>().notNull(),
    seed: integer().notNull(),
    item_count: integer().notNull(),
    repeats: integer().notNull(),
    concurrency: integer().notNull(),
    status: text().$type<RunStatus>().notNull(),
    stop_reason: text().$type<StopReason>(),
    error: text({ mode: "json" }).$type<{ code: string; message: string }>(),
    done: integer().notNull(),
    spent: text({ mode: "json" }).$type<Spent>().notNull(),
    budget: text({ mode: "json" }).$type<Partial<Allowance>>().notNull(),
    arms: text({ mode: "json" }).$type<[PinnedArm, ...PinnedArm[]]>().notNull(),
    created_at: text().notNull(),
    finished_at: text(),
    grader: text({ mode: "json" }).$type<PinnedGrader>(),
    retries: integer().notNull().default(0),
  },
  (table) => [
    index("evaluations_by_tenant").on(table.tenant_id, table.id),
    index("evaluations_running").on(table.id).where(sql`status = 'running'`),
  ],
);
export type EvaluationRow = typeof evaluations.$inferSelect;

/** Copies, so that a later change to the dataset changes nothing. A tenant reaches them only through the evaluation. */
export const evaluationItems = sqliteTable(
  "evaluation_items",
  {
    evaluation_id: text()
      .notNull()
      .references(() => evaluations.id, { onDelete: "cascade" }),
    position: integer().notNull(),
    item_id: text().notNull(),
    level: text(),
    problem: text({ mode: "json" }).$type<string | JsonObject>().notNull(),
    expected: text({ mode: "json" }).$type<string | JsonObject | unknown[] | null>().notNull(),
  },
  (table) => [primaryKey({ columns: [table.evaluation_id, table.position] })],
);

/** One row for each item, arm and repeat: the key is what counts a run once. */
export const evaluationResults = sqliteTable(
  "evaluation_results",
  {
    evaluation_id: text()
      .notNull()
      .references(() => evaluations.id, { onDelete: "cascade" }),
    position: integer().notNull(),
    arm: integer().notNull(),
    repeat: integer().notNull(),
    run_id: text(),
    grade: text().$type<Grade>().notNull(),
    verification: text().$type<Verification>().notNull(),
    duration_ms: integer(),
    verifier_accepted: integer().notNull(),
    verifier_rejected: integer().notNull(),
    usage: text({ mode: "json" }).$type<Usage>().notNull(),
    reason: text({ mode: "json" }).$type<string>().notNull(),
    answer: text({ mode: "json" }).$type<string>(),
    /** The class that it counts under in a calibration. */
    evidence: text().$type<EvidenceClass>(),
    /** Null where the grader's model was not asked. */
    grader_spent: text({ mode: "json" }).$type<Spent>(),
  },
  (table) => [primaryKey({ columns: [table.evaluation_id, table.position, table.arm, table.repeat] })],
);
export type ResultRow = typeof evaluationResults.$inferSelect;
