import type { Command } from "commander";
import type { CairnClient } from "../../client/index.ts";
import type { RolloutAction } from "../../client/rollouts.ts";
import { connect } from "../connect.ts";
import { addCommand, type CommonOptions, parseCount } from "../options.ts";
import { print, table } from "../output.ts";
import { addRolloutOptions, type RolloutOptions, rolloutRequest } from "../rollouts/options.ts";
import { showRollout, showShare, showStatus } from "../rollouts/show.ts";
import { UserError } from "../user-error.ts";

const ACTIONS: [RolloutAction, string][] = [
  ["analyze", "count the outcomes so far and act on them, as the cron trigger does"],
  ["pause", "hold the share; it can still roll back"],
  ["resume", "let it advance again"],
  ["promote", "make the candidate the live version now"],
  ["rollback", "stop serving the candidate, or undo its promotion"],
];

/** A rollout's id, or a program's name for its latest rollout. */
async function idOf({ rollouts }: CairnClient, target: string): Promise<string> {
  if (/^rol_[0-9a-f]{32}$/.test(target)) return target;
  const [latest] = await rollouts.list({ program: target });
  if (!latest) throw new UserError(`"${target}" is neither a rollout's id nor a program that has had a rollout.`);
  return latest.id;
}

async function start(program: string, version: number, options: CommonOptions & RolloutOptions): Promise<void> {
  const rollout = await connect(options).rollouts.create(program, rolloutRequest(version, options));
  print(options, rollout, showRollout(rollout));
}

async function list(program: string | undefined, options: CommonOptions): Promise<void> {
  const rollouts = await connect(options).rollouts.list({ program });
  const rows = rollouts.map((each) => [
    each.id,
    `${each.program}@${each.version}`,
    showStatus(each),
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
  addRolloutOptions(addCommand(rollout, "start <program>", "start a canary of a version against the live one"))
    .argument("<version>", "the candidate", parseCount)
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
