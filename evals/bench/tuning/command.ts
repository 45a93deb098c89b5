import { join } from "node:path";
import type { Command } from "commander";
import { parseCount } from "../../../cli/options.ts";
import { print, table } from "../../../cli/output.ts";
import { readSettings } from "../../../cli/settings.ts";
import { InProcess } from "../../../optimizer/in-process.ts";
import { optimize } from "../../../optimizer/optimize.ts";
import { diffOf } from "../../../optimizer/report.ts";
import { type Evidence, judge } from "../../../optimizer/stages/gate.ts";
import type { Job } from "../../../optimizer/workbench.ts";
import { newProgramConfig } from "../../../src/engine/new-program.ts";
import { hashJson } from "../../../src/lib/json.ts";
import { percent } from "../../../src/service/evaluations/conclusion.ts";
import { AX_DEFAULT_DEMOS, plainBootstrap } from "../plain-bootstrap.ts";
import { loadItems, SPLITS } from "../reasoning/experiments.ts";
import { recordedModel } from "../reasoning/recorded-model.ts";
import { untilInterrupted, withModel } from "../with-model.ts";
import { splitByStory } from "./stories.ts";

interface Options {
  maxCalls: number;
  concurrency: number;
  keepStrategy?: true;
  json?: true;
}

const SEED = 1;
const SLOW_CALL_SECONDS = 300;

export function addTuning(bench: Command): void {
  const command = bench
    .command("tuning")
    .description("The optimizer against plain bootstrapping, on questions about dates (needs CAIRN_DATA and a model)")
    .option("--max-calls <n>", "the optimizer's budget, with its gate", parseCount, 550)
    .option("--concurrency <n>", "calls at a time", parseCount, 1)
    .option("--keep-strategy", "leave the strategy as it is")
    .configureHelp({ showGlobalOptions: true })
    .action(() => untilInterrupted(command, (signal) => measure(command.optsWithGlobals<Options>(), signal)));
}

async function measure(options: Options, signal: AbortSignal): Promise<void> {
  const items = SPLITS.flatMap((split) => loadItems("dates", split, readSettings().CAIRN_DATA))
    .sort((a, b) => a.number - b.number)
    .map(({ number, problem, expected }) => ({
      id: `row${number}`,
      problem: String(problem),
      expected: String(expected),
    }));
  const { test, ...searched } = splitByStory(items, SEED);
  const live = { ...newProgramConfig("general"), call_timeout_seconds: SLOW_CALL_SECONDS };
  const job: Job = {
    ...{ task: "general", live, dataset: "dates", ...searched, testCount: test.length },
    ...{ seed: SEED, teacher: null, keepStrategy: options.keepStrategy ?? false, concurrency: options.concurrency },
    caps: { max_calls: options.maxCalls, max_tokens: null, max_cost_usd: null },
  };
  await withModel(false, signal, async ({ model, folder }) => {
    const fileOf = (scope: string): string | null => folder && join(folder, "tuning", `${hashJson(scope)}.jsonl`);
    const open = (each: Job): InProcess =>
      new InProcess(each, (_, scope) => recordedModel(model, fileOf(scope), signal), test, console.error);
    const tuned = await optimize(job, open(job));
    const searchCalls = tuned.stages.reduce((sum, { usage }) => sum + usage.calls, 0);
    console.error(`${diffOf(job.live, tuned.winner)}\n${tuned.outcome}: ${tuned.reason}`);

    const workbench = open({ ...job, caps: { ...job.caps, max_calls: Number.MAX_SAFE_INTEGER } });
    const bootstrapped = await plainBootstrap(job, workbench, AX_DEFAULT_DEMOS, searchCalls);
    const plainCalls = workbench.calls;
    const plain = judge(await workbench.gate(bootstrapped));
    // The optimizer's own gate stops with its budget, which leaves out the slowest items.
    const onAll = tuned.gate && judge(await workbench.gate(tuned.winner)).gate;
    const figures = {
      model: model.id,
      items: { train: job.train.length, val: job.val.length, test: test.length },
      optimizer: { search_calls: searchCalls, ...tuned, on_all_of_test: onAll },
      plain_bootstrap: { search_calls: plainCalls, ...plain },
    };
    const rows = [rowOf("optimizer", searchCalls, onAll), rowOf("plain bootstrap", plainCalls, plain.gate)];
    const header = ["SEARCH", "ITS CALLS", "ITEMS", "LIVE", "WINNER", "WON", "LOST", "P", "TOKENS A RUN"];
    print(options, figures, table([header, ...rows]));
  });
}

function rowOf(name: string, calls: number, gate: Evidence | null): (string | number)[] {
  if (!gate) return [name, calls, "no winner"];
  const { items, live, candidate, wins, losses, p_value } = gate;
  const tokens = [live, candidate].map(({ per_run }) => Math.round(per_run.tokens)).join(" to ");
  return [
    name,
    calls,
    items,
    percent(live.accuracy),
    percent(candidate.accuracy),
    wins,
    losses,
    p_value.toFixed(4),
    tokens,
  ];
}
