import type { Env } from "../common/env.ts";
import { logError } from "../common/log.ts";
import type { EvaluationDriver } from "./driver.ts";
import type { EvaluationRef } from "./progress.ts";

export function driverOf(env: Env, evaluationId: string): Omit<EvaluationDriver, keyof DurableObject> {
  return env.EVALUATIONS.getByName(evaluationId) as unknown as EvaluationDriver;
}

/** The evaluation is stored by now, so the caller must hear of it. The cron trigger starts one that cannot be reached. */
export async function startDriver(env: Env, ref: EvaluationRef): Promise<void> {
  await driverOf(env, ref.id)
    .start(ref)
    .catch((error) => logError("evaluation.start_delayed", error, { evaluation_id: ref.id }));
}
