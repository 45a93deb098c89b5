import { globSync, mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { afterAll, beforeAll, beforeEach, inject, vi } from "vitest";
import type { Run } from "../../src/service/runs/schemas.ts";
import { type Api, apiFor } from "../support/api.ts";
import {
  type ModelHandler,
  type ModelServer,
  type ReceivedRequest,
  startModelServer,
} from "../support/model-server.ts";
import { modelVars, startTestServer, type TestServer, type TestTenant } from "../support/server.ts";
import { simulated } from "./models.ts";

type Settings = (modelUrl: string) => Record<string, string>;

/** A server with its folder and its model. */
interface Parts {
  dataDir: string;
  modelServer: ModelServer;
  server: TestServer;
  /** Whose `model` answers. */
  user: Deployment;
}

/** The shared server, between two test files of this process. Miniflare ends it with the process. */
let spare: Parts | undefined;

/** One server for a test file, with a new tenant and the simulated model at the start of each test. */
export class Deployment {
  model: ModelHandler = simulated();
  readonly #settings: Settings;
  #isShared = false;
  #parts: Parts | undefined;
  #tenant: TestTenant | undefined;

  /**
   * Takes over the server of an earlier test file, which saves starting one. It is for tests that keep to their own
   * tenants: they must not restart the server, fire its cron trigger, or read or change other tenants' rows.
   */
  static shared(): Deployment {
    const deployment = new Deployment();
    deployment.#isShared = true;
    return deployment;
  }

  constructor(settings: Settings = modelVars) {
    this.#settings = settings;
    beforeAll(async () => {
      if (this.#isShared) [this.#parts, spare] = [spare, undefined];
      this.#parts ??= await this.#start();
      this.#parts.user = this;
    });
    beforeEach(async () => {
      this.model = simulated();
      this.requests.length = 0;
      this.#tenant = await this.server.newTenant();
    });
    afterAll(async () => {
      const parts = started(this.#parts);
      if (this.#isShared && (await isIdle(parts.server))) {
        spare = parts;
        return;
      }
      await parts.server.stop();
      await parts.modelServer.stop();
      rmSync(parts.dataDir, { recursive: true, force: true, maxRetries: 5 });
    });
  }

  async #start(): Promise<Parts> {
    const dataDir = mkdtempSync(join(inject("scratch"), "state-"));
    const modelServer = await startModelServer((request) => started(this.#parts).user.model(request));
    const server = await startTestServer({ dataDir, vars: this.#settings(modelServer.url) });
    return { dataDir, modelServer, server, user: this };
  }

  get server(): TestServer {
    return started(this.#parts).server;
  }

  get tenant(): TestTenant {
    return started(this.#tenant);
  }

  get api(): Api {
    return apiFor(this.server.url, this.tenant.apiKey);
  }

  /** What the model has been sent during this test. */
  get requests(): ReceivedRequest[] {
    return started(this.#parts).modelServer.requests;
  }

  /** Kills the server, and starts another on the same folder. */
  async restart(whileDown?: () => void): Promise<void> {
    const parts = started(this.#parts);
    await parts.server.stop();
    whileDown?.();
    parts.server = await startTestServer({ dataDir: parts.dataDir, vars: this.#settings(parts.modelServer.url) });
  }

  /** Gives the tenant's built-in programs a first version with no newer setting, as an older tenant has them. */
  async useStepsMode(): Promise<void> {
    await this.api.get("/v1/programs");
    await this.server.db.prepare("update versions set config = '{}' where tenant_id = ?").bind(this.tenant.id).run();
  }

  async solve(body: object): Promise<Run> {
    const reply = await this.api.post("/v1/runs", body);
    if (reply.status >= 300) throw new Error(`The run was refused: ${JSON.stringify(reply.body)}`);
    return reply.body;
  }

  begin(body: object): Promise<Run> {
    return this.solve({ ...body, background: true });
  }

  async read(run: Run): Promise<Run> {
    return (await this.api.get(`/v1/runs/${run.id}`)).body;
  }

  async finished(run: Run): Promise<Run> {
    await this.api.get(`/v1/runs/${run.id}/events`);
    return this.read(run);
  }

  /** A request whose body the test reads as it comes: a POST where there is `body`. */
  open(path: string, { body, signal }: { body?: object; signal?: AbortSignal } = {}): Promise<Response> {
    const headers = { authorization: `Bearer ${this.tenant.apiKey}`, "content-type": "application/json" };
    const method = body ? "POST" : "GET";
    return fetch(this.server.url + path, { method, headers, body: JSON.stringify(body), signal: signal ?? null });
  }

  /** The tenant's rows in a table of D1. */
  async rows(table: string, condition = "true"): Promise<Record<string, unknown>[]> {
    const query = `select * from ${table} where tenant_id = ? and ${condition}`;
    return (await this.server.db.prepare(query).bind(this.tenant.id).all()).results as Record<string, unknown>[];
  }

  sql(statement: string): Promise<unknown> {
    return this.server.db.prepare(statement).run();
  }

  /** The ids of the tenant's sessions that hold anything on disk. It restarts the server, to read the files. */
  async sessionsOnDisk(): Promise<string[]> {
    const ids: string[] = [];
    await this.restart(() =>
      this.onSessionFiles("runs", (storage) => {
        const held = storage.prepare("select distinct session_id from runs where tenant_id = ?").all(this.tenant.id);
        ids.push(...held.map((row) => String(row.session_id)));
      }),
    );
    return ids.sort();
  }

  /** Opens each of the sessions' SQLite files that has `table`. Only while the server is down. */
  onSessionFiles(table: string, use: (storage: DatabaseSync) => void): void {
    for (const file of globSync(join(started(this.#parts).dataDir, "**/*Session/*.sqlite"))) {
      const storage = new DatabaseSync(file);
      if (storage.prepare("select 1 from sqlite_master where name = ?").get(table)) use(storage);
      storage.close();
    }
  }
}

export async function until(holds: () => boolean | Promise<boolean>): Promise<void> {
  await vi.waitUntil(holds, { timeout: 120_000, interval: 20 });
}

/** Work that is left running would call the next file's model. */
async function isIdle({ db }: TestServer): Promise<boolean> {
  const running = ["runs", "evaluations"].map((table) => `select 1 from ${table} where status = 'running'`);
  return (await db.prepare(running.join(" union ")).first()) === null;
}

function started<Part>(part: Part | undefined): Part {
  if (part === undefined) throw new Error("The deployment has not started.");
  return part;
}
