import { createInterface } from "node:readline/promises";
import type { Command } from "commander";
import type { CairnClient } from "../../client/index.ts";
import type { Job } from "../../optimizer/workbench.ts";
import type { OpenedOptimization } from "../../src/service/optimizations/schemas.ts";
import { connect } from "../connect.ts";
import { addCommand, type CommonOptions, parseAmount, parseCount, parseCountUpTo, parseSeed } from "../options.ts";
import { print, tell } from "../output.ts";
import { canaryOfWinner } from "../rollouts/after-optimizing.ts";
import { addRolloutOptions, type RolloutOptions } from "../rollouts/options.ts";
import { showRollout } from "../rollouts/show.ts";
import { UserError } from "../user-error.ts";

interface Options extends CommonOptions, RolloutOptions {
  dataset: string;
  baseVersion?: number;
  maxCalls: number;
  maxTokens?: number;
  maxCostUsd?: number;
  teacher?: string;
  keepStrategy?: true;
  seed: number;
  concurrency: number;
  restart?: boolean;
  canary?: boolean;
  yes?: boolean;
}

const MAX_CONCURRENCY = 32;
/** A quarter of the silence after which the server takes this process to have died. */
const HEARTBEAT_MS = 15_000;
const EXIT_INTERRUPTED = 130;
const HOW_TO_RESUME = "The same command goes on from here, without paying again.";

async function run(program: string, options: Options): Promise<void> {
  // Loaded here, so that the other commands start sooner.
  const { ENGINE_REVISION } = await import("../../src/engine/run.ts");
  const { jobOf, optimizeOnServer } = await import("../../optimizer/on-server.ts");
  const { showReport } = await import("../../optimizer/report.ts");
  const { dataset, seed, concurrency, teacher = null, keepStrategy } = options;
  const client = connect(options);
  const optimization = await client.optimizations.create({
    ...{
      program,
      dataset,
      seed,
      settings: { teacher, ...(keepStrategy && { keep_strategy: true }) },
      engine_revision: ENGINE_REVISION,
    },
    base_version: options.baseVersion,
    caps: { max_calls: options.maxCalls, max_tokens: options.maxTokens, max_cost_usd: options.maxCostUsd },
    restart: options.restart === true && (options.yes === true || process.stdin.isTTY === true),
  });
  keepAlive(client, optimization.id);
  const job = await jobOf(client, optimization, { teacher, keepStrategy: keepStrategy ?? false, concurrency });
  try {
    await agreeOn(job, optimization, options);
  } catch (error) {
    if (!optimization.resumed) await client.optimizations.finish(optimization.id, { outcome: null });
    throw error;
  }

  process.once("SIGINT", () => {
    tell(`\nInterrupted. ${HOW_TO_RESUME}`);
    void recordStop(client, optimization.id, "It was interrupted.").then(() => process.exit(EXIT_INTERRUPTED));
  });
  try {
    const report = await optimizeOnServer(client, optimization, job, tell);
    const rollout = options.canary ? await canaryOfWinner(client, report, options) : null;
    print(options, { ...report, rollout }, showReport(report) + (rollout ? `\n\n${showRollout(rollout)}` : ""));
  } catch (error) {
    await recordStop(client, optimization.id, String(error instanceof Error ? error.message : error));
    tell(`It stopped on the error below. ${HOW_TO_RESUME}`);
    throw error;
  }
}

/** Beats for as long as this process lives, and does not prolong that. A beat that is lost changes only a status. */
function keepAlive({ optimizations }: CairnClient, id: string): void {
  const beat = (): Promise<void> => optimizations.heartbeat(id, AbortSignal.timeout(HEARTBEAT_MS / 3)).catch(() => {});
  setInterval(beat, HEARTBEAT_MS).unref();
}

async function agreeOn(job: Job, optimization: OpenedOptimization, { yes }: Options): Promise<void> {
  const { quote, showQuote } = await import("../../optimizer/quote.ts");
  const { id, models, resumed, spent, earlier_test_uses } = optimization;
  const find = (name: string | null): (typeof models)[number] | undefined =>
    name === null ? models[0] : models.find((model) => model.name === name);
  if (!find(job.teacher)) {
    throw new UserError(
      `No model is named ${job.teacher}. The models are: ${models.map(({ name }) => name).join(", ")}.`,
    );
  }
  tell(resumed ? `Resuming ${id}, which has spent ${spent.calls} calls.` : `Optimization ${id}.`);
  tell(showQuote(quote(job, (name) => find(name)?.prices ?? null)));
  if (earlier_test_uses > 0) {
    tell(`Warning: earlier gates on this test split: ${earlier_test_uses}. Each makes a lucky pass likelier.`);
  }
  if (yes) return;
  if (!process.stdin.isTTY) throw new UserError("There is no terminal to ask on. Pass --yes to accept the quote.");
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const answer = await terminal.question("Go on? [y/N] ").catch(() => "");
  terminal.close();
  if (!/^y(es)?$/i.test(answer.trim())) throw new UserError("Nothing was spent.");
}

/** Only a note: resuming does not need it, and what stopped the work may stop this too. */
async function recordStop({ optimizations }: CairnClient, id: string, reason: string): Promise<void> {
  const recorded = optimizations.stop(id, { reason: reason.slice(0, 1_000).toWellFormed() }).catch(() => {});
  await Promise.race([recorded, new Promise((resolve) => setTimeout(resolve, 2_000).unref())]);
}

export function addOptimize(cairn: Command): void {
  const optimize = addCommand(
    cairn,
    "optimize <program>",
    "tune a program on a dataset, and test the result against the live version",
  )
    .requiredOption("--dataset <name>", "its train items teach, val items choose and test items judge")
    .requiredOption("--max-calls <n>", "the most model calls, with the teacher's, retries and the gate", parseCount)
    .option("--max-tokens <n>", "the most tokens", parseCount)
    .option("--max-cost-usd <dollars>", "the most dollars, for models that have prices", parseAmount)
    .option("--teacher <model>", "a stronger model, to rewrite instructions and solve missed train items for demos")
    .option("--keep-strategy", "leave the strategy and cr.mode as they are")
    .option("--base-version <n>", "the version to start from (default: the live one)", parseCount)
    .option("--seed <n>", "decides every sample", parseSeed, 1)
    .option("--concurrency <n>", "calls in flight", parseCountUpTo(MAX_CONCURRENCY), 2)
    .option("--restart", "give up the unfinished optimization that this command would resume")
    .option("--canary", "start a rollout of the winner, unless the outcome is no_improvement")
    .option("--yes", "accept the quote without being asked")
    .addHelpText("after", "\nExit codes: 0 for each of the three outcomes, 1 error, 130 interrupted.")
    .action(run);
  addRolloutOptions(optimize.optionsGroup("With --canary:"));
}
