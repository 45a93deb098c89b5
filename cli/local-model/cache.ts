import { existsSync } from "node:fs";
import { rename, rm } from "node:fs/promises";
import { homedir } from "node:os";
import { isAbsolute, join } from "node:path";
import { withLock } from "../../bin/lib/lock.js";
import { downloadModel } from "./download.ts";
import { HubRefusal } from "./errors.ts";
import type { Hub } from "./hub.ts";
import type { ModelFile } from "./model-files.ts";
import type { Watcher } from "./progress.ts";
import { hubSource, type Source } from "./source.ts";

export const DEFAULT_MODEL = hubSource("ggml-org/SmolLM3-3B-GGUF");
export const SECOND_CHOICE = hubSource("HuggingFaceTB/SmolLM2-1.7B-Instruct");

export interface Cache {
  folder: string;
  hub: Hub;
  watcher: Watcher;
  /** Turns a model's files into a folder that Ollama can serve. */
  importModel(source: Source, files: ModelFile[], store: string): Promise<void>;
}

export interface CachedModel {
  source: Source;
  /** The folder that Ollama serves it from. */
  store: string;
}

export function cacheFolder(env: NodeJS.ProcessEnv): string {
  const base = env.XDG_CACHE_HOME;
  return join(base && isAbsolute(base) ? base : join(env.HOME || homedir(), ".cache"), "cairn");
}

function pathOf(cache: Cache, source: Source, part: "lock" | "download" | "importing" | "ready"): string {
  return join(cache.folder, "models", source.key, part);
}

const remove = (path: string): Promise<void> => rm(path, { recursive: true, force: true, maxRetries: 5 });
const isCached = (cache: Cache, source: Source): boolean => existsSync(pathOf(cache, source, "ready"));

/** The import is made aside and renamed, so that `ready` is whole or absent. */
async function fill(cache: Cache, source: Source): Promise<void> {
  if (isCached(cache, source)) return;
  const importing = pathOf(cache, source, "importing");
  await remove(importing);
  const files =
    source.kind === "disk"
      ? source.files
      : await downloadModel(cache.hub, source, pathOf(cache, source, "download"), cache.watcher);
  try {
    await cache.importModel(source, files, importing);
    await rename(importing, pathOf(cache, source, "ready"));
  } finally {
    await remove(importing);
  }
}

async function obtain(cache: Cache, source: Source): Promise<CachedModel> {
  const { log, signal } = cache.watcher;
  if (!isCached(cache, source)) {
    const onWait = (): void => log(`Waiting for another process that is fetching ${source.title}`);
    await withLock(pathOf(cache, source, "lock"), () => fill(cache, source), { onWait, signal });
  }
  await remove(pathOf(cache, source, "download"));
  return { source, store: pathOf(cache, source, "ready") };
}

/** The model that the user named, or else a default. One that is in the cache takes no network. */
export async function obtainModel(cache: Cache, requested: Source | undefined): Promise<CachedModel> {
  const settled = requested ?? [DEFAULT_MODEL, SECOND_CHOICE].find((source) => isCached(cache, source));
  if (settled) return obtain(cache, settled);
  try {
    return await obtain(cache, DEFAULT_MODEL);
  } catch (error) {
    if (!(error instanceof HubRefusal && [403, 404].includes(error.status))) throw error;
    cache.watcher.log(`${error.message} Taking the second choice, ${SECOND_CHOICE.title}.`);
    return obtain(cache, SECOND_CHOICE);
  }
}
