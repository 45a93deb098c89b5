import { asc, eq, inArray, sql } from "drizzle-orm";
import type { Env } from "../common/env.ts";
import { type Database, database } from "../db/index.ts";
import { rollouts, rolloutUnits } from "../db/tables/rollouts.ts";
import { analyzeRollout } from "../rollouts/analyze.ts";
import { eachOf } from "./each-of.ts";

/** Each costs three of an invocation's 1,000 queries, and a few more as it ends. */
const ROLLOUTS_AT_A_TIME = 50;
const UNITS_ERASED_AT_A_TIME = 5_000;

/** Takes those that have waited longest. They go to the back of the queue first, so one that fails starves no other. */
export async function tendRollouts(env: Env): Promise<void> {
  const db = database(env);
  const longestWaiting = db
    .select({ id: rollouts.id })
    .from(rollouts)
    .where(sql`${rollouts.holds_units} = 1`)
    .orderBy(asc(rollouts.visited_at))
    .limit(ROLLOUTS_AT_A_TIME);
  const due = await db
    .update(rollouts)
    .set({ visited_at: Date.now() })
    .where(inArray(rollouts.id, longestWaiting))
    .returning();
  await eachOf(due, "rollout.upkeep_failed", (rollout) =>
    rollout.finished_at === null
      ? analyzeRollout({ env, db, tenantId: rollout.tenant_id, actor: "system" }, rollout)
      : eraseUnits(db, rollout.id),
  );
}

async function eraseUnits(db: Database, id: string): Promise<void> {
  const some = db
    .select({ position: rolloutUnits.position })
    .from(rolloutUnits)
    .where(eq(rolloutUnits.rollout_id, id))
    .limit(UNITS_ERASED_AT_A_TIME);
  const { meta } = await db.delete(rolloutUnits).where(inArray(rolloutUnits.position, some));
  if (meta.changes === 0) await db.update(rollouts).set({ holds_units: false }).where(eq(rollouts.id, id));
}
