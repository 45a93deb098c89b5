import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { TestProject } from "vitest/node";
import { bundleWorker } from "../../cli/server/bundle.ts";

declare module "vitest" {
  interface ProvidedContext {
    bundle: { path: string } | { error: string };
    /** A folder for what outlives a test file. It is deleted when the run ends. */
    scratch: string;
    /** Only the browser tests have one. */
    consoleDir?: string;
  }
}

/** Bundles the Worker once for all test servers. If that fails, only the tests that need a server do. */
export default async function setup(project: TestProject): Promise<() => void> {
  const folder = mkdtempSync(join(tmpdir(), "cairn-bundle-"));
  const path = join(folder, "worker.js");
  const bundle = async (): Promise<void> => {
    try {
      writeFileSync(path, await bundleWorker());
      project.provide("bundle", { path });
    } catch (error) {
      project.provide("bundle", { error: String(error) });
    }
  };
  project.provide("scratch", folder);
  await bundle();
  project.onTestsRerun(bundle);
  return () => rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
}
