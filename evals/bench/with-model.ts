import { join } from "node:path";
import type { Command } from "commander";
import { cacheFolder } from "../../cli/local-model/cache.ts";
import { startModel } from "../../cli/server/model.ts";
import { readSettings } from "../../cli/settings.ts";
import { UserError } from "../../cli/user-error.ts";
import type { Model } from "../../src/engine/domain/model.ts";
import { modelRegistry } from "../../src/models/index.ts";
import { SIMULATOR_MODEL } from "../simulator/server.ts";

const INTERRUPTED = 130;
const SIGNALS = ["SIGINT", "SIGTERM"] as const;

export interface BenchModel {
  model: Model;
  simulated: boolean;
  /** Where its replies are kept. The simulator's cost nothing and change with its flags, so it has none. */
  folder: string | null;
}

/** Serves the configured, the local or the simulated model for as long as `work` takes. */
export async function withModel(
  simulate: boolean,
  signal: AbortSignal,
  work: (served: BenchModel) => Promise<void>,
): Promise<void> {
  const settings = readSettings();
  const served = await startModel(settings, simulate, signal);
  try {
    const model = modelRegistry(served.vars).get(null);
    const simulated = model.id === SIMULATOR_MODEL;
    const folder = simulated ? null : join(cacheFolder(settings), "experiments", encodeURIComponent(model.id));
    if (folder) console.error(`Replies are kept in ${folder}.`);
    await work({ model, simulated, folder });
  } finally {
    await served.stop?.();
  }
}

export async function untilInterrupted(command: Command, work: (signal: AbortSignal) => Promise<void>): Promise<void> {
  const interruption = new AbortController();
  const interrupt = (): void => interruption.abort();
  for (const signal of SIGNALS) process.on(signal, interrupt);
  try {
    await work(interruption.signal);
  } catch (error) {
    if (error instanceof UserError) command.error(error.message);
    if (!interruption.signal.aborted) throw error;
  } finally {
    for (const signal of SIGNALS) process.off(signal, interrupt);
  }
  if (interruption.signal.aborted) process.exitCode = INTERRUPTED;
}
