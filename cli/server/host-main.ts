// The process that holds workerd. It reads `HostOptions` from stdin, and writes one `HostReport` to stdout.
// Miniflare ends workerd and this process on a signal.
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { reasonOf } from "../reason-of.ts";
import { bundleWorker } from "./bundle.ts";
import { buildConsole } from "./console.ts";
import type { HostOptions, HostReport } from "./host.ts";
import { startRuntime } from "./runtime.ts";

const CRON_INTERVAL_MS = 60_000;
const report = (message: HostReport): void => console.log(JSON.stringify(message));

try {
  const options = (await json(process.stdin)) as HostOptions;
  const consoleDir = join(options.stateDir, "console");
  await buildConsole(consoleDir);
  const runtime = await startRuntime({ ...options, consoleDir, script: await bundleWorker(), onLog: console.error });
  setInterval(() => runtime.runCron().catch((error: unknown) => console.error(reasonOf(error))), CRON_INTERVAL_MS);
  report({ url: runtime.url });
} catch (error) {
  report({ error: reasonOf(error) });
  process.exitCode = 1;
}
