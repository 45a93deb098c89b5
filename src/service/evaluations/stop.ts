import { and, eq, inArray } from "drizzle-orm";
import type { Env } from "../common/env.ts";
import { ServiceError } from "../common/errors.ts";
import type { Deleted } from "../common/fields.ts";
import { logError } from "../common/log.ts";
import { type EvaluationRow, evaluations } from "../db/tables/evaluations.ts";
import { runs, sessions } from "../db/tables/runs.ts";
import { CANCEL_WAIT_MS } from "../sessions/sessions.ts";
import { audit } from "../tenants/audit.ts";
import type { Caller } from "../tenants/caller.ts";
import { driverOf } from "./driver-of.ts";
import type { EvaluationRef } from "./progress.ts";
import { getEvaluationRow } from "./read.ts";

/** True once it has ended, and its driver holds nothing. */
export function stopEvaluation(env: Env, ref: EvaluationRef): Promise<boolean> {
  return driverOf(env, ref.id)
    .cancel(ref, CANCEL_WAIT_MS)
    .catch((error) => {
      logError("evaluation.unreachable", error, { evaluation_id: ref.id });
      throw new ServiceError("unavailable", "The evaluation cannot be reached just now. Try again.");
    });
}

/** Cancelling one that has ended changes nothing. */
export async function cancelEvaluation(caller: Caller, id: string): Promise<EvaluationRow> {
  const row = await getEvaluationRow(caller, id);
  if (row.status !== "running") return row;
  await stopEvaluation(caller.env, { id, tenantId: caller.tenantId });
  return getEvaluationRow(caller, id);
}

/** Its runs go with it. Nobody can read their sessions from here on, and the cron trigger erases them. */
export async function deleteEvaluation(caller: Caller, id: string): Promise<Deleted> {
  const { db, tenantId } = caller;
  if ((await cancelEvaluation(caller, id)).status === "running") {
    throw new ServiceError("unavailable", "The evaluation is still stopping. Try again.");
  }
  const itsRuns = and(eq(runs.tenant_id, tenantId), eq(runs.evaluation_id, id));
  const itsSessions = db.select({ id: runs.session_id }).from(runs).where(itsRuns);
  await db.batch([
    db.update(sessions).set({ deleted: true }).where(inArray(sessions.id, itsSessions)),
    db.delete(runs).where(inArray(runs.session_id, itsSessions)),
    db.delete(evaluations).where(eq(evaluations.id, id)),
    audit(caller, { action: "evaluation.deleted", target: id }),
  ]);
  return { id, deleted: true };
}
