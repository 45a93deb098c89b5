import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { delimiter, dirname, join, resolve } from "node:path";
import type { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { z } from "zod";
import { tryParseJson } from "../../src/lib/json.ts";
import { spawnGuarded } from "../process/guarded.ts";
import type { Settings } from "../settings.ts";
import { UserError } from "../user-error.ts";
import { deploymentConfig } from "./config.ts";

interface Ending {
  status: number;
  stdout: string;
  stderr: string;
}

/** Whatever the user's own settings: at another level wrangler prints no JSON, or prints its requests. */
const FIXED_ENVIRONMENT = {
  WRANGLER_LOG: "log",
  WRANGLER_LOG_SANITIZE: "true",
  WRANGLER_HIDE_BANNER: "true",
  WRANGLER_SEND_METRICS: "false",
  NO_COLOR: "1",
  FORCE_COLOR: "0",
};
/** Shorter values, such as `true`, are no secrets, and would blot out the message. */
const SHORTEST_SECRET = 8;

const userSchema = z.object({ accounts: z.array(z.object({ id: z.string(), name: z.string() })) });
const databasesSchema = z.array(z.object({ uuid: z.string(), name: z.string() }));
const secretsSchema = z.array(z.object({ name: z.string() }));
const deployedSchema = z.object({ type: z.literal("deploy"), targets: z.array(z.string()) });

function programOf({ CAIRN_WRANGLER }: Settings): string {
  if (CAIRN_WRANGLER) return resolve(CAIRN_WRANGLER);
  return join(dirname(createRequire(import.meta.url).resolve("wrangler/package.json")), "bin/wrangler.js");
}

const read = async (stream: Readable | null): Promise<string> => (stream ? text(stream) : "");

/** The wrangler program, for one deployment. It works in a temporary folder, on its own copy of wrangler.toml. */
export class Wrangler {
  readonly #name: string;
  readonly #settings: Settings;
  readonly #folder = mkdtempSync(join(tmpdir(), "cairn-deploy-"));
  readonly #configPath = join(this.#folder, "wrangler.toml");
  readonly #outputPath = join(this.#folder, "output.jsonl");
  /** Not under the root, which in an installed package may be read-only. */
  readonly #consoleDir = join(this.#folder, "console");

  /** `settings` become its environment. */
  constructor(name: string, settings: Settings) {
    this.#name = name;
    this.#settings = settings;
    writeFileSync(this.#configPath, deploymentConfig(name, this.#consoleDir));
    writeFileSync(this.#outputPath, "");
  }

  close(): void {
    rmSync(this.#folder, { recursive: true, force: true });
  }

  /** Undefined if nobody is logged in. */
  async accounts(): Promise<z.infer<typeof userSchema>["accounts"] | undefined> {
    const args = ["whoami", "--json"];
    const ending = await this.#spawn(args);
    if (/"loggedIn":\s*false/.test(ending.stdout + ending.stderr)) return undefined;
    return jsonOf(args, ending, userSchema).accounts;
  }

  async databaseId(): Promise<string | undefined> {
    const args = ["d1", "list", "--json"];
    return jsonOf(args, await this.#spawn(args), databasesSchema).find(({ name }) => name === this.#name)?.uuid;
  }

  async createDatabase(): Promise<string> {
    await this.#run(["d1", "create", this.#name]);
    const id = await this.databaseId();
    if (!id) throw new UserError(`The database ${this.#name} was created, but is not listed yet. Deploy again.`);
    return id;
  }

  /** From here on the Worker is bound to this database. */
  async migrate(databaseId: string): Promise<void> {
    writeFileSync(this.#configPath, deploymentConfig(this.#name, this.#consoleDir, databaseId));
    await this.#run(["d1", "migrations", "apply", this.#name, "--remote"]);
  }

  /** Undefined if there is no such Worker. */
  async secretNames(): Promise<string[] | undefined> {
    const args = ["secret", "list", "--format", "json"];
    const ending = await this.#spawn(args);
    if (ending.status !== 0 && ending.stderr.includes(`Worker "${this.#name}" not found`)) return undefined;
    return jsonOf(args, ending, secretsSchema).map(({ name }) => name);
  }

  /** All at once; `null` removes one. Where there is no Worker yet, wrangler makes an empty one to hold them. */
  async putSecrets(secrets: Record<string, string | null>): Promise<void> {
    const args = ["secret", "bulk"];
    // Through the pipe, as anyone can read a process's arguments.
    const ending = await this.#spawn(args, JSON.stringify(secrets));
    // It ends with 0 even where it could not read its input.
    if (ending.status === 0 && ending.stdout.includes("successfully created")) return;
    const values = Object.values(secrets).filter((value): value is string => (value?.length ?? 0) >= SHORTEST_SECRET);
    throw new UserError(values.reduce((said, value) => said.replaceAll(value, "[secret]"), failure(args, ending)));
  }

  /** Builds the Worker and checks its configuration, with no account. */
  async build(): Promise<void> {
    await this.#run(["deploy", "--dry-run"]);
  }

  /** Gives the Worker's addresses and schedules. */
  async deploy(): Promise<string[]> {
    await this.#run(["deploy"]);
    const entries = readFileSync(this.#outputPath, "utf8").split("\n").map(tryParseJson);
    return entries.flatMap((entry) => deployedSchema.safeParse(entry).data?.targets ?? []);
  }

  async #run(args: string[]): Promise<void> {
    const ending = await this.#spawn(args);
    if (ending.status !== 0) throw new UserError(failure(args, ending));
  }

  async #spawn(args: string[], input = ""): Promise<Ending> {
    const line = [programOf(this.#settings), ...args, "--config", this.#configPath];
    // The console's build calls `node`, and the one on the user's PATH may be too old.
    const PATH = [dirname(process.execPath), this.#settings.PATH].filter(Boolean).join(delimiter);
    const paths = { PATH, WRANGLER_OUTPUT_FILE_PATH: this.#outputPath, CAIRN_DEPLOY_CONSOLE_DIR: this.#consoleDir };
    const env = { ...this.#settings, ...FIXED_ENVIRONMENT, ...paths };
    const options = { cwd: this.#folder, env, stdin: "pipe", stdout: "pipe", stderr: "pipe" } as const;
    const { child, exited } = spawnGuarded(process.execPath, line, options);
    // A broken pipe shows in the status.
    child.stdin?.on("error", () => {}).end(input);
    const [status, stdout, stderr] = await Promise.all([exited, read(child.stdout), read(child.stderr)]);
    return { status, stdout, stderr };
  }
}

function failure(args: string[], { stdout, stderr }: Ending): string {
  const said = [stdout.trim(), stderr.trim()].filter(Boolean).join("\n");
  return `\`wrangler ${args.join(" ")}\` failed:\n\n${said}\n\nPut that right and deploy again: it goes on from here.`;
}

/** Notices can stand before and after the JSON. */
export function jsonOf<T>(args: string[], ending: Ending, schema: z.ZodType<T>): T {
  const json = /^\[\]$|^[[{]$[\s\S]*^[\]}]$/m.exec(ending.stdout)?.[0] ?? "";
  const { data } = schema.safeParse(tryParseJson(json));
  if (ending.status !== 0 || !data) throw new UserError(failure(args, ending));
  return data;
}
