import { execFile } from "node:child_process";
import { join } from "node:path";
import { type Guarded, spawnGuarded } from "../../cli/process/guarded.ts";
import { firstJsonLine } from "../../cli/process/test-support.ts";
import { ROOT } from "../../cli/root.ts";
import { prepareState } from "../support/server.ts";

export const MAIN = join(ROOT, "cli/main.ts");

export interface Place {
  /** The working folder. The data folder is `data` within it. */
  folder: string;
  env?: Record<string, string>;
  stdin?: string;
}

/** Keeps Node from stripping and compiling the same modules each time that a command starts. */
export const COMPILE_CACHE = { NODE_COMPILE_CACHE: join(ROOT, "node_modules/.cache/tests") };

/** None of the developer's own settings, and no way to the local model. */
export function environment(place: Place): NodeJS.ProcessEnv {
  return { ...COMPILE_CACHE, HOME: place.folder, LOCAL_MODEL: join(place.folder, "absent.gguf"), ...place.env };
}

/** Runs the command to its end. */
export function cairn(place: Place, ...args: string[]): Promise<{ status: unknown; stdout: string; stderr: string }> {
  return new Promise((resolve) => {
    const options = { cwd: place.folder, env: environment(place) };
    const child = execFile(process.execPath, [MAIN, ...args, "--data", "data"], options, (error, stdout, stderr) =>
      resolve({ status: error ? (error.code ?? error.signal) : 0, stdout, stderr }),
    );
    child.stdin?.end(place.stdin);
  });
}

export async function cairnJson(place: Place, ...args: string[]) {
  const { status, stdout, stderr } = await cairn(place, ...args, "--json");
  if (status !== 0) throw new Error(`cairn ${args.join(" ")} ended with ${status}: ${stderr}${stdout}`);
  return JSON.parse(stdout);
}

/** Starts the command, with its stdout piped. */
export function spawnCairn(place: Place, ...args: string[]): Guarded {
  const options = { cwd: place.folder, env: environment(place), stdout: "pipe", stderr: "ignore" } as const;
  return spawnGuarded(process.execPath, [MAIN, ...args, "--data", "data"], options);
}

export async function serve(place: Place, ...args: string[]): Promise<Guarded & { url: string; api_key: string }> {
  await prepareState(join(place.folder, "data/state"));
  const server = spawnCairn(place, "serve", "--port", "0", "--json", ...args);
  return { ...server, ...((await firstJsonLine(server.child.stdout)) as { url: string; api_key: string }) };
}
