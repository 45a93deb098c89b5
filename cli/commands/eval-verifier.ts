import { type Command, Option } from "commander";
import { connect } from "../connect.ts";
import { addCommand, type CommonOptions, parseCount, parseCountUpTo, parseSeed } from "../options.ts";
import { print } from "../output.ts";
import type { SourceOptions } from "../verifier/sources.ts";

interface Options extends CommonOptions, SourceOptions {
  version?: number;
}

const MAX_PLANTED = 10_000;
const EXIT_NO_VERDICT = 3;

async function run(name: string, options: Options): Promise<void> {
  // Loaded here, so that the other commands start sooner.
  const { gatherSources } = await import("../verifier/sources.ts");
  const { reportOn, showReport } = await import("../verifier/report.ts");
  const client = connect(options);
  const program = await client.programs.get(name);
  const version = await client.programs.getVersion(name, options.version ?? program.live_version);
  const subject = { client, program, version };
  const sources = await gatherSources(subject, options);
  const total = sources.reduce((sum, { cases }) => sum + cases.length, 0);
  const report = await reportOn(subject, sources, (done) => {
    if (process.stderr.isTTY) process.stderr.write(`\r${done} of ${total} steps${done === total ? "\n" : ""}`);
  });
  print(options, report, showReport(report));
  if (report.unreadable + report.errors === report.cases) process.exitCode = EXIT_NO_VERDICT;
}

export function addEvalVerifier(evaluate: Command): void {
  addCommand(evaluate, "verifier <program>", "score a version's Verifier on labelled steps and planted errors")
    .option("--version <n>", "the version (default: the live one)", parseCount)
    .option("--file <path>", "labelled steps, as JSON Lines; may be repeated", (path, paths: string[] = []) => [
      ...paths,
      path,
    ])
    .option("--dataset <name>", "solve its items, and plant errors in the steps behind right answers")
    .addOption(
      new Option("--planted <n>", "plant n errors in the files' sound steps, or else in generated ones")
        .argParser(parseCountUpTo(MAX_PLANTED))
        .conflicts("dataset"),
    )
    .option("--limit <n>", "the most steps from each source (default: 200)", parseCount)
    .option("--seed <n>", "decides the sample and the errors", parseSeed, 1)
    .addHelpText("after", "\nExit codes: 0 scored, 1 error, 3 no step got a verdict.")
    .action(run);
}
