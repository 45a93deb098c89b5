import { join } from "node:path";
import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
import { spawnGuarded } from "../process/guarded.ts";
import { MODULE_EXTENSION } from "../root.ts";
import { UserError } from "../user-error.ts";
import type { RuntimeOptions } from "./runtime.ts";

export type HostOptions = Pick<RuntimeOptions, "port" | "stateDir" | "vars">;
export type HostReport = { url: string } | { error: string };

export interface Host {
  url: string;
  exited: Promise<number>;
  stop(): Promise<void>;
}

async function readReport(stdout: Readable | null): Promise<HostReport> {
  if (stdout) for await (const line of createInterface({ input: stdout })) return JSON.parse(line) as HostReport;
  return { error: "its process ended" };
}

/** Runs the Worker in a guarded process. Miniflare alone would leave workerd running after `kill -9`. */
export async function startHost(options: HostOptions, signal: AbortSignal): Promise<Host> {
  signal.throwIfAborted();
  const main = join(import.meta.dirname, `host-main${MODULE_EXTENSION}`);
  const { child, exited, stop } = spawnGuarded(process.execPath, [main], { stdin: "pipe", stdout: "pipe" });
  signal.addEventListener("abort", stop);
  // Secrets go through the pipe, as anyone can read a process's arguments. A broken pipe shows as a missing report.
  child.stdin?.on("error", () => {}).end(JSON.stringify(options));
  const report = await readReport(child.stdout);
  if ("url" in report) return { url: report.url, exited, stop };
  await stop();
  throw new UserError(`The server could not start: ${report.error}`);
}
