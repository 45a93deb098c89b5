import { type Command, InvalidArgumentError, Option } from "commander";
import type { CairnClient } from "../../client/index.ts";
import type { RolloutAction } from "../../client/rollouts.ts";
import { connect } from "../connect.ts";
import { addCommand, type CommonOptions, parseAmount, parseCount } from "../options.ts";
import { print, table } from "../output.ts";
import { showRollout, showShare } from "../show-rollout.ts";
import { UserError } from "../user-error.ts";

const ACTIONS: [RolloutAction, string][] = [
  ["analyze", "count the outcomes so far and act on them, as the cron trigger does"],
  ["pause", "hold the share; it can still roll back"],
  ["resume", "let it advance again"],
  ["promote", "make the candidate the live version now"],
  ["rollback", "stop serving the candidate, or undo its promotion"],
];
const SECONDS: Record<string, number> = { m: 60, h: 3_600, d: 86_400 };

interface StartOptions extends CommonOptions {
  shares?: number[];
  unit?: "session" | "user";
  margin?: number;
  maxTokenRatio?: number;
  window?: number;
  deadline?: number;
}

function parseSeconds(text: string): number {
  const [, count, unit = ""] = /^(\d{1,9})([smhd]?)$/.exec(text) ?? [];
  if (count === undefined) throw new InvalidArgumentError("Give a time such as 90s, 15m, 2h or 7d.");
  return Number(count) * (SECONDS[unit] ?? 1);
}

/** A rollout's id, or a program's name for its latest rollout. */
async function idOf({ rollouts }: CairnClient, target: string): Promise<string> {
  if (/^rol_[0-9a-f]{32}$/.test(target)) return target;
  const [latest] = await rollouts.list({ program: target });
  if (!latest) throw new UserError(`"${target}" is neither a rollout's id nor a program that has had a rollout.`);
  return latest.id;
}

async function start(program: string, version: number, options: StartOptions): Promise<void> {
  const { shares, unit, margin } = options;
  const rollout = await connect(options).rollouts.create(program, {
    version,
    shares,
    unit,
    margin,
    max_token_ratio: options.maxTokenRatio,
    window_seconds: options.window,
    deadline_seconds: options.deadline,
  });
  print(options, rollout, showRollout(rollout));
}

async function list(program: string | undefined, options: CommonOptions): Promise<void> {
  const rollouts = await connect(options).rollouts.list({ program });
  const rows = rollouts.map((each) => [
    each.id,
    `${each.program}@${each.version}`,
    each.status,
    showShare(each.share),
    each.created_at,
  ]);
  print(options, rollouts, table([["ID", "CANDIDATE", "STATUS", "SHARE", "STARTED"], ...rows]));
}

async function status(target: string, options: CommonOptions, action?: RolloutAction): Promise<void> {
  const client = connect(options);
  const id = await idOf(client, target);
  const rollout = await (action ? client.rollouts.act(id, action) : client.rollouts.get(id));
  print(options, rollout, showRollout(rollout));
}

export function addRollout(cairn: Command): void {
  const rollout = cairn
    .command("rollout")
    .description("try a version on a share of real traffic")
    .addHelpText("after", "\n<rollout> is an id, or a program's name for its latest rollout.");
  addCommand(rollout, "start <program>", "start a canary of a version against the live one")
    .argument("<version>", "the candidate", parseCount)
    .option("--shares <list>", "each stage's share (default: 0.05,0.25,0.5)", (text) =>
      text.split(",").map(parseAmount),
    )
    .addOption(
      new Option("--unit <unit>", "what is assigned to an arm (default: session)").choices(["session", "user"]),
    )
    .option("--margin <fraction>", "promotion shows it less than this worse (default: 0.05)", parseAmount)
    .option("--max-token-ratio <n>", "the multiple of the live version's tokens it may use (default: 2)", parseAmount)
    .option("--window <time>", "how long an outcome waits for feedback (default: 15m)", parseSeconds)
    .option("--deadline <time>", "when it ends as inconclusive (default: 14d)", parseSeconds)
    .action(start);
  addCommand(rollout, "list [program]", "list rollouts, newest first").action(list);
  addCommand(rollout, "status <rollout>", "show its arms, evidence, forecast and decisions").action((target, options) =>
    status(target, options),
  );
  for (const [action, description] of ACTIONS) {
    addCommand(rollout, `${action} <rollout>`, description).action((target, options) =>
      status(target, options, action),
    );
  }
}
