import { MODEL_SETTINGS, modelSecretNames, readModelConfigs } from "../../src/models/config.ts";
import { type ServedModel, startModel } from "../server/model.ts";
import type { Settings } from "../settings.ts";
import { UserError } from "../user-error.ts";
import { checkModel } from "./check-model.ts";
import type { Finding } from "./finding.ts";

const ofConfiguration = (status: Finding["status"], message: string): Finding => ({
  model: null,
  check: "configuration",
  status,
  message,
});

/** Checks the models that `cairn serve` would use with these settings. */
export async function* examine(settings: Settings): AsyncGenerator<Finding> {
  yield* checkSettings(settings);
  let served: ServedModel;
  try {
    served = await startModel(settings, false, new AbortController().signal);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    yield ofConfiguration("failed", error.message);
    return;
  }
  try {
    yield ofConfiguration("ok", `Serving ${served.description}`);
    for (const config of readModelConfigs(served.vars)) yield* checkModel(config);
  } finally {
    await served.stop?.();
  }
}

function* checkSettings(settings: Settings): Generator<Finding> {
  const used = [...(settings.MODELS ? [] : MODEL_SETTINGS), ...modelSecretNames(settings)];
  for (const name of Object.keys(settings).filter((each) => each.startsWith("MODEL_") && !used.includes(each))) {
    const why = MODEL_SETTINGS.includes(name) ? "MODELS is set" : "Cairn has no such setting";
    yield ofConfiguration("warning", `${name} is ignored: ${why}.`);
  }
  if (!settings.ADMIN_TOKEN) {
    yield ofConfiguration("ok", "ADMIN_TOKEN is not set. `cairn serve` and `cairn deploy` each make their own.");
  }
}
