import { and, count, eq, exists, not } from "drizzle-orm";
import { staleness } from "../calibrations/setup.ts";
import { ServiceError } from "../common/errors.ts";
import { type EvaluationRow, evaluationResults, evaluations } from "../db/tables/evaluations.ts";
import { audit } from "../tenants/audit.ts";
import type { Caller } from "../tenants/caller.ts";
import { allow } from "./budget.ts";
import { startDriver } from "./driver-of.ts";
import { IS_LEFT_OUT } from "./left-out.ts";
import { pinArms } from "./pin.ts";
import { totalRuns } from "./progress.ts";
import { getEvaluationRow } from "./read.ts";
import type { RetryRequest } from "./schemas.ts";

type Pinned = Pick<EvaluationRow, "arms" | "grader">;

/** Starts an evaluation again on the runs that it left out or never made. With none of those, nothing changes. */
export async function retryEvaluation(caller: Caller, id: string, request: RetryRequest): Promise<EvaluationRow> {
  const { env, db, tenantId } = caller;
  const row = await getEvaluationRow(caller, id);
  if (row.status === "running") {
    throw new ServiceError("evaluation_running", "The evaluation is still running. Wait for its end.");
  }
  const [{ done } = { done: 0 }] = await db
    .select({ done: count() })
    .from(evaluationResults)
    .where(and(eq(evaluationResults.evaluation_id, id), not(IS_LEFT_OUT)));
  if (done >= totalRuns(row)) return row;

  const budget = { ...row.budget, ...request.budget };
  const pinned = await pinArms(caller, row.task, row.arms, budget);
  assertSameModels(row, pinned);
  const spentLimit = allow(pinned.arms[0].allowance, budget, row.spent, []);
  if (typeof spentLimit === "string") {
    const message = `The evaluation has spent its ${spentLimit}. Give a larger budget, which includes what is spent.`;
    throw new ServiceError("budget_exhausted", message, { param: `budget.${spentLimit}` });
  }
  // Of two requests at once, only one starts a retry.
  const isAsRead = and(eq(evaluations.id, id), eq(evaluations.retries, row.retries));
  await db.batch([
    audit(caller, {
      action: "evaluation.retried",
      target: id,
      details: { runs: totalRuns(row) - done },
      when: exists(db.select({ id: evaluations.id }).from(evaluations).where(isAsRead)),
    }),
    db
      .update(evaluations)
      .set({
        ...{ status: "running", stop_reason: null, error: null, finished_at: null, retries: row.retries + 1 },
        ...{ ...pinned, done, budget, concurrency: request.concurrency ?? row.concurrency },
      })
      .where(isAsRead),
  ]);
  await startDriver(env, { id, tenantId });
  return getEvaluationRow(caller, id);
}

/** One report must not mix two models' answers, or two graders' verdicts. */
function assertSameModels(before: Pinned, now: Pinned): void {
  const isSame = before.arms.every(({ setup }, index) => {
    const current = now.arms[index]?.setup;
    return setup && current && staleness(setup, current) === null;
  });
  if (isSame && before.grader?.model === now.grader?.model) return;
  const message = "Its models or Cairn's prompts have changed since this evaluation began. Start a new one.";
  throw new ServiceError("evaluation_outdated", message);
}
