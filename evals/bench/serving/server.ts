import { randomUUID } from "node:crypto";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { bundleWorker } from "../../../cli/server/bundle.ts";
import { type Runtime, startRuntime } from "../../../cli/server/runtime.ts";
import { CairnClient } from "../../../client/index.ts";
import { type ModelHandler, type ModelServer, startModelServer } from "../../../test/support/model-server.ts";

export interface BenchServer {
  client: CairnClient;
  admin: CairnClient;
  runtime: Runtime;
  model: ModelServer;
}

/** Runs `script` in workerd, on a free port and with empty storage, for as long as `use` takes. */
export async function withRuntime<Result>(
  script: string,
  vars: Record<string, string>,
  use: (runtime: Runtime) => Promise<Result>,
  inspectorPort?: number,
): Promise<Result> {
  const stateDir = mkdtempSync(join(tmpdir(), "cairn-bench-"));
  let runtime: Runtime | undefined;
  try {
    runtime = await startRuntime({ script, port: 0, inspectorPort, stateDir, vars, onLog: () => {} });
    return await use(runtime);
  } finally {
    await runtime?.stop();
    rmSync(stateDir, { recursive: true, force: true, maxRetries: 5 });
  }
}

/** Cairn with one tenant, and a model that answers as `handler` says. */
export async function withServer<Result>(
  handler: ModelHandler,
  use: (server: BenchServer) => Promise<Result>,
  {
    script,
    inspectorPort,
    settings,
  }: { script?: string; inspectorPort?: number; settings?: Record<string, string> } = {},
): Promise<Result> {
  const model = await startModelServer(handler);
  const vars = { ADMIN_TOKEN: randomUUID(), MODEL_BASE_URL: model.url, MODEL_NAME: "scripted", ...settings };
  try {
    return await withRuntime(
      script ?? (await bundleWorker()),
      vars,
      async (runtime) => {
        const admin = new CairnClient({ url: runtime.url, apiKey: vars.ADMIN_TOKEN });
        const { api_key } = await admin.tenants.create({ name: "bench" });
        const client = new CairnClient({ url: runtime.url, apiKey: api_key });
        // The workloads need runs of any length, which only steps mode gives. An empty config is in that mode.
        await client.programs.list();
        await (await runtime.miniflare.getD1Database("DB")).prepare("update versions set config = '{}'").run();
        return use({ client, admin, runtime, model });
      },
      inspectorPort,
    );
  } finally {
    await model.stop();
  }
}
