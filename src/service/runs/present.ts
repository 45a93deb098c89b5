import type { Evidence, EvidenceClass } from "../../engine/domain/evidence.ts";
import type { Verification } from "../../engine/domain/verification.ts";
import { type RunResult, runningResult } from "../../engine/result.ts";
import { Ledger } from "../../engine/runtime/ledger.ts";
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
    instructions: row.instructions,
    context: row.context,
    interpreted_as: row.interpreted_as,
    user: row.user,
    metadata: row.metadata,
    strategy: result.route?.strategy ?? row.strategy,
    rollout: row.rollout,
    evaluation_id: row.evaluation_id,
    ...result,
    evidence: result.evidence ?? evidenceOfOlderRun(row, result),
    reliability: result.reliability ?? null,
    draft: result.draft ?? null,
    engine_revision: row.engine_revision,
    needs_review: result.needs_review && row.feedback_score === null,
    feedback: presentFeedback(row),
    created_at: row.created_at,
    finished_at: finishedAt === null ? null : isoTime(finishedAt),
  };
}

/** A run that ended before runs had evidence gets the weakest class that its verification allows. */
function evidenceOfOlderRun(row: RunRow, { answer, verification, route }: RunResult): Evidence {
  const classes: Record<Verification, EvidenceClass> = {
    proved: "proved",
    checked: (route?.strategy ?? row.strategy) === "cr" ? "steps_checked" : "own_check",
    judged: "steps_judged",
    none: answer === null ? "no_answer" : "one_solution",
  };
  return { class: classes[verification], solutions: [] };
}

function presentFeedback({
  feedback_score: score,
  feedback_at: created_at,
  feedback_details,
}: RunRow): Feedback | null {
  return score === null || !created_at || !feedback_details ? null : { score, ...feedback_details, created_at };
}

export function presentSummary(row: RunRow): RunSummary {
  const result = row.result ? { ...row.result, steps: [] } : NOT_BEGUN.result;
  const { steps, ...summary } = presentRun(row, { ...NOT_BEGUN, result });
  return { ...summary, finished_at: row.finished_at };
}
