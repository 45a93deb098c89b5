import { type Command, Option } from "commander";
import type { Calibration } from "../../client/index.ts";
import type { SplitOrAll } from "../../src/service/datasets/schemas.ts";
import { showCalibration } from "../calibrations/show.ts";
import { connect } from "../connect.ts";
import { EVALUATION_EXIT, follow } from "../evaluations/follow.ts";
import { parseRisk } from "../evaluations/parse.ts";
import { addCommand, type CommonOptions, parseAmount, parseCount } from "../options.ts";
import { print, tell } from "../output.ts";
import { UserError } from "../user-error.ts";

type Counts = "version" | "maxRisk" | "maxItems" | "concurrency" | "maxCalls" | "maxTokens" | "maxCostUsd";
type Options = CommonOptions &
  Partial<Record<Counts, number>> & { dataset?: string; evaluation?: string; split: SplitOrAll };

const NOTHING_CERTIFIED = 2;

async function calibrate(name: string, options: Options): Promise<void> {
  const client = connect(options);
  const { dataset, split, maxItems: max_items, concurrency } = options;
  const version = options.version ?? (await client.programs.get(name)).live_version;
  let id = options.evaluation;
  if (dataset !== undefined) {
    const budget = { max_calls: options.maxCalls, max_tokens: options.maxTokens, max_cost_usd: options.maxCostUsd };
    const arms = [{ program: name, version }];
    const started = await client.evaluations.create({ dataset, split, arms, max_items, concurrency, budget });
    const { status, error } = await follow(client, started);
    id = started.id;
    if (status === "failed" || status === "cancelled") {
      tell(`${error?.message ?? "The evaluation was cancelled."} To use what it has, give --evaluation ${id}.`);
      process.exitCode = EVALUATION_EXIT[status];
      return;
    }
  }
  if (id === undefined) throw new UserError("Give --dataset, or the --evaluation to calibrate on.");
  report(options, await client.programs.calibrate(name, version, { evaluation_id: id, max_risk: options.maxRisk }));
}

async function show(name: string, options: CommonOptions & { version?: number; delete?: true }): Promise<void> {
  const { programs } = connect(options);
  const version = options.version ?? (await programs.get(name)).live_version;
  if (!options.delete) return report(options, await programs.getCalibration(name, version));
  await programs.deleteCalibration(name, version);
  print(options, { program: name, version, deleted: true }, `${name}@${version} has no calibration now.`);
}

function report(options: CommonOptions, calibration: Calibration): void {
  print(options, calibration, showCalibration(calibration));
  if (calibration.max_risk !== null && (calibration.stale || !calibration.cut)) process.exitCode = NOTHING_CERTIFIED;
}

export function addCalibrate(program: Command): void {
  addCommand(program, "calibrate <name>", "evaluate a version, and measure how often each class of evidence is right")
    .option("--dataset <name>", "the dataset to evaluate it on")
    .addOption(new Option("--evaluation <id>", "use an evaluation that has ended instead").conflicts("dataset"))
    .option("--max-risk <share>", "send runs to review so that at most this share is wrong, as 0.02 or 2%", parseRisk)
    .option("--version <n>", "the version (default: the live one)", parseCount)
    .option("--split <split>", "train, val, test or all", "all")
    .option("--max-items <n>", "use a random sample of the items", parseCount)
    .option("--concurrency <n>", "runs at a time (default: 2)", parseCount)
    .option("--max-calls <n>", "limit the model calls of all runs together", parseCount)
    .option("--max-tokens <n>", "limit their tokens", parseCount)
    .option("--max-cost-usd <n>", "limit their cost", parseAmount)
    .addHelpText("after", "\nExit codes: 0 calibrated, 1 error, 2 nothing is certified, 3 failed, 130 cancelled.")
    .action(calibrate);
  addCommand(program, "calibration <name>", "show a version's calibration")
    .option("--version <n>", "the version (default: the live one)", parseCount)
    .option("--delete", "remove it instead")
    .action(show);
}
