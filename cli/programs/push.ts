import { type CairnClient, CairnError, type Program } from "../../client/index.ts";
import { configSchema } from "../../src/engine/config.ts";
import { isTaskName } from "../../src/engine/tasks/index.ts";
import { canonicalJson } from "../../src/lib/json.ts";
import { patchBetween } from "../../src/lib/merge-patch.ts";
import { UserError } from "../user-error.ts";
import { fetchProgramFile, type ProgramFile } from "./file.ts";

export interface PushOptions {
  note?: string;
  live?: boolean;
}

export interface Pushed {
  program: string;
  version: number;
  created: boolean;
  live: boolean;
}

async function findOrCreate({ programs }: CairnClient, { name, task }: ProgramFile): Promise<Program> {
  const program = await programs.get(name).catch((error: unknown) => {
    if (error instanceof CairnError && error.status === 404) {
      // The server knows which tasks there are, and refuses any other.
      return programs.create({ name, task: task as Program["task"] });
    }
    throw error;
  });
  if (program.task !== task) {
    throw new UserError(`The program ${name} has the task ${program.task}, but the file says ${task}.`);
  }
  return program;
}

/** The server fills in what a file leaves out, such as the settings that are newer than the file. */
function withDefaults(file: ProgramFile): ProgramFile {
  const config = isTaskName(file.task) ? configSchema(file.task).safeParse(file.config).data : undefined;
  return config ? { ...file, config: { ...config } } : file;
}

/** The live or the newest version, if it is the same as the file. */
async function findSame(client: CairnClient, program: Program, file: ProgramFile): Promise<number | undefined> {
  const newest = Math.max(...(await client.programs.listVersions(program.name)).map(({ version }) => version));
  const wanted = canonicalJson(withDefaults(file));
  for (const version of new Set([program.live_version, newest])) {
    if (canonicalJson(withDefaults(await fetchProgramFile(client, program, version))) === wanted) return version;
  }
  return undefined;
}

async function store(client: CairnClient, program: Program, file: ProgramFile, note?: string): Promise<number> {
  const base = program.live_version;
  const config = patchBetween((await fetchProgramFile(client, program, base)).config, file.config);
  return (await client.programs.createVersion(program.name, { base, config, note })).version;
}

/** Stores a file as a version. Pushing it again stores nothing, so CI can push on every commit. */
export async function pushProgram(client: CairnClient, file: ProgramFile, options: PushOptions): Promise<Pushed> {
  const program = await findOrCreate(client, file);
  const same = await findSame(client, program, file);
  const version = same ?? (await store(client, program, file, options.note));
  const wasLive = version === program.live_version;
  if (options.live && !wasLive) {
    await client.programs.setLive(program.name, { version, expected_version: program.live_version });
  }
  return { program: program.name, version, created: same === undefined, live: wasLive || options.live === true };
}
