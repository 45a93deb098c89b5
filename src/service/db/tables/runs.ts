import { sql } from "drizzle-orm";
import { index, integer, primaryKey, real, sqliteTable, text, uniqueIndex } from "drizzle-orm/sqlite-core";
import type { RunStatus } from "../../../engine/domain/outcome.ts";
import type { Verification } from "../../../engine/domain/verification.ts";
import type { RunResult } from "../../../engine/result.ts";
import type { StrategyName } from "../../../engine/strategies/registry.ts";
import type { JsonObject } from "../../../lib/json.ts";
import type { Arm } from "./rollouts.ts";
import { tenants } from "./tenants.ts";

/** The index of Durable Objects, which their binding cannot list. */
export const sessions = sqliteTable(
  "sessions",
  {
    id: text().primaryKey(),
    tenant_id: text()
      .notNull()
      .references(() => tenants.id),
    /** Set until the object is known to be erased. */
    deleted: integer({ mode: "boolean" }).notNull().default(false),
    created_at: text().notNull(),
  },
  (table) => [
    index("sessions_by_tenant").on(table.tenant_id, table.id),
    index("sessions_deleted").on(table.id).where(sql`deleted = 1`),
  ],
);

interface FeedbackDetails {
  expected: string | JsonObject | unknown[] | null;
  comment: string | null;
  reviewer: string | null;
  dataset: string | null;
  item_id: string | null;
}

// Each index costs a written row, so most are partial. Long columns come last, where a scan need not read them.
export const runs = sqliteTable(
  "runs",
  {
    tenant_id: text().notNull(),
    id: text().notNull(),
    session_id: text()
      .notNull()
      .references(() => sessions.id),
    program: text().notNull(),
    version: integer().notNull(),
    strategy: text().$type<StrategyName>().notNull(),
    user: text(),
    status: text().$type<RunStatus>().notNull(),
    verification: text().$type<Verification>().notNull(),
    needs_review: integer({ mode: "boolean" }).notNull(),
    idempotency_key: text(),
    request_hash: text(),
    created_at: text().notNull(),
    engine_revision: integer().notNull(),
    finished_at: text(),
    metadata: text({ mode: "json" }).$type<JsonObject>().notNull(),
    interpreted_as: text({ mode: "json" }).$type<JsonObject>(),
    problem: text({ mode: "json" }).$type<string | JsonObject>().notNull(),
    result: text({ mode: "json" }).$type<Omit<RunResult, "steps">>(),
    feedback_score: real(),
    feedback_at: text(),
    feedback_details: text({ mode: "json" }).$type<FeedbackDetails>(),
    /** Set where an evaluation started the run, which is then no part of the tenant's traffic. */
    evaluation_id: text(),
    /** What it holds of the day's quota while it is running. Older rows have 0. */
    max_tokens: integer().notNull().default(0),
    context: text({ mode: "json" }).$type<string>(),
    rollout: text({ mode: "json" }).$type<{ id: string; arm: Arm }>(),
    /** The automatic retries that were given this run, and when the last one came. */
    retries: text({ mode: "json" }).$type<{ count: number; at: number }>(),
    instructions: text({ mode: "json" }).$type<string>(),
    /** The part of `instructions` that goes on to the next turn of a conversation. */
    system_messages: text({ mode: "json" }).$type<string[]>(),
  },
  (table) => [
    primaryKey({ columns: [table.tenant_id, table.id] }),
    index("runs_by_session").on(table.session_id, table.tenant_id, table.id),
    index("runs_by_program").on(table.tenant_id, table.program, table.id),
    // A run enters it once, as it ends. runs/list.ts reads it for any of these columns, or none.
    index("runs_by_outcome")
      .on(table.tenant_id, table.program, table.version, table.status, table.verification, table.needs_review, table.id)
      .where(sql`evaluation_id is null and status != 'running'`),
    index("runs_by_user").on(table.tenant_id, table.user, table.id).where(sql`user is not null`),
    index("runs_running").on(table.tenant_id, table.id).where(sql`status = 'running'`),
    index("runs_by_evaluation")
      .on(table.tenant_id, table.evaluation_id, table.id)
      .where(sql`evaluation_id is not null`),
    // No query reads these two. They stay because migrations only add.
    index("runs_needing_review").on(table.tenant_id, table.id).where(sql`needs_review = 1`),
    index("runs_scored")
      .on(table.tenant_id, table.program, table.id, table.feedback_score, table.feedback_at)
      .where(sql`feedback_score is not null`),
    uniqueIndex("runs_by_idempotency_key")
      .on(table.tenant_id, table.idempotency_key)
      .where(sql`idempotency_key is not null`),
  ],
);
export type RunRow = typeof runs.$inferSelect;
