import { randomBytes } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { z } from "zod";
import { withLock } from "../../bin/lib/lock.js";
import { tryParseJson } from "../../src/lib/json.ts";
import { isRunning } from "../process/is-running.ts";
import { IS_INSTALLED, ROOT } from "../root.ts";
import { UserError } from "../user-error.ts";

/** Long enough for a server that was just told to stop. */
const LOCK_WAIT_MS = 2000;

const credentialsSchema = z.object({
  admin_token: z.string().optional(),
  tenant: z.object({ id: z.string(), api_key: z.string() }).optional(),
});
export type Credentials = z.infer<typeof credentialsSchema>;

const addressSchema = z.object({ url: z.string(), pid: z.int().positive() });

/** All that a local server keeps: its databases, its credentials and, while it runs, its address. */
export class DataFolder {
  readonly path: string;
  readonly stateDir: string;
  readonly credentialsPath: string;
  readonly #addressPath: string;

  constructor(path = join(IS_INSTALLED ? process.cwd() : ROOT, ".cairn")) {
    this.path = resolve(path);
    this.stateDir = join(this.path, "state");
    this.credentialsPath = join(this.path, "credentials.json");
    this.#addressPath = join(this.path, "server.json");
  }

  /** It holds keys, and may lie in the user's own repository. */
  create(): void {
    const isNew = mkdirSync(this.path, { recursive: true, mode: 0o700 }) !== undefined;
    if (isNew) writeFileSync(join(this.path, ".gitignore"), "*\n");
  }

  /** Does `work` as the folder's only server. Two would each run every session's alarms. */
  async hold(work: () => Promise<void>): Promise<void> {
    this.create();
    mkdirSync(this.stateDir, { recursive: true, mode: 0o700 });
    const signal = AbortSignal.timeout(LOCK_WAIT_MS);
    const held = (): Promise<void> => work().finally(() => rmSync(this.#addressPath, { force: true }));
    await withLock(join(this.path, "lock"), held, { signal }).catch((error: unknown) => {
      if (!(signal.aborted && error instanceof Error && error.cause === signal.reason)) throw error;
      const url = this.runningUrl();
      throw new UserError(
        `Another server${url ? `, at ${url},` : ""} is using ${this.path}. Stop it, or choose another folder with --data DIR.`,
      );
    });
  }

  readCredentials(): Credentials {
    return readJson(this.credentialsPath, credentialsSchema) ?? {};
  }

  saveCredentials(change: Credentials): void {
    writePrivately(this.credentialsPath, { ...this.readCredentials(), ...change });
  }

  /** The stored one, or else a random one, which is saved before any server can be given it. */
  adminToken(): string {
    const token = this.readCredentials().admin_token ?? randomBytes(32).toString("hex");
    this.saveCredentials({ admin_token: token });
    return token;
  }

  announce(url: string): void {
    writePrivately(this.#addressPath, { url, pid: process.pid });
  }

  /** A server that was killed leaves its address behind, and another program may have that port by now. */
  runningUrl(): string | undefined {
    const address = readJson(this.#addressPath, addressSchema);
    return address && isRunning(address.pid) ? address.url : undefined;
  }
}

function readJson<T>(path: string, schema: z.ZodType<T>): T | undefined {
  if (!existsSync(path)) return undefined;
  const { data } = schema.safeParse(tryParseJson(readFileSync(path, "utf8")));
  if (!data) throw new UserError(`${path} is damaged. Delete it, and the server writes a new one when it starts.`);
  return data;
}

function writePrivately(path: string, value: unknown): void {
  const partial = `${path}.partial`;
  writeFileSync(partial, `${JSON.stringify(value, null, 2)}\n`, { mode: 0o600, flush: true });
  renameSync(partial, path);
}
