import { and, desc, eq, gte, isNotNull, isNull, lt, or, sql } from "drizzle-orm";
import type { Task } from "../../engine/domain/task.ts";
import { TASKS } from "../../engine/tasks/index.ts";
import { DAY_MS, idBoundAt } from "../common/ids.ts";
import { type RolloutRow, rolloutUnits } from "../db/tables/rollouts.ts";
import { runs } from "../db/tables/runs.ts";
import { getProgram } from "../programs/programs.ts";
import type { Caller } from "../tenants/caller.ts";
import { scoredShare } from "./decide.ts";
import { type Traffic, UNITS_TO_GO_BY } from "./forecast.ts";

const LEAST_SPAN_MS = 60_000;
const SAMPLE = 1_000;
/** Fewer than this are someone trying things out, and are taken as the whole day's traffic. */
const LEAST_FOR_A_RATE = 30;

/** Today's traffic: the rollout's own once it has counted enough, and until then the program's runs. */
export function measureTraffic(caller: Caller, rollout: RolloutRow, now: number): Promise<Traffic> {
  return (rollout.analysis.tests.failures.count < UNITS_TO_GO_BY ? fromRuns : fromUnits)(caller, rollout, now);
}

async function fromUnits({ db }: Caller, rollout: RolloutRow, now: number): Promise<Traffic> {
  const latest = await db
    .select({ closesAt: rolloutUnits.closes_at })
    .from(rolloutUnits)
    .where(eq(rolloutUnits.rollout_id, rollout.id))
    .orderBy(desc(rolloutUnits.position))
    .limit(SAMPLE);
  const times = latest
    .map(({ closesAt }) => closesAt - rollout.window_seconds * 1000)
    .filter((at) => at > now - DAY_MS);
  const seconds = secondsCovered(times, rollout.created_at, now);
  return { unitsPerSecond: times.length / seconds, scored: scoredShare(rollout.analysis) };
}

async function fromRuns(caller: Caller, rollout: RolloutRow, now: number): Promise<Traffic> {
  const program = await getProgram(caller, rollout.program);
  const latest = await caller.db
    .select({
      at: runs.created_at,
      session: runs.session_id,
      user: runs.user,
      scored: sql<number>`${runs.interpreted_as} is not null or ${runs.feedback_score} is not null`,
    })
    .from(runs)
    .where(
      and(
        eq(runs.tenant_id, caller.tenantId),
        eq(runs.program, program.name),
        gte(runs.id, idBoundAt("run", now - DAY_MS)),
        isNull(runs.evaluation_id),
        // A run that the rollout has not placed named its version, and gives it nothing.
        or(lt(runs.id, idBoundAt("run", Date.parse(rollout.created_at))), isNotNull(runs.rollout)),
      ),
    )
    .orderBy(desc(runs.id))
    .limit(SAMPLE);
  const units = new Set(latest.map(({ session, user }) => (rollout.unit === "user" && user) || session));
  const times = latest.map(({ at }) => Date.parse(at));
  const task: Task = TASKS[program.task];
  // With no runs to go by, only a task that reads formal problems can be expected to score any.
  const expected = Number(task.interpret !== undefined);
  const seen = latest.length === 0 ? expected : latest.filter((run) => run.scored).length / latest.length;
  const scored = rollout.shares_check ? 1 : seen;
  return { unitsPerSecond: units.size / secondsCovered(times, program.created_at, now), scored };
}

function secondsCovered(times: number[], since: string, now: number): number {
  if (times.length < LEAST_FOR_A_RATE) return DAY_MS / 1000;
  const start = times.length === SAMPLE ? Math.min(...times) : Math.max(Date.parse(since), now - DAY_MS);
  return Math.max(now - start, LEAST_SPAN_MS) / 1000;
}
