import { MODEL_SETTINGS, ModelConfigError, modelSecretNames, readModelConfigs } from "../../src/models/config.ts";
import { startLocalModel } from "../local-model/index.ts";
import type { Settings } from "../settings.ts";
import { UserError } from "../user-error.ts";

/** The model behind a local server. */
export interface ServedModel {
  /** The Worker's settings for it. */
  vars: Settings;
  description: string;
  stop?: () => Promise<void>;
}

function pick(settings: Settings, names: readonly string[]): Settings {
  return Object.fromEntries(Object.entries(settings).filter(([name]) => names.includes(name)));
}

export function configuredModel(settings: Settings): ServedModel {
  try {
    const names = readModelConfigs(settings).map(({ name }) => name);
    return { vars: pick(settings, [...MODEL_SETTINGS, ...modelSecretNames(settings)]), description: names.join(", ") };
  } catch (error) {
    throw error instanceof ModelConfigError ? new UserError(error.message) : error;
  }
}

async function simulated(): Promise<ServedModel> {
  const { SIMULATOR_MODEL, startSimulator } = await import("../../evals/simulator/server.ts");
  const { url, stop } = await startSimulator({});
  return {
    vars: { MODEL_BASE_URL: url, MODEL_NAME: SIMULATOR_MODEL },
    description: `${SIMULATOR_MODEL}: no language model, only for trying the API`,
    stop,
  };
}

async function local(settings: Settings, signal: AbortSignal): Promise<ServedModel> {
  const options = { requested: settings.LOCAL_MODEL, env: settings, log: console.error, signal };
  const { baseUrl, model, context, stop } = await startLocalModel(options);
  return {
    vars: { MODEL_BASE_URL: baseUrl, MODEL_NAME: model, MODEL_CONTEXT: String(context), MODEL_WEAK_VERIFIER: "true" },
    description: `${model}: a small local model, only for trying Cairn out. For real work, see .dev.vars.example.`,
    stop,
  };
}

export async function startModel(settings: Settings, simulate: boolean, signal: AbortSignal): Promise<ServedModel> {
  if (simulate) return simulated();
  return MODEL_SETTINGS.some((name) => name in settings) ? configuredModel(settings) : local(settings, signal);
}
