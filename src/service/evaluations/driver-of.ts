import type { Env } from "../common/env.ts";
import type { EvaluationDriver } from "./driver.ts";

export function driverOf(env: Env, evaluationId: string): Omit<EvaluationDriver, keyof DurableObject> {
  return env.EVALUATIONS.getByName(evaluationId) as unknown as EvaluationDriver;
}
