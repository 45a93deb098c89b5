import { and, desc, eq, getTableColumns, lt, sql } from "drizzle-orm";
import { notFound } from "../common/errors.ts";
import { type Page, pageOf } from "../common/page.ts";
import { type EvaluationRow, evaluationItems, evaluationResults, evaluations } from "../db/tables/evaluations.ts";
import type { Caller } from "../tenants/caller.ts";
import { conclude, warningsOf } from "./conclusion.ts";
import { IS_LEFT_OUT } from "./left-out.ts";
import { totalRuns } from "./progress.ts";
import { reportArms } from "./report.ts";
import type { Evaluation, EvaluationFilter, EvaluationSummary } from "./schemas.ts";

// SQLite uses a partial index only where the condition is spelt out, not bound.
export const EVALUATION_IS_RUNNING = sql`${evaluations.status} = 'running'`;

export async function getEvaluationRow({ db, tenantId }: Caller, id: string): Promise<EvaluationRow> {
  const row = await db
    .select()
    .from(evaluations)
    .where(and(eq(evaluations.tenant_id, tenantId), eq(evaluations.id, id)))
    .get();
  if (!row) throw notFound("evaluation");
  return row;
}

export function summarize(row: EvaluationRow): EvaluationSummary {
  const { tenant_id, arms, grader, ...summary } = row;
  return {
    ...summary,
    total: totalRuns(row),
    arms: arms.map(({ allowance, setup, ...arm }) => arm),
    grader: grader && { model: grader.model, rubric: grader.rubric },
  };
}

/** The report is worked out from the results at each reading, so the two cannot disagree. */
export async function readEvaluation({ db }: Caller, row: EvaluationRow): Promise<Evaluation> {
  const { evaluation_id, run_id, reason, answer, evidence, ...measures } = getTableColumns(evaluationResults);
  const results = await db
    .select({ ...measures, level: evaluationItems.level, left_out: IS_LEFT_OUT })
    .from(evaluationResults)
    .innerJoin(
      evaluationItems,
      and(eq(evaluationItems.evaluation_id, evaluation_id), eq(evaluationItems.position, measures.position)),
    )
    .where(eq(evaluation_id, row.id));
  const summary = summarize(row);
  // A retry under way has yet to replace some of the results.
  const done = row.status === "running" && row.retries > 0 ? row.done : results.length;
  const report = { ...summary, done, arms: reportArms(summary, results) };
  return { ...report, warnings: warningsOf(report), ...conclude(report) };
}

export async function listEvaluations(
  { db, tenantId }: Caller,
  filter: EvaluationFilter,
): Promise<Page<EvaluationSummary>> {
  const { dataset, status, cursor, limit } = filter;
  const rows = await db
    .select()
    .from(evaluations)
    .where(
      and(
        eq(evaluations.tenant_id, tenantId),
        dataset === undefined ? undefined : eq(evaluations.dataset, dataset),
        status && eq(evaluations.status, status),
        cursor ? lt(evaluations.id, cursor) : undefined,
      ),
    )
    .orderBy(desc(evaluations.id))
    .limit(limit + 1);
  return pageOf(rows.map(summarize), filter, ({ id }) => id);
}
