import { and, eq, sql } from "drizzle-orm";
import type { Env } from "../common/env.ts";
import { database } from "../db/index.ts";
import { evaluations } from "../db/tables/evaluations.ts";
import { driverOf } from "../evaluations/driver-of.ts";
import type { EvaluationRef } from "../evaluations/progress.ts";
import { EVALUATION_IS_RUNNING } from "../evaluations/read.ts";
import { stopEvaluation } from "../evaluations/stop.ts";
import { eachOf } from "./each-of.ts";

const EVALUATIONS_AT_A_TIME = 50;

function someRunning(env: Env, tenantId?: string): Promise<EvaluationRef[]> {
  return database(env)
    .select({ id: evaluations.id, tenantId: evaluations.tenant_id })
    .from(evaluations)
    .where(and(EVALUATION_IS_RUNNING, tenantId ? eq(evaluations.tenant_id, tenantId) : undefined))
    .orderBy(sql`random()`)
    .limit(EVALUATIONS_AT_A_TIME);
}

/** For an evaluation that never reached its driver, or whose alarm the platform gave up on. */
export async function reviveEvaluations(env: Env): Promise<void> {
  await eachOf(await someRunning(env), "evaluation.revival_failed", (ref) => driverOf(env, ref.id).start(ref));
}

/** True once none of the tenant's evaluations can start another run. */
export async function stopEvaluationsOf(env: Env, tenantId: string): Promise<boolean> {
  await eachOf(await someRunning(env, tenantId), "evaluation.erasure_delayed", (ref) => stopEvaluation(env, ref));
  return (await someRunning(env, tenantId)).length === 0;
}
