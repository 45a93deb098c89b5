import { join } from "node:path";
import { type Command, Option } from "commander";
import { parseCount } from "../../../cli/options.ts";
import { print, table } from "../../../cli/output.ts";
import { UserError } from "../../../cli/user-error.ts";
import { percent } from "../../../src/service/evaluations/conclusion.ts";
import { SPLITS, type Split } from "../reasoning/experiments.ts";
import { recordedModel, tokensOf } from "../reasoning/recorded-model.ts";
import { untilInterrupted, withModel } from "../with-model.ts";
import { agreementsOf, type Tried, truthOf, tryPair } from "./measure.ts";
import { pairsOf } from "./pairs.ts";

interface Options {
  split: Split;
  items?: number;
  simulate?: true;
  json?: true;
}

export function addGraderTrial(bench: Command): void {
  const command: Command = bench
    .command("grader")
    .description("How often a model grades answers in prose as they are known to be (needs a model)")
    .addOption(new Option("--split <name>", "train has other pairs, for tuning").choices(SPLITS).default("test"))
    .option("--items <n>", "only the first pairs (default: all)", parseCount)
    .option("--simulate", "use the simulated model")
    .configureHelp({ showGlobalOptions: true })
    .action(() => untilInterrupted(command, (signal) => measure(command.optsWithGlobals<Options>(), signal)));
}

function measure(options: Options, signal: AbortSignal): Promise<void> {
  const { split } = options;
  const pairs = pairsOf(split).slice(0, options.items);
  return withModel(options.simulate ?? false, signal, async ({ model: served, simulated, folder }) => {
    const model = recordedModel(served, folder && join(folder, "grader.jsonl"), signal);
    const tried: Tried[] = [];
    for (const pair of pairs) {
      const result = await tryPair(model, pair);
      // The provider's fault is no verdict of the model's, and the next start asks again.
      const [outage] = model.outages;
      if (outage) throw new UserError(`${outage.message} Run the command again to go on.`);
      tried.push(result);
      console.error(`${tried.length}/${pairs.length}: ${pair.kind}, graded ${result.model.grade}`);
    }
    const report = {
      ...{ split, model: model.id, simulated },
      agreements: agreementsOf(tried),
      decided_by_code: tried.filter((each) => each.code_goes_first).length,
      tokens_a_pair: Math.round(model.exchanges.reduce((sum, each) => sum + tokensOf(each), 0) / tried.length),
      misses: tried.filter((each) => [each.model.grade, each.with_grader].some((grade) => grade !== truthOf(each))),
    };
    const rows = Object.entries(report.agreements).map(([name, { pairs, agreed, disagreed, errors, interval }]) => {
      return [
        name.replaceAll("_", " "),
        `${agreed} of ${pairs}`,
        interval.map(percent).join(" to "),
        disagreed,
        errors,
      ];
    });
    const parts = [
      ...report.misses.map(showMiss),
      table([["GRADED BY", "AGREES", "95% INTERVAL", "DISAGREES", "ERRORS"], ...rows]),
      `${model.id} on ${split}, at ${report.tokens_a_pair} tokens a pair. In an evaluation, code decides ${report.decided_by_code} of these pairs.`,
      ...(simulated ? ["Simulated: this says nothing about a real model."] : []),
    ];
    print(options, report, parts.join("\n\n"));
  });
}

function showMiss({ kind, problem, expected, answer, model, with_grader, code_goes_first }: Tried): string {
  const lines = [`${problem} (${kind})`, `Expected: ${expected}`, `Answer: ${answer}`];
  const byCode = code_goes_first ? [`Code: ${with_grader}`] : [];
  return [...lines, `Model: ${model.grade}. ${model.reason}`, ...byCode].join("\n  ");
}
