import { randomUUID } from "node:crypto";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { inject } from "vitest";
import { withLock } from "../../bin/lib/lock.js";
import type { Database } from "../../cli/server/migrate.ts";
import { startRuntime } from "../../cli/server/runtime.ts";
import { readWranglerConfig } from "../../cli/server/wrangler-config.ts";
import { DAY_MS } from "../../src/service/common/ids.ts";
import { type Api, apiFor } from "./api.ts";

export interface TestServerOptions {
  /** The Worker's settings. One that is `undefined` is left unset, `ADMIN_TOKEN` included. */
  vars?: Record<string, string | undefined>;
  /** Kept after `stop`, for a restart. Default: a temporary folder. */
  dataDir?: string;
}

export interface TestTenant {
  id: string;
  apiKey: string;
  api: Api;
}

export interface TestServer {
  url: string;
  adminToken: string | undefined;
  admin: Api;
  newTenant(name?: string): Promise<TestTenant>;
  runCron(): Promise<void>;
  evictSession(id: string): Promise<void>;
  db: Database;
  /** The lines that the Worker has logged so far. */
  logs: string[];
  /** Kills workerd, as a crash would. */
  stop(): Promise<void>;
}

/** The settings for one OpenAI-compatible model. `url` is its base, with or without `/v1`. */
export function modelVars(url: string, name = "simulator"): Record<string, string> {
  return { MODEL_BASE_URL: `${url.replace(/\/v1$/, "")}/v1`, MODEL_NAME: name };
}

function readBundle(): string {
  const bundle = inject("bundle");
  if ("error" in bundle) throw new Error(`The Worker does not build. ${bundle.error}`);
  return readFileSync(bundle.path, "utf8");
}

/** Gives an empty state folder a migrated database. Copying one is much faster than applying the migrations again. */
export async function prepareState(stateDir: string): Promise<void> {
  mkdirSync(stateDir, { recursive: true });
  if (readdirSync(stateDir).length > 0) return;
  const migrated = join(inject("scratch"), "migrated");
  const migrateOnce = async (): Promise<void> => {
    if (existsSync(migrated)) return;
    const partial = `${migrated}.partial`;
    await (await startRuntime({ script: readBundle(), port: 0, stateDir: partial, vars: {}, onLog() {} })).stop();
    renameSync(partial, migrated);
  };
  if (!existsSync(migrated)) await withLock(`${migrated}.lock`, migrateOnce);
  cpSync(migrated, stateDir, { recursive: true });
}

/** Usage and quotas are counted by the day in UTC, so no test should begin in its last minute. */
async function avoidMidnight(): Promise<void> {
  const left = DAY_MS - (Date.now() % DAY_MS);
  if (left < 60_000) await sleep(left);
}

/** The real Worker, D1 and Durable Objects in workerd, on a free port. */
export async function startTestServer({ vars, dataDir }: TestServerOptions = {}): Promise<TestServer> {
  const script = readBundle();
  const given = Object.entries({ ADMIN_TOKEN: `admin-${randomUUID()}`, ...vars });
  const settings = Object.fromEntries(given.filter(([, value]) => value !== undefined));
  const stateDir = dataDir ?? mkdtempSync(join(tmpdir(), "cairn-server-"));
  await prepareState(stateDir);
  const logs: string[] = [];
  const consoleDir = inject("consoleDir");
  const runtime = await startRuntime({
    script,
    consoleDir,
    port: 0,
    stateDir,
    vars: settings,
    onLog: (line) => logs.push(line),
  });
  const { url, miniflare } = runtime;
  const admin = apiFor(url, settings.ADMIN_TOKEN);
  let stopped: Promise<void> | undefined;
  return {
    url,
    adminToken: settings.ADMIN_TOKEN,
    admin,
    async newTenant(name = `tenant-${randomUUID().slice(0, 8)}`) {
      await avoidMidnight();
      const { status, body } = await admin.post("/v1/tenants", { name });
      if (status !== 201)
        throw new Error(`Creating a tenant answered ${status}: ${JSON.stringify(body)}\n${logs.at(-1)}`);
      return { id: body.id, apiKey: body.api_key, api: apiFor(url, body.api_key) };
    },
    runCron: runtime.runCron,
    evictSession(id) {
      const { name, durable_objects } = readWranglerConfig();
      const sessions = durable_objects.bindings.find((binding) => binding.name === "SESSIONS");
      if (!sessions) throw new Error("wrangler.toml has no SESSIONS binding");
      return miniflare.unsafeEvictDurableObject(name, sessions.class_name, { name: id });
    },
    db: await miniflare.getD1Database("DB"),
    logs,
    async stop() {
      stopped ??= runtime.stop();
      await stopped;
      if (!dataDir) rmSync(stateDir, { recursive: true, force: true, maxRetries: 5 });
    },
  };
}
