import { join } from "node:path";
import { convertV4MiniflareOptions, Miniflare } from "miniflare";
import { ROOT } from "../root.ts";
import { SANDBOX_MODULE } from "./bundle.ts";
import { migrate } from "./migrate.ts";
import { HOST } from "./port.ts";
import { readWranglerConfig } from "./wrangler-config.ts";

export interface RuntimeOptions {
  /** From `bundleWorker`. */
  script: string;
  /** The folder that `buildConsole` filled. Without one, only the API is served. */
  consoleDir?: string;
  port: number;
  /** Opens V8's inspector, for benchmarks. */
  inspectorPort?: number | undefined;
  /** Where D1 and the Durable Objects are kept. */
  stateDir: string;
  vars: Record<string, string>;
  onLog: (line: string) => void;
}

export interface Runtime {
  url: string;
  miniflare: Miniflare;
  /** Fires each cron trigger once, and waits for its handler. */
  runCron(): Promise<void>;
  stop(): Promise<void>;
}

async function fireCron(url: string, cron: string): Promise<void> {
  const response = await fetch(`${url}/cdn-cgi/local/scheduled?${new URLSearchParams({ cron })}`);
  const outcome = await response.text();
  if (!response.ok) throw new Error(`The cron trigger "${cron}" failed: ${outcome}`);
}

/** Runs the Worker in workerd, with the bindings of wrangler.toml and its databases migrated. */
export async function startRuntime(options: RuntimeOptions): Promise<Runtime> {
  const { script, consoleDir, port, inspectorPort, stateDir, vars, onLog } = options;
  const config = readWranglerConfig();
  const miniflare = new Miniflare(
    convertV4MiniflareOptions({
      name: config.name,
      modules: [
        { type: "ESModule", path: join(ROOT, "worker.js"), contents: script },
        { type: "CompiledWasm", path: join(ROOT, SANDBOX_MODULE) },
      ],
      modulesRoot: ROOT,
      compatibilityDate: config.compatibility_date,
      compatibilityFlags: config.compatibility_flags,
      assets: consoleDir ? { directory: consoleDir, routerConfig: { has_user_worker: true } } : undefined,
      bindings: vars,
      d1Databases: config.d1_databases.map(({ binding }) => binding),
      durableObjects: Object.fromEntries(
        config.durable_objects.bindings.map(({ name, class_name }) => [
          name,
          { className: class_name, useSQLite: true },
        ]),
      ),
      host: HOST,
      port,
      inspectorPort,
      cf: false,
      resourcePersistencePath: stateDir,
      unsafeTriggerHandlers: true,
      handleStructuredLogs: ({ message }: { message: string }) => onLog(message),
    }),
  );
  try {
    const url = (await miniflare.ready).origin;
    for (const { binding, migrations_dir } of config.d1_databases) {
      await migrate(await miniflare.getD1Database(binding), join(ROOT, migrations_dir));
    }
    return {
      url,
      miniflare,
      async runCron() {
        for (const cron of config.triggers.crons) await fireCron(url, cron);
      },
      stop: () => miniflare.dispose(),
    };
  } catch (error) {
    // After a failed start, `dispose` cleans up and then throws the same error.
    await miniflare.dispose().catch(() => {});
    throw error;
  }
}
