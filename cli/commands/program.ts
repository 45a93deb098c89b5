import { writeFileSync } from "node:fs";
import type { Command } from "commander";
import type { CairnClient, Program } from "../../client/index.ts";
import { patchBetween } from "../../src/lib/merge-patch.ts";
import { connect } from "../connect.ts";
import { addCommand, type CommonOptions, parseCount } from "../options.ts";
import { print, table } from "../output.ts";
import { fetchProgramFile, formatProgramFile, type ProgramFile, readProgramFile } from "../programs/file.ts";
import type { Pushed, PushOptions } from "../programs/push.ts";
import { UserError } from "../user-error.ts";
import { addCalibrate } from "./calibrate.ts";

async function list(options: CommonOptions): Promise<void> {
  const programs = await connect(options).programs.list();
  const rows = programs.map(({ name, task, live_version }) => [name, task, live_version]);
  print(options, programs, table([["NAME", "TASK", "LIVE"], ...rows]));
}

async function show(name: string, version: number | undefined, options: CommonOptions): Promise<void> {
  const { programs } = connect(options);
  if (version !== undefined) {
    const found = await programs.getVersion(name, version);
    return print(options, found, JSON.stringify(found, null, 2));
  }
  const [program, versions] = await Promise.all([programs.get(name), programs.listVersions(name)]);
  const rows = versions.map(({ version, parent, created_at, note }) => [
    version === program.live_version ? `${version} (live)` : version,
    parent ?? "",
    created_at,
    note ?? "",
  ]);
  const history = table([["VERSION", "PARENT", "CREATED", "NOTE"], ...rows]);
  const verdicts = await programs.verdicts(name, program.live_version);
  const parts = [`${program.name}, a program of the task ${program.task}`, history];
  if (verdicts.warning) parts.push(`${verdicts.warning} To find out: cairn eval verifier ${name}`);
  print(options, { ...program, versions, verdicts }, parts.join("\n\n"));
}

/** One side of a diff: a version's number, or a file's path. */
async function readSide(client: CairnClient, program: Program, side: string): Promise<[string, ProgramFile]> {
  if (!/^\d+$/.test(side)) return [side, readProgramFile(side)];
  return [`${program.name}@${side}`, await fetchProgramFile(client, program, Number(side))];
}

async function diff(name: string, first: string, second: string | undefined, options: CommonOptions): Promise<void> {
  const { createTwoFilesPatch, FILE_HEADERS_ONLY } = await import("diff");
  const client = connect(options);
  const program = await client.programs.get(name);
  const [from, before] = await readSide(client, program, second === undefined ? String(program.live_version) : first);
  const [to, after] = await readSide(client, program, second ?? first);
  const [old, changed] = [formatProgramFile(before), formatProgramFile(after)];
  const text =
    old === changed
      ? `${from} and ${to} are the same.`
      : createTwoFilesPatch(from, to, old, changed, undefined, undefined, { headerOptions: FILE_HEADERS_ONLY });
  print(options, { from, to, patch: patchBetween(before.config, after.config) }, text.trimEnd());
}

async function pull(
  name: string,
  path: string | undefined,
  options: CommonOptions & { version?: number },
): Promise<void> {
  const client = connect(options);
  const program = await client.programs.get(name);
  const version = options.version ?? program.live_version;
  const file = await fetchProgramFile(client, program, version);
  if (path === undefined) {
    process.stdout.write(options.json ? `${JSON.stringify(file)}\n` : formatProgramFile(file));
    return;
  }
  writeFileSync(path, formatProgramFile(file));
  print(options, { program: name, version, path }, `Wrote ${name}@${version} to ${path}.`);
}

async function push(path: string, options: CommonOptions & PushOptions): Promise<void> {
  const { pushProgram } = await import("../programs/push.ts");
  showPushed(options, await pushProgram(connect(options), readProgramFile(path), options));
}

async function upgrade(name: string, options: CommonOptions & PushOptions): Promise<void> {
  const { configSchema } = await import("../../src/engine/config.ts");
  const { prefersSolutions, upgraded } = await import("../../src/engine/new-program.ts");
  const { pushProgram } = await import("../programs/push.ts");
  const client = connect(options);
  const { task, live_version } = await client.programs.get(name);
  if (!prefersSolutions(task)) {
    throw new UserError(`${name} has the task ${task}, where a checker decides each step, so it stays in steps mode.`);
  }
  const { config } = await client.programs.getVersion(name, live_version);
  const file = { name, task, config: { ...upgraded(task, configSchema(task).parse(config)) } };
  showPushed(options, await pushProgram(client, file, { note: "Upgraded to solutions mode", ...options }));
}

function showPushed(options: CommonOptions, pushed: Pushed): void {
  const { program, version, created, live } = pushed;
  const state = live ? "It is live." : `To serve it: cairn program live ${program} ${version}`;
  print(options, pushed, `${created ? "Stored as" : "Already stored as"} ${program}@${version}. ${state}`);
}

async function live(name: string, version: number, options: CommonOptions & { expect?: number }): Promise<void> {
  const program = await connect(options).programs.setLive(name, { version, expected_version: options.expect });
  print(options, program, `${name}@${version} is live.`);
}

export function addProgram(cairn: Command): void {
  const program = cairn.command("program").description("manage programs and their versions");
  addCommand(program, "list", "list the programs").action(list);
  addCommand(program, "show <name>", "list a program's versions, or show one")
    .argument("[version]", "the version to show", parseCount)
    .action(show);
  addCommand(
    program,
    "diff <name> <a> [b]",
    "compare two versions or files; with one, compare it with the live version",
  ).action(diff);
  addCommand(program, "pull <name> [file]", "write a version to a file, or to stdout")
    .option("--version <n>", "the version (default: the live one)", parseCount)
    .action(pull);
  addCommand(program, "push <file>", "store a file as a new version, creating its program if need be")
    .option("--note <text>", "why it changed")
    .option("--live", "also make it the live version")
    .action(push);
  addCommand(program, "upgrade <name>", "store the live version anew in solutions mode, with today's default prompts")
    .option("--live", "also make it the live version")
    .action(upgrade);
  addCommand(program, "live <name>", "make a version the live one")
    .argument("<version>", "the version", parseCount)
    .option("--expect <n>", "refuse unless this version is live now", parseCount)
    .action(live);
  addCalibrate(program);
}
