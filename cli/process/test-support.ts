import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import type { Readable } from "node:stream";

/** Whether a process still runs. One that ended and waits to be reaped does not. */
export function isRunning(pid: number): boolean {
  try {
    process.kill(pid, 0);
    return process.platform !== "linux" || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return false;
  }
}

/** The first line of a stream that holds a JSON object or array. */
export async function firstJsonLine(stream: Readable | null): Promise<unknown> {
  if (!stream) throw new Error("The stream is not piped");
  for await (const line of createInterface({ input: stream })) {
    if (/^[[{]/.test(line)) return JSON.parse(line);
  }
  throw new Error("The stream ended with no line of JSON");
}
