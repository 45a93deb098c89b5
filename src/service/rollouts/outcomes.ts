import { and, asc, eq, exists, gt, gte, inArray, isNotNull, lte, type SQL, sql } from "drizzle-orm";
import type { BatchItem } from "drizzle-orm/batch";
import { meets } from "../../engine/domain/verification.ts";
import type { Database } from "../db/index.ts";
import { type RolloutRow, rolloutRuns, rolloutUnits } from "../db/tables/rollouts.ts";
import { runs } from "../db/tables/runs.ts";
import type { FinishedRun } from "../sessions/session-object.ts";
import type { Placement } from "./assign.ts";
import type { UnitOutcome } from "./decide.ts";

/** What a run has to finish in, however little is left of its unit's window. */
const LEAST_RUN_MS = 5_000;
const UNITS_AT_A_TIME = 5_000;
/** Feedback under this says that a run was wrong. */
const PASS_MARK = 0.5;

type Statement = BatchItem<"sqlite">;

/** For the batch that inserts the run. A run after its unit's window is served, but not counted. */
export function recordStart(db: Database, placement: Placement, runId: string, isFormal: boolean): Statement[] {
  const { rolloutId: rollout_id, hash, arm, share, at, closesAt: closes_at, sharesCheck } = placement;
  const unit = and(
    eq(rolloutUnits.rollout_id, rollout_id),
    eq(rolloutUnits.hash, hash),
    eq(rolloutUnits.arm, arm),
    gte(rolloutUnits.closes_at, at),
  );
  const dueAt = sql`max(closes_at, ${at + LEAST_RUN_MS})`;
  const checkable = Number(isFormal || sharesCheck);
  return [
    db.insert(rolloutUnits).values({ rollout_id, hash, arm, share, closes_at }).onConflictDoNothing(),
    db
      .insert(rolloutRuns)
      .select(
        sql`select ${runId}, position, ${dueAt}, ${checkable}, null, null, null, null from ${rolloutUnits} where ${unit}`,
      ),
  ];
}

/** For a run that its session refused, and that so never was. */
export function forgetRun(db: Database, runId: string): Statement {
  return db.delete(rolloutRuns).where(eq(rolloutRuns.run_id, runId));
}

/** A run with no answer has failed, unless it rightly found that the problem does not give enough. */
export function recordEnd(db: Database, { id, tenantId, result, finishedAt }: FinishedRun): Statement {
  const { stop_reason, answer, verification, usage } = result;
  const findsTooLittle = stop_reason === "insufficient_information";
  const withExactForm = db
    .select({ id: runs.id })
    .from(runs)
    .where(and(eq(runs.tenant_id, tenantId), eq(runs.id, id), isNotNull(runs.interpreted_as)));
  // A problem that a checker decides as it was asked always gives enough. For any other, only feedback can tell.
  const givesEnough = sql`${rolloutRuns.checkable} and ${exists(withExactForm)}`;
  return db
    .update(rolloutRuns)
    .set({
      failed: findsTooLittle ? givesEnough : answer === null,
      passed: findsTooLittle ? null : meets(verification, "checked"),
      tokens: usage.input_tokens + usage.output_tokens,
    })
    .where(isInTime(id, finishedAt));
}

export function recordScore(db: Database, runId: string, score: number): Statement {
  return db.update(rolloutRuns).set({ score }).where(isInTime(runId, Date.now()));
}

function isInTime(runId: string, time: number): SQL | undefined {
  return and(eq(rolloutRuns.run_id, runId), gte(rolloutRuns.due_at, time));
}

export interface ClosedUnit {
  position: number;
  /** Null where its only run was refused. */
  outcome: UnitOutcome | null;
}

/** The next units to count, up to the first that is still open at `time`. `more` where that one was not reached. */
export async function readClosedUnits(
  db: Database,
  rollout: RolloutRow,
  time: number,
): Promise<{ units: ClosedUnit[]; more: boolean }> {
  const { run_id, due_at, checkable, failed, passed, tokens, score: feedback } = rolloutRuns;
  // A check scores 0 or 1, and feedback can only lower that.
  const score = sql`iif(${checkable}, min(coalesce(${passed}, 0), coalesce(${feedback}, 1)), ${feedback})`;
  const hasFailed = sql`iif(${passed} is null and ${feedback} < ${PASS_MARK}, 1, coalesce(${failed}, 1))`;
  const rows = await db
    .select({
      position: rolloutUnits.position,
      arm: rolloutUnits.arm,
      share: rolloutUnits.share,
      closesAt: sql<number>`max(${rolloutUnits.closes_at}, coalesce(max(iif(${failed} is null, ${due_at}, 0)), 0))`,
      runCount: sql<number>`count(${run_id})`,
      failed: sql<number>`avg(${hasFailed})`,
      scored: sql<number>`avg(${score} is not null)`,
      score: sql<number>`avg(coalesce(${score}, 0))`,
      tokens: sql<number | null>`avg(iif(${hasFailed}, null, ${tokens}))`,
    })
    .from(rolloutUnits)
    .leftJoin(rolloutRuns, eq(rolloutRuns.unit, rolloutUnits.position))
    .where(and(eq(rolloutUnits.rollout_id, rollout.id), gt(rolloutUnits.position, rollout.counted_to)))
    .groupBy(rolloutUnits.position)
    .orderBy(asc(rolloutUnits.position))
    .limit(UNITS_AT_A_TIME);
  const firstOpen = rows.findIndex(({ closesAt }) => closesAt > time);
  const closed = firstOpen < 0 ? rows : rows.slice(0, firstOpen);
  return {
    units: closed.map(({ position, runCount, closesAt, ...outcome }) => ({
      position,
      outcome: runCount > 0 ? outcome : null,
    })),
    more: closed.length === UNITS_AT_A_TIME,
  };
}

/** Erases the runs of the units that `after` has counted and `before` had not. The units stay, so none counts twice. */
export function dropCountedRuns(db: Database, before: RolloutRow, after: RolloutRow, when: SQL): Statement {
  const { position, rollout_id } = rolloutUnits;
  const counted = db
    .select({ position })
    .from(rolloutUnits)
    .where(and(eq(rollout_id, before.id), gt(position, before.counted_to), lte(position, after.counted_to)));
  return db.delete(rolloutRuns).where(and(when, inArray(rolloutRuns.unit, counted)));
}
