import { and, exists, isNull, type SQL, sql } from "drizzle-orm";
import { isoDay, isoTime } from "../common/ids.ts";
import { database } from "../db/index.ts";
import { runs } from "../db/tables/runs.ts";
import { recordEnd } from "../rollouts/outcomes.ts";
import { type FinishedRun, SessionObject } from "../sessions/session-object.ts";
import { findSession } from "../sessions/sessions.ts";
import { addUsage } from "../tenants/usage.ts";
import { dispatch, queueEvents } from "../webhooks/queue.ts";
import { IS_RUNNING, IS_TRAFFIC, isRun } from "./read.ts";

/** The deployed Durable Object: a session that reports its runs to D1. */
export class Session extends SessionObject {
  /** It only ever updates a row, so no late write brings a deleted session back. */
  protected override async writeSummary(run: FinishedRun): Promise<"written" | "session_deleted"> {
    const db = database(this.env);
    const { steps, ...result } = run.result;
    const { status, verification, usage } = result;
    // Feedback may have come first.
    const needs_review = result.needs_review && sql`${runs.feedback_score} is null`;
    const finished_at = isoTime(run.finishedAt);
    const unwritten = and(isRun(run.tenantId, run.id), IS_RUNNING);
    const used = { ...usage, day: isoDay(run.finishedAt), runs: 1 };
    const endsNow = (...conditions: SQL[]): SQL =>
      exists(
        db
          .select({ id: runs.id })
          .from(runs)
          .where(and(unwritten, ...conditions)),
      );
    const events = {
      "run.finished": endsNow(IS_TRAFFIC),
      ...(result.needs_review && { "run.needs_review": endsNow(IS_TRAFFIC, isNull(runs.feedback_score)) }),
    };
    const [queued, , written] = await db.batch([
      queueEvents(db, { tenant_id: run.tenantId, run_id: run.id }, events),
      addUsage(db, run.tenantId, used, endsNow()),
      db
        .update(runs)
        .set({ status, verification, needs_review, finished_at, result })
        .where(unwritten)
        .returning({ id: runs.id }),
      recordEnd(db, run),
    ]);
    await dispatch(this.env, queued);
    return written.length > 0 || (await findSession(db, run.tenantId, run.sessionId)) ? "written" : "session_deleted";
  }
}
