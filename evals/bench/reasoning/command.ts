import { writeFileSync } from "node:fs";
import { type Command, InvalidArgumentError, Option } from "commander";
import { parseCount } from "../../../cli/options.ts";
import { print } from "../../../cli/output.ts";
import { readSettings } from "../../../cli/settings.ts";
import { untilInterrupted, withModel } from "../with-model.ts";
import { type ArmName, armNamesOf, hasLookahead, LOOKAHEADS, type Lookahead, planArms, usualArmsOf } from "./arms.ts";
import { EXPERIMENTS, type ExperimentName, loadItems, SPLITS, type Split } from "./experiments.ts";
import { itemsOf, reportOf } from "./report.ts";
import { runExperiment } from "./run.ts";
import { showReport } from "./show.ts";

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

async function measure(experiment: ExperimentName, options: Options, signal: AbortSignal): Promise<void> {
  const { split, concurrency } = options;
  const settings = readSettings();
  const items = loadItems(experiment, split, settings.CAIRN_DATA).slice(0, options.items);
  const arms = planArms(experiment, options.arms ?? usualArmsOf(experiment), options.lookahead);
  await withModel(options.simulate ?? false, signal, async ({ model, simulated, folder }) => {
    const log = console.error;
    const progress = await runExperiment({ experiment, arms, items, model, folder, concurrency, signal, log });
    const setting = { experiment, split, model: model.id, simulated, items: items.length };
    const report = reportOf(setting, progress, options.failures ?? false);
    print(options, report, showReport(report));
    if (options.save) writeFileSync(options.save, itemsOf(progress));
    if (progress.stopped) process.exitCode = 1;
  });
}
