import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
import { onTestFinished } from "vitest";

/** The first line of a stream that holds a JSON object or array. */
export async function firstJsonLine(stream: Readable | null): Promise<unknown> {
  if (!stream) throw new Error("The stream is not piped");
  for await (const line of createInterface({ input: stream })) {
    if (/^[[{]/.test(line)) return JSON.parse(line);
  }
  throw new Error("The stream ended with no line of JSON");
}

/** An empty folder that is deleted when the test ends. */
export function temporaryFolder(): string {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "cairn-test-")));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  return folder;
}

/** Writes files under `folder`. One that begins with `#!` can be run. */
export function writeFiles(folder: string, files: Record<string, string>): void {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content, { mode: content.startsWith("#!") ? 0o755 : 0o644 });
  }
}
