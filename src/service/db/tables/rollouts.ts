import { sql } from "drizzle-orm";
import { index, integer, real, sqliteTable, text, uniqueIndex } from "drizzle-orm/sqlite-core";
import type { BettingTest } from "../../../stats/betting.ts";
import { tenants } from "./tenants.ts";

export const ROLLOUT_STATUSES = ["active", "paused", "promoted", "rolled_back", "inconclusive"] as const;
export const ARMS = ["live", "canary"] as const;
export type Arm = (typeof ARMS)[number];
export const GUARDS = ["failures", "bad_score", "no_good_score", "tokens"] as const;
export type Guard = (typeof GUARDS)[number];

/** Sums over an arm's units, each of which adds the mean over its runs. */
export interface Totals {
  units: number;
  failed: number;
  scored: number;
  score: number;
  /** The units with a run that did not fail, which are those that add to `tokens`. */
  metered: number;
  tokens: number;
}

/** All that is kept of the outcomes counted so far. */
export interface Analysis {
  stage: number;
  canaryUnitsInStage: number;
  failuresInARow: number;
  arms: Record<Arm, Totals>;
  tests: Record<Guard, BettingTest>;
}

export interface HistoryPoint {
  at: string;
  share: number;
  units: Record<Arm, number>;
  worse: Record<Guard, number>;
  within_margin: Record<Guard, number>;
}

export const rollouts = sqliteTable(
  "rollouts",
  {
    id: text().primaryKey(),
    tenant_id: text()
      .notNull()
      .references(() => tenants.id),
    program: text().notNull(),
    version: integer().notNull(),
    baseline_version: integer().notNull(),
    status: text().$type<(typeof ROLLOUT_STATUSES)[number]>().notNull(),
    share: real().notNull(),
    unit: text().$type<"session" | "user">().notNull(),
    salt: text().notNull(),
    /** Both versions have the same own check, so that passing it means the same in each arm. */
    shares_check: integer({ mode: "boolean" }).notNull(),
    margin: real().notNull(),
    max_token_ratio: real().notNull(),
    window_seconds: integer().notNull(),
    /** New with each change, which is made only if this is still what it read. */
    revision: text().notNull(),
    /** The position of the last unit that was counted. */
    counted_to: integer().notNull(),
    /** Cleared once it has ended and its units are erased. */
    holds_units: integer({ mode: "boolean" }).notNull(),
    /** When the cron trigger last took it up. */
    visited_at: integer().notNull(),
    created_at: text().notNull(),
    deadline_at: text().notNull(),
    finished_at: text(),
    shares: text({ mode: "json" }).$type<number[]>().notNull(),
    analysis: text({ mode: "json" }).$type<Analysis>().notNull(),
    history: text({ mode: "json" }).$type<HistoryPoint[]>().notNull(),
  },
  (table) => [
    index("rollouts_by_tenant").on(table.tenant_id, table.id),
    uniqueIndex("rollouts_open").on(table.tenant_id, table.program).where(sql`finished_at is null`),
    index("rollouts_holding_units").on(table.visited_at).where(sql`holds_units = 1`),
  ],
);
export type RolloutRow = typeof rollouts.$inferSelect;

export const rolloutDecisions = sqliteTable(
  "rollout_decisions",
  {
    position: integer().primaryKey(),
    rollout_id: text()
      .notNull()
      .references(() => rollouts.id, { onDelete: "cascade" }),
    decision: text({ mode: "json" }).notNull(),
  },
  (table) => [index("rollout_decisions_in_order").on(table.rollout_id, table.position)],
);

/** Written when a unit's first run starts. Positions only grow, so none appears behind those already counted. */
export const rolloutUnits = sqliteTable(
  "rollout_units",
  {
    position: integer().primaryKey({ autoIncrement: true }),
    rollout_id: text()
      .notNull()
      .references(() => rollouts.id, { onDelete: "cascade" }),
    /** The salted hash of a session's or a user's id. */
    hash: text().notNull(),
    arm: text().$type<Arm>().notNull(),
    share: real().notNull(),
    closes_at: integer().notNull(),
  },
  (table) => [
    uniqueIndex("rollout_units_by_hash").on(table.rollout_id, table.hash),
    index("rollout_units_in_order").on(table.rollout_id, table.position),
  ],
);

/** How a run in its unit's window went, until the unit is counted. Kept apart, so that deleting a session leaves it. */
export const rolloutRuns = sqliteTable(
  "rollout_runs",
  {
    run_id: text().primaryKey(),
    unit: integer()
      .notNull()
      .references(() => rolloutUnits.position, { onDelete: "cascade" }),
    /** An ending or a score that comes later is not recorded. */
    due_at: integer().notNull(),
    /** A check rules on its problem, whichever arm answers. */
    checkable: integer({ mode: "boolean" }).notNull(),
    /** Null until it ends. */
    failed: integer({ mode: "boolean" }),
    /** Also null where it found that the problem does not give enough. */
    passed: integer({ mode: "boolean" }),
    tokens: integer(),
    score: real(),
  },
  (table) => [index("rollout_runs_by_unit").on(table.unit)],
);
