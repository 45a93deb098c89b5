import { writeFileSync } from "node:fs";
import type { Command } from "commander";
import type { Evaluation } from "../../client/index.ts";
import type { SplitOrAll } from "../../src/service/datasets/schemas.ts";
import { percent } from "../../src/service/evaluations/conclusion.ts";
import type { ArmRequest, Budget } from "../../src/service/evaluations/schemas.ts";
import { connect } from "../connect.ts";
import { announcementOf, EVALUATION_EXIT, follow } from "../evaluations/follow.ts";
import { parseArm, parseShare } from "../evaluations/parse.ts";
import { progressBar } from "../evaluations/progress-bar.ts";
import { showEvaluation, showResults } from "../evaluations/show.ts";
import { addCommand, type CommonOptions, parseAmount, parseCount, parseSeed } from "../options.ts";
import { print, table, tell } from "../output.ts";
import { addEvalVerifier } from "./eval-verifier.ts";

type GateOptions = CommonOptions & { minAccuracy?: number };
type Counts = "repeats" | "maxItems" | "seed" | "concurrency" | "maxCalls" | "maxTokens" | "maxCostUsd";
type StartOptions = GateOptions & Partial<Record<Counts, number>> & { split: SplitOrAll; background?: boolean };

const BELOW_MINIMUM = 2;
const NOTHING_TO_RETRY = "No run was left out, so there is nothing to run again.";
const DEFAULT_STRATEGIES = ["cot", "cot-sc", "cr"] as const;

function printAndGate(options: GateOptions, evaluation: Evaluation): void {
  print(options, evaluation, showEvaluation(evaluation));
  process.exitCode = EVALUATION_EXIT[evaluation.status];
  const { minAccuracy = 0 } = options;
  // A mean of thirds can fall a rounding error short of the share that it equals.
  for (const { label, accuracy } of evaluation.arms.filter((arm) => (arm.accuracy ?? 0) < minAccuracy - 1e-9)) {
    console.error(`${label} is ${percent(accuracy)} accurate, below the minimum of ${percent(minAccuracy)}.`);
    process.exitCode ||= BELOW_MINIMUM;
  }
}

async function start(dataset: string, given: ArmRequest[], options: StartOptions): Promise<void> {
  const client = connect(options);
  const { datasets, evaluations } = client;
  const { task } = await datasets.get(dataset);
  const arms = given.length > 0 ? given : DEFAULT_STRATEGIES.map((strategy) => ({ program: task, strategy }));
  const { split, repeats, maxItems: max_items, seed, concurrency } = options;
  const budget = budgetOf(options);
  const started = await evaluations.create({ dataset, split, arms, repeats, max_items, seed, concurrency, budget });
  if (options.background) return print(options, started, announcementOf(started));
  printAndGate(options, await follow(client, started));
}

async function retry(id: string, options: Omit<StartOptions, "split">): Promise<void> {
  const client = connect(options);
  const before = await client.evaluations.progress(id);
  const started = await client.evaluations.retry(id, { concurrency: options.concurrency, budget: budgetOf(options) });
  const isAgain = started.retries > before.retries;
  if (options.background) return print(options, started, isAgain ? announcementOf(started) : NOTHING_TO_RETRY);
  if (!isAgain) tell(NOTHING_TO_RETRY);
  printAndGate(options, await (isAgain ? follow(client, started) : client.evaluations.get(id)));
}

function budgetOf({ maxCalls, maxTokens, maxCostUsd }: Partial<StartOptions>): Budget {
  return { max_calls: maxCalls, max_tokens: maxTokens, max_cost_usd: maxCostUsd };
}

async function show(id: string, options: GateOptions & { follow?: boolean }): Promise<void> {
  const { evaluations } = connect(options);
  const evaluation = await (options.follow ? evaluations.wait(id, progressBar()) : evaluations.get(id));
  if (options.follow || options.minAccuracy !== undefined) printAndGate(options, evaluation);
  else print(options, evaluation, showEvaluation(evaluation));
}

async function list(options: CommonOptions): Promise<void> {
  const found = await connect(options).evaluations.list();
  const rows = found.map(({ id, dataset, split, status, done, total, arms }) => {
    return [id, dataset, split, status, `${done}/${total}`, arms.map(({ label }) => label).join(", ")];
  });
  print(options, found, table([["ID", "DATASET", "SPLIT", "STATUS", "RUNS", "ARMS"], ...rows]));
}

async function results(
  id: string,
  options: CommonOptions & { disagree?: boolean; limit?: number; csv?: string },
): Promise<void> {
  const { evaluations } = connect(options);
  const { disagree, limit, csv } = options;
  if (csv !== undefined) {
    writeFileSync(csv, await evaluations.resultsCsv(id, { disagree }));
    return print(options, { id, path: csv }, `Wrote the results to ${csv}.`);
  }
  const evaluation = await evaluations.get(id);
  const items = await evaluations.results(id, { disagree, count: limit });
  print(options, items, showResults(evaluation, items));
}

async function cancel(id: string, options: CommonOptions): Promise<void> {
  const evaluation = await connect(options).evaluations.cancel(id);
  print(options, evaluation, showEvaluation(evaluation));
}

async function remove(id: string, options: CommonOptions): Promise<void> {
  await connect(options).evaluations.delete(id);
  print(options, { id, deleted: true }, `Deleted ${id}.`);
}

const MIN_ACCURACY = [
  "--min-accuracy <share>",
  "exit with 2 if any arm is below this, as 0.8 or 80%",
  parseShare,
] as const;

export function addEval(cairn: Command): void {
  const evaluate = cairn.command("eval").description("compare programs, versions and strategies on a dataset");
  addCommand(evaluate, "start <dataset>", "start an evaluation, follow it and print its report")
    .argument(
      "[arms...]",
      "each PROGRAM[@VERSION][:STRATEGY], the baseline first (default: cot, cot-sc and cr)",
      parseArm,
    )
    .option("--split <split>", "train, val, test or all", "all")
    .option("--repeats <n>", "runs of each item in each arm (default: 1)", parseCount)
    .option("--max-items <n>", "use a random sample of the items", parseCount)
    .option("--seed <n>", "decides the sample (default: 1)", parseSeed)
    .option("--concurrency <n>", "runs at a time (default: 2)", parseCount)
    .option("--max-calls <n>", "limit the model calls of all runs together", parseCount)
    .option("--max-tokens <n>", "limit their tokens", parseCount)
    .option("--max-cost-usd <n>", "limit their cost", parseAmount)
    .option(...MIN_ACCURACY)
    .addOption(evaluate.createOption("--background", "print its id, and do not wait").conflicts("minAccuracy"))
    .addHelpText(
      "after",
      "\nExit codes: 0 completed, 1 error, 2 out of budget or too inaccurate, 3 failed, 130 cancelled.",
    )
    .action((dataset, arms, options) => start(dataset, arms ?? [], options));
  addCommand(evaluate, "show <id>", "print an evaluation's report")
    .option("--follow", "wait for it to end")
    .option(...MIN_ACCURACY)
    .action(show);
  addCommand(evaluate, "list", "list the evaluations").action(list);
  addCommand(evaluate, "results <id>", "list each item with the arms' answers")
    .option("--disagree", "only the items on which the arms score differently")
    .option("--limit <n>", "how many items (default: all)", parseCount)
    .addOption(evaluate.createOption("--csv <file>", "write them to a CSV file").conflicts("limit"))
    .action(results);
  addCommand(evaluate, "retry <id>", "make the runs that failed or were never reached, and keep the other results")
    .option("--concurrency <n>", "runs at a time (default: as before)", parseCount)
    .option("--max-calls <n>", "a new limit on model calls, which includes those so far", parseCount)
    .option("--max-tokens <n>", "the same for tokens", parseCount)
    .option("--max-cost-usd <n>", "the same for cost", parseAmount)
    .option(...MIN_ACCURACY)
    .addOption(evaluate.createOption("--background", "do not wait").conflicts("minAccuracy"))
    .action(retry);
  addCommand(evaluate, "cancel <id>", "stop an evaluation and keep its results").action(cancel);
  addCommand(evaluate, "delete <id>", "erase an evaluation and its runs").action(remove);
  addEvalVerifier(evaluate);
}
