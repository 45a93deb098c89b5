import type { Command } from "commander";
import { connect } from "../connect.ts";
import { addCommand, type CommonOptions } from "../options.ts";
import { print, table } from "../output.ts";

async function list(program: string | undefined, options: CommonOptions): Promise<void> {
  const optimizations = await connect(options).optimizations.list(program);
  const rows = optimizations.map((each) => [
    each.id,
    `${each.program}@${each.base_version}`,
    each.dataset,
    each.outcome ?? (each.status === "finished" ? "given_up" : each.status),
    `${each.spent.calls} of ${each.caps.max_calls}`,
    each.created_at,
  ]);
  const ways = optimizations.flatMap(({ id, resume_command }) =>
    resume_command ? `To resume ${id}:\n  ${resume_command}` : [],
  );
  const shown = table([["ID", "FROM", "DATASET", "STATUS", "CALLS", "STARTED"], ...rows]);
  print(options, optimizations, [shown, ...ways].join("\n\n"));
}

export function addOptimization(cairn: Command): void {
  const optimization = cairn.command("optimization").description("see what `optimize` has started");
  addCommand(optimization, "list [program]", "list optimizations, and how to resume those that were cut short").action(
    list,
  );
}
