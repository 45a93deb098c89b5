import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { TestProject } from "vitest/node";
import { buildConsole } from "../../cli/server/console.ts";

/** Builds the console once for all test servers. */
export default async function setup(project: TestProject): Promise<() => void> {
  const folder = mkdtempSync(join(tmpdir(), "cairn-console-"));
  await buildConsole(folder);
  project.onTestsRerun(() => buildConsole(folder));
  project.provide("consoleDir", folder);
  return () => rmSync(folder, { recursive: true, force: true });
}
