import { readdir, readFile, rm } from "node:fs/promises";
import { join } from "node:path";
import type { Ollama } from "ollama/browser";
import { reasonOf } from "../reason-of.ts";
import { UserError } from "../user-error.ts";
import { chatMlOf, isBareTemplate, NO_THINKING } from "./chat-template.ts";
import { isGguf, type ModelFile } from "./model-files.ts";
import { connect, uploadBlob } from "./ollama-client.ts";
import { type OllamaProgram, startOllama } from "./ollama-server.ts";
import { type Progress, startProgress, type Watcher } from "./progress.ts";
import type { Source } from "./source.ts";

const QUANTIZATION = "q4_K_M";

type Recipe = Parameters<Ollama["create"]>[0] & { files?: Record<string, string> };

/** Ollama reports a failure inside a 200. The client throws on that, and on a stream that ends short of `success`. */
async function create(client: Ollama, recipe: Recipe, watcher: Watcher): Promise<void> {
  let progress: Progress | undefined;
  try {
    for await (const { total, completed } of await client.create({ ...recipe, stream: true })) {
      if (!total) continue;
      progress ??= startProgress("quantized", total, watcher);
      progress.update(completed ?? 0);
    }
  } finally {
    progress?.end();
  }
}

async function build(url: string, source: Source, files: ModelFile[], watcher: Watcher): Promise<void> {
  const { model, title } = source;
  const client = connect(url, watcher.signal);
  const quantize = files.some((file) => isGguf(file.name)) ? undefined : QUANTIZATION;
  watcher.log(`Importing ${title} into Ollama, once${quantize ? `, as ${quantize}. This can take minutes.` : ""}`);
  const digests: Record<string, string> = {};
  for (const file of files) {
    digests[isGguf(file.name) ? "model.gguf" : file.name] = await uploadBlob(url, file, watcher.signal);
  }
  await create(client, { model, files: digests, quantize }, watcher);

  // Ollama knows a template only by its likeness to a few that it ships with, and none of those turns thinking off.
  const chatMl = await chatMlOf(files);
  if (chatMl !== NO_THINKING && !isBareTemplate((await client.show({ model })).template)) return;
  if (chatMl) return create(client, { model, from: model, ...chatMl }, watcher);
  throw new UserError(`${title} has no chat template that Ollama knows. Choose a chat or instruct model.`);
}

/** An import leaves the source and an unquantized copy beside the model: over three times its size. */
async function removeLeftovers(models: string): Promise<void> {
  const entries = await readdir(join(models, "manifests"), { recursive: true, withFileTypes: true });
  const manifests = await Promise.all(
    entries.filter((entry) => entry.isFile()).map((entry) => readFile(join(entry.parentPath, entry.name), "utf8")),
  );
  for (const blob of await readdir(join(models, "blobs"))) {
    const digest = blob.replace("-", ":");
    if (!manifests.some((manifest) => manifest.includes(digest))) await rm(join(models, "blobs", blob));
  }
}

export interface Import {
  source: Source;
  files: ModelFile[];
  /** A folder that will hold this model alone. */
  store: string;
}

export async function importModel(
  program: OllamaProgram,
  { source, files, store }: Import,
  watcher: Watcher,
): Promise<void> {
  // Its temporary files go where a later start will delete them, should this one be killed.
  const server = await startOllama({ ...program, env: { ...program.env, TMPDIR: store } }, store, watcher.signal);
  try {
    await build(server.url, source, files, watcher);
  } catch (error) {
    if (error instanceof UserError) throw error;
    throw new UserError(`Ollama ${server.version} could not import ${source.title}: ${reasonOf(error)}.`);
  } finally {
    await server.stop();
  }
  await removeLeftovers(join(store, "models"));
}
