import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Command, InvalidArgumentError, Option } from "commander";
import { cacheFolder } from "../../../cli/local-model/cache.ts";
import { parseCount } from "../../../cli/options.ts";
import { print } from "../../../cli/output.ts";
import { startModel } from "../../../cli/server/model.ts";
import { readSettings } from "../../../cli/settings.ts";
import { UserError } from "../../../cli/user-error.ts";
import { modelRegistry } from "../../../src/models/index.ts";
import { SIMULATOR_MODEL } from "../../simulator/server.ts";
import { type ArmName, armNamesOf, hasLookahead, LOOKAHEADS, type Lookahead, planArms, usualArmsOf } from "./arms.ts";
import { EXPERIMENTS, type ExperimentName, loadItems, SPLITS, type Split } from "./experiments.ts";
import { itemsOf, reportOf } from "./report.ts";
import { runExperiment } from "./run.ts";
import { showReport } from "./show.ts";

const INTERRUPTED = 130;
const SIGNALS = ["SIGINT", "SIGTERM"] as const;

interface Options {
  arms?: ArmName[];
  lookahead?: Lookahead[];
  items?: number;
  split: Split;
  concurrency: number;
  failures?: true;
  save?: string;
  simulate?: true;
  json?: true;
}

export function addExperiments(bench: Command): void {
  for (const name of Object.keys(EXPERIMENTS) as ExperimentName[]) {
    const arms = armNamesOf(name);
    const command = bench
      .command(name)
      .description(`${EXPERIMENTS[name].what} (needs CAIRN_DATA and a model)`)
      .option("--arms <a,b>", `some of ${arms.join(", ")} (default: ${usualArmsOf(name).join(",")})`, listOf(arms))
      .option("--items <n>", "a fixed random sample of this size (default: all)", parseCount)
      .addOption(new Option("--split <name>", "train is for tuning").choices(SPLITS).default("test"))
      .option("--concurrency <n>", "items at a time", parseCount, 1)
      .option("--failures", "also print each failure with its transcript")
      .option("--save <file>", "write each item's verdict to a CSV file")
      .option("--simulate", "use the simulated model")
      .configureHelp({ showGlobalOptions: true })
      .action(() => untilInterrupted(command, (signal) => measure(name, command.optsWithGlobals<Options>(), signal)));
    if (hasLookahead(name)) {
      command.option("--lookahead <a,b>", `some of ${LOOKAHEADS.join(", ")} (default: all)`, listOf(LOOKAHEADS));
    }
  }
}

function listOf<Name extends string>(names: readonly Name[]): (text: string) => Name[] {
  return (text) =>
    [...new Set(text.split(",").map((part) => part.trim()))].map((part) => {
      const name = names.find((known) => known === part);
      if (!name) throw new InvalidArgumentError(`Use some of ${names.join(", ")}.`);
      return name;
    });
}

async function untilInterrupted(command: Command, work: (signal: AbortSignal) => Promise<void>): Promise<void> {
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

async function measure(experiment: ExperimentName, options: Options, signal: AbortSignal): Promise<void> {
  const { split, concurrency } = options;
  const settings = readSettings();
  const items = loadItems(experiment, split, settings.CAIRN_DATA).slice(0, options.items);
  const arms = planArms(experiment, options.arms ?? usualArmsOf(experiment), options.lookahead);
  const served = await startModel(settings, options.simulate ?? false, signal);
  try {
    const model = modelRegistry(served.vars).get(null);
    const simulated = model.id === SIMULATOR_MODEL;
    // The simulator's replies cost nothing, and change with its flags.
    const folder = simulated ? null : join(cacheFolder(settings), "experiments", encodeURIComponent(model.id));
    const log = console.error;
    if (folder) log(`Replies are kept in ${folder}.`);
    const progress = await runExperiment({ experiment, arms, items, model, folder, concurrency, signal, log });
    const setting = { experiment, split, model: model.id, simulated, items: items.length };
    const report = reportOf(setting, progress, options.failures ?? false);
    print(options, report, showReport(report));
    if (options.save) writeFileSync(options.save, itemsOf(progress));
    if (progress.stopped) process.exitCode = 1;
  } finally {
    await served.stop?.();
  }
}
