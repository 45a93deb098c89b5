import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { findOnPath, fromCondaForge } from "../../bin/lib/programs.js";
import { type Guarded, spawnGuarded } from "../process/guarded.ts";
import { reasonOf } from "../reason-of.ts";
import { UserError } from "../user-error.ts";
import type { Watcher } from "./progress.ts";

export const OLLAMA_VERSION = "0.24";
export const CONTEXT_TOKENS = 4096;

const START_TIMEOUT_MS = 120_000;
const LISTENING = /Listening on (127\.0\.0\.1:\d+) \(version ([^)]+)\)/;

const SETTINGS = {
  OLLAMA_HOST: "127.0.0.1:0",
  OLLAMA_NO_CLOUD: "1",
  // The old engine tokenizes an imported SmolLM2 wrongly, with no error.
  OLLAMA_NEW_ENGINE: "1",
  // Calls side by side each get a slot, which keeps its prompt's prefix for the next call.
  OLLAMA_NUM_PARALLEL: "4",
  // With this on, SmolLM3's runner crashes as soon as two prompts begin alike.
  OLLAMA_MULTIUSER_CACHE: "0",
  OLLAMA_CONTEXT_LENGTH: String(CONTEXT_TOKENS),
  OLLAMA_KEEP_ALIVE: "1h",
  // Another server may be reading the same folder.
  OLLAMA_NOPRUNE: "1",
};

export interface OllamaProgram {
  path: string;
  env: NodeJS.ProcessEnv;
}

export interface OllamaServer {
  url: string;
  version: string;
  /** How it ended, with the last line of its log. */
  ended: Promise<string>;
  stop(): Promise<void>;
}

/** conda-forge's Ollama, whose version is known to work, else the one on PATH. */
export async function findOllama(
  cache: string,
  env: NodeJS.ProcessEnv,
  { log, signal }: Watcher,
): Promise<OllamaProgram> {
  const onPath = findOnPath("ollama", env);
  const installed = await fromCondaForge({
    title: `Ollama ${OLLAMA_VERSION}`,
    spec: `ollama=${OLLAMA_VERSION}.*=cpu*`,
    program: "ollama",
    prefix: join(cache, `ollama-${OLLAMA_VERSION}`),
    env,
    log,
    signal,
  }).catch((error: unknown) => {
    signal?.throwIfAborted();
    if (!onPath) throw new UserError(`Ollama is not on PATH, and ${reasonOf(error)}.`);
    log(`${reasonOf(error)}. Using ${onPath}.`);
    return undefined;
  });
  const path = installed ?? onPath;
  if (!path) throw new UserError("Neither Ollama nor micromamba, which would install it, is on PATH.");
  return { path, env };
}

function watchLog({ child, exited }: Guarded): { listening: Promise<string[]>; ended: Promise<string> } {
  if (!child.stderr) throw new Error("Ollama's log is not piped");
  const lines = createInterface({ input: child.stderr });
  const listening = Promise.withResolvers<string[]>();
  let last = "";
  lines.on("line", (line) => {
    last = line.trim() || last;
    const match = LISTENING.exec(line);
    if (match) listening.resolve(match);
  });
  const closed = new Promise((resolve) => lines.once("close", resolve));
  const ended = Promise.all([exited, closed]).then(([status]) => `status ${status}; its last words: ${last || "none"}`);
  return { listening: listening.promise, ended };
}

/** Starts an Ollama on a free port, with `store` for its models and its home, apart from any that the user runs. */
export async function startOllama(program: OllamaProgram, store: string, signal?: AbortSignal): Promise<OllamaServer> {
  await mkdir(store, { recursive: true });
  signal?.throwIfAborted();
  const inherited = Object.entries(program.env).filter(([name]) => !name.startsWith("OLLAMA_"));
  const env = { ...Object.fromEntries(inherited), ...SETTINGS, HOME: store, OLLAMA_MODELS: join(store, "models") };
  const guarded = spawnGuarded(program.path, ["serve"], { env, stdout: "ignore", stderr: "pipe" });
  const { stop } = guarded;
  const { listening, ended } = watchLog(guarded);

  const timeout = setTimeout(stop, START_TIMEOUT_MS);
  signal?.addEventListener("abort", stop);
  const outcome = await Promise.race([listening, ended]);
  signal?.removeEventListener("abort", stop);
  clearTimeout(timeout);
  if (typeof outcome === "string") throw new UserError(`${program.path} did not start (${outcome}).`);
  const [, address, version = ""] = outcome;
  return { url: `http://${address}`, version, ended, stop };
}
