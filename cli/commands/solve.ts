import { writeFile } from "node:fs/promises";
import { text } from "node:stream/consumers";
import type { Command } from "commander";
import type { CairnClient, NewRun, Run } from "../../client/index.ts";
import { isJsonObject, tryParseJson } from "../../src/lib/json.ts";
import { connect } from "../connect.ts";
import { parseRisk } from "../evaluations/parse.ts";
import { addCommand, type CommonOptions, parseAmount, parseCount } from "../options.ts";
import { print, say } from "../output.ts";
import { showEvent, showRun } from "../show-run.ts";
import { UserError } from "../user-error.ts";

interface Options extends CommonOptions {
  program?: string;
  version?: number;
  strategy?: NewRun["strategy"];
  session?: string;
  object?: boolean;
  choice?: string[];
  receipt?: string;
  instructions?: string;
  draft?: string;
  maxRisk?: number;
  maxIterations?: number;
  maxCalls?: number;
  maxTokens?: number;
  maxSeconds?: number;
  maxCostUsd?: number;
}

const EXIT = { answered: 0, unanswered: 2, failed: 3, cancelled: 130 };

function exitCodeOf({ status, answer }: Run): number {
  if (status === "failed" || status === "cancelled") return EXIT[status];
  return status === "completed" && answer !== null ? EXIT.answered : EXIT.unanswered;
}

async function readProblem(words: string[], { object, choice: choices }: Options): Promise<NewRun["problem"]> {
  const typed = words.join(" ");
  const problem = typed === "-" ? await text(process.stdin) : typed;
  if (!object) return choices ? { text: problem, choices } : problem;
  const parsed = tryParseJson(problem);
  if (!isJsonObject(parsed)) throw new UserError("With --object, the problem must be a JSON object.");
  return choices ? { ...parsed, choices } : parsed;
}

function requestOf(problem: NewRun["problem"], options: Options): NewRun {
  const { program, version, strategy, session, instructions, draft, maxRisk: max_risk } = options;
  const limits = {
    max_iterations: options.maxIterations,
    max_calls: options.maxCalls,
    max_tokens: options.maxTokens,
    max_seconds: options.maxSeconds,
    max_cost_usd: options.maxCostUsd,
  };
  return {
    problem,
    instructions,
    draft,
    max_risk,
    program,
    version,
    strategy,
    session_id: session,
    limits,
    background: true,
  };
}

/** A run goes on without its client, so Ctrl-C has to cancel it. A second Ctrl-C ends the command at once. */
function cancelOnInterrupt({ runs }: CairnClient, started: Promise<Run>): void {
  process.once("SIGINT", () => {
    started
      .then(({ id }) => runs.cancel(id))
      .catch((error: Error) => console.error(`The run was not cancelled. ${error.message}`));
  });
}

async function saveReceipt({ runs }: CairnClient, id: string, path: string): Promise<void> {
  await writeFile(path, `${JSON.stringify(await runs.receipt(id), null, 2)}\n`);
}

async function run(words: string[], options: Options): Promise<void> {
  const client = connect(options);
  const started = client.runs.create(requestOf(await readProblem(words, options), options));
  cancelOnInterrupt(client, started);
  let gap = "";
  for await (const event of client.runs.events((await started).id)) {
    if (event.type === "run.finished") {
      print(options, event.data, gap + showRun(event.data));
      process.exitCode = exitCodeOf(event.data);
      if (options.receipt) await saveReceipt(client, event.data.id, options.receipt);
    }
    const line = !options.json && showEvent(event);
    if (line) {
      say(line);
      gap = "\n";
    }
  }
}

export function addSolve(cairn: Command): void {
  addCommand(cairn, "solve", "solve a problem, showing its steps as they are checked")
    .argument("<problem...>", "the problem, or - to read it from stdin")
    .option("-p, --program <name>", "the program (default: general)")
    .option("--version <n>", "its version (default: the live one)", parseCount)
    .option("-s, --strategy <name>", "the strategy (default: the version's)")
    .option("--session <id>", "build on an earlier session's steps")
    .option("--object", "the problem is the task's own JSON object")
    .option(
      "--choice <text>",
      "one option of a multiple-choice question; repeat it",
      (text, earlier: string[] = []) => [...earlier, text],
    )
    .option("--instructions <text>", "tell the roles that write the answer, as a system message does")
    .option("--draft <answer>", "check an answer that you already have")
    .option("--max-risk <share>", "replace the calibration's max_risk, as 0.02 or 2%", parseRisk)
    .option("--receipt <file>", "save the run's receipt, for cairn verify")
    .option("--max-iterations <n>", "limit the iterations", parseCount)
    .option("--max-calls <n>", "limit the model calls", parseCount)
    .option("--max-tokens <n>", "limit the tokens", parseCount)
    .option("--max-seconds <n>", "limit the time", parseAmount)
    .option("--max-cost-usd <n>", "limit the cost", parseAmount)
    .addHelpText("after", "\nExit codes: 0 answered, 1 error, 2 no complete answer, 3 the run failed, 130 cancelled.")
    .action(run);
}
