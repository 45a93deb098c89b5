import { RunError } from "../engine/domain/errors.ts";
import type { Model, Models } from "../engine/domain/model.ts";
import { readModelConfigs } from "./config.ts";
import { HttpModel } from "./http-model.ts";

export interface ModelRegistry {
  /** The default first. */
  all: Model[];
  get: Models;
}

const registries = new WeakMap<object, ModelRegistry>();

/** One registry for each `env`, so that its models remember what they refused. Throws `ModelConfigError`. */
export function modelRegistry(env: Record<string, unknown>): ModelRegistry {
  const known = registries.get(env);
  if (known) return known;
  const all = readModelConfigs(env).map((config) => new HttpModel(config));
  const registry: ModelRegistry = { all, get: (name) => findModel(all, name) };
  registries.set(env, registry);
  return registry;
}

function findModel(all: Model[], name: string | null): Model {
  const model = name === null ? all[0] : all.find((candidate) => candidate.name === name);
  if (model) return model;
  throw new RunError(
    "model_not_configured",
    all.length === 0
      ? "No model is configured. Set MODEL_BASE_URL and MODEL_NAME, or MODELS."
      : `No model is named ${name}. The models are: ${all.map((known) => known.name).join(", ")}.`,
  );
}
