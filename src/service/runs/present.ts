import { Ledger } from "../../engine/core/ledger.ts";
import { runningResult } from "../../engine/result.ts";
import { isoTime } from "../common/ids.ts";
import type { RunRow } from "../db/tables/runs.ts";
import type { RunState } from "../sessions/session-object.ts";
import type { Feedback } from "./feedback-schemas.ts";
import type { Run, RunSummary } from "./schemas.ts";

export const NOT_BEGUN: RunState = { result: runningResult(new Ledger()), finishedAt: null };

/** D1 has what was asked, and the session what came of it. */
export function presentRun(row: RunRow, { result, finishedAt }: RunState): Run {
  return {
    id: row.id,
    session_id: row.session_id,
    program: row.program,
    version: row.version,
    problem: row.problem,
    context: row.context,
    interpreted_as: row.interpreted_as,
    user: row.user,
    metadata: row.metadata,
    strategy: result.route?.strategy ?? row.strategy,
    rollout: row.rollout,
    evaluation_id: row.evaluation_id,
    ...result,
    engine_revision: row.engine_revision,
    needs_review: result.needs_review && row.feedback_score === null,
    feedback: presentFeedback(row),
    created_at: row.created_at,
    finished_at: finishedAt === null ? null : isoTime(finishedAt),
  };
}

function presentFeedback({
  feedback_score: score,
  feedback_at: created_at,
  feedback_details,
}: RunRow): Feedback | null {
  return score === null || !created_at || !feedback_details ? null : { score, ...feedback_details, created_at };
}

export function presentSummary(row: RunRow): RunSummary {
  const { steps, ...summary } = presentRun(row, { ...NOT_BEGUN, result: { ...NOT_BEGUN.result, ...row.result } });
  return { ...summary, finished_at: row.finished_at };
}
