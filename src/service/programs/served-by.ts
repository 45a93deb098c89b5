import type { ProgramConfig } from "../../engine/config.ts";
import { graderOf } from "../../engine/domain/grader.ts";
import type { Model } from "../../engine/domain/model.ts";
import { ModelConfigError } from "../../models/config.ts";
import { modelRegistry } from "../../models/index.ts";
import type { Env } from "../common/env.ts";
import { invalidField, ServiceError } from "../common/errors.ts";

/** The deployment's models, the default first. */
export function configuredModels(env: Env): [Model, ...Model[]] {
  try {
    const [first, ...others] = modelRegistry(env).all;
    if (first) return [first, ...others];
  } catch (error) {
    if (error instanceof ModelConfigError) throw new ServiceError("model_not_configured", error.message);
    throw error;
  }
  throw new ServiceError(
    "model_not_configured",
    "No model is configured. Set MODEL_BASE_URL and MODEL_NAME, or MODELS.",
  );
}

/** Each place in a version that picks a model. Null is the default one. */
function modelsNamedIn({ roles, cr }: ProgramConfig): Map<string, string | null> {
  const named = new Map(Object.entries(roles).map(([role, { model }]) => [`roles.${role}`, model]));
  for (const [index, { model }] of cr.verifiers.entries())
    if (model !== null) named.set(`cr.verifiers.${index}`, model);
  return named;
}

/** The providers' ids of the models that a version can call, in the order that it names them. */
export function modelIdsOf(env: Env, config: ProgramConfig): string[] {
  return [...new Set([...modelsNamedIn(config).values()].map((named) => modelIdOf(env, named)))];
}

export function modelIdOf(env: Env, named: string | null): string {
  const models = configuredModels(env);
  return named === null ? models[0].id : (models.find(({ name }) => name === named)?.id ?? named);
}

export function assertModelsExist(env: Env, config: ProgramConfig): void {
  for (const [path, model] of modelsNamedIn(config).set("task.grader", graderOf(config.task)?.model ?? null)) {
    if (model === null) continue;
    const names = configuredModels(env).map(({ name }) => name);
    if (!names.includes(model)) {
      throw invalidField(`config.${path}.model`, `This deployment's models are ${names.join(", ")}.`);
    }
  }
}

/** A bound in dollars holds only if every model that the version can call has prices. */
export function assertModelsPriced(env: Env, config: ProgramConfig, param: string): void {
  for (const named of modelsNamedIn(config).values()) assertPriced(env, named, param);
}

/** The same for the version's grader, which no run calls. */
export function assertGraderPriced(env: Env, config: ProgramConfig, param: string): void {
  const grader = graderOf(config.task);
  if (grader) assertPriced(env, grader.model, param);
}

function assertPriced(env: Env, named: string | null, param: string): void {
  const models = configuredModels(env);
  const model = named === null ? models[0] : models.find(({ name }) => name === named);
  if (model?.prices === null) {
    throw invalidField(param, `The model ${model.name} has no prices. Bound tokens instead, or have its prices set.`);
  }
}
