import { and, eq, exists, type SQL, sql } from "drizzle-orm";
import type { BatchItem } from "drizzle-orm/batch";
import { isoTime, newId } from "../common/ids.ts";
import { programs } from "../db/tables/programs.ts";
import { type Guard, type RolloutRow, rolloutDecisions, rollouts } from "../db/tables/rollouts.ts";
import { isProgram } from "../programs/programs.ts";
import { audit } from "../tenants/audit.ts";
import type { Caller } from "../tenants/caller.ts";
import { dispatch, queueEvents } from "../webhooks/queue.ts";
import { nextStage } from "./decide.ts";
import { extendHistory, presentEvidence } from "./evidence.ts";
import { dropCountedRuns } from "./outcomes.ts";
import { readRollout } from "./read.ts";
import type { Decision } from "./schemas.ts";

export interface Ruling {
  action: Decision["action"];
  reason: string;
  guard?: Guard;
}

interface Change {
  /** The live version that the change was decided under. */
  liveVersion: number;
  counted?: Pick<RolloutRow, "analysis" | "counted_to">;
  ruling: Ruling | null;
}

/**
 * The one way to change a rollout. It is one transaction, which does nothing and gives null unless both the rollout and
 * the live version are still as they were read. So no outcome counts twice, and a race has one winner.
 */
export async function changeRollout(caller: Caller, read: RolloutRow, change: Change): Promise<RolloutRow | null> {
  const { db } = caller;
  const { liveVersion, counted, ruling } = change;
  const at = isoTime();
  const current = { ...read, ...counted, revision: newId("rev") };
  const next = { ...current, ...(ruling && effectOf(ruling, current, at)) };
  next.history = extendHistory(next, at);

  const { status, share, revision, counted_to, finished_at, analysis, history } = next;
  const program = isProgram(caller, read.program);
  const stillLive = exists(
    db
      .select()
      .from(programs)
      .where(and(program, eq(programs.live_version, liveVersion))),
  );
  const isAt = (wanted: string): SQL | undefined => and(eq(rollouts.id, read.id), eq(rollouts.revision, wanted));
  const won = exists(db.select({ id: rollouts.id }).from(rollouts).where(isAt(revision)));
  const live_version = status === "promoted" ? read.version : read.baseline_version;
  const movesLive = status === "promoted" || read.status === "promoted";
  const events = { "rollout.decided": finished_at !== null && status !== read.status ? won : sql`false` };
  const [changed, queued] = await db.batch([
    db
      .update(rollouts)
      .set({ status, share, revision, counted_to, finished_at, analysis, history })
      .where(and(isAt(read.revision), stillLive))
      .returning({ id: rollouts.id }),
    queueEvents(db, { tenant_id: read.tenant_id, rollout_id: read.id }, events),
    dropCountedRuns(db, read, next, won),
    ...(ruling ? recordDecision(caller, next, ruling, won) : []),
    ...(movesLive ? [db.update(programs).set({ live_version }).where(and(program, won))] : []),
  ]);
  await dispatch(caller.env, queued, () => readRollout(caller, next));
  return changed.length > 0 ? next : null;
}

/** Stores a decision with its evidence, and its line in the audit log. */
export function recordDecision(
  caller: Caller,
  rollout: RolloutRow,
  { action, reason, guard }: Ruling,
  when: SQL = sql`true`,
): BatchItem<"sqlite">[] {
  const { id, program, version, baseline_version, share } = rollout;
  const decision: Decision = {
    action,
    reason,
    guard: guard ?? null,
    actor: caller.actor,
    share,
    evidence: presentEvidence(rollout),
    created_at: isoTime(),
  };
  const details = { program, version, baseline_version, share, reason };
  return [
    caller.db.insert(rolloutDecisions).select(sql`select null, ${id}, ${JSON.stringify(decision)} where ${when}`),
    audit(caller, { action: `rollout.${action}`, target: id, details, when }),
  ];
}

function effectOf({ action }: Ruling, rollout: RolloutRow, at: string): Partial<RolloutRow> {
  switch (action) {
    case "started":
    case "resumed":
      return { status: "active" };
    case "paused":
      return { status: "paused" };
    case "advanced": {
      const analysis = nextStage(rollout.analysis);
      return { analysis, share: rollout.shares[analysis.stage] ?? rollout.share };
    }
    default:
      return { status: action, share: action === "promoted" ? 1 : 0, finished_at: at };
  }
}
