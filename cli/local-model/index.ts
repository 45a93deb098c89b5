import { reasonOf } from "../reason-of.ts";
import { UserError } from "../user-error.ts";
import { type Cache, type CachedModel, cacheFolder, obtainModel, SECOND_CHOICE } from "./cache.ts";
import { noWayToAModel } from "./errors.ts";
import { hubFrom } from "./hub.ts";
import { importModel } from "./import-model.ts";
import { connect } from "./ollama-client.ts";
import { CONTEXT_TOKENS, findOllama, OLLAMA_VERSION, type OllamaProgram, startOllama } from "./ollama-server.ts";
import type { Log, Watcher } from "./progress.ts";
import { parseSource } from "./source.ts";

export interface LocalModelOptions {
  /** LOCAL_MODEL: a Hugging Face repository, a folder or a GGUF file. */
  requested: string | undefined;
  env: NodeJS.ProcessEnv;
  log: Log;
  /** Abandons the start, which then rejects with the signal's reason. */
  signal?: AbortSignal;
}

export interface LocalModel {
  /** An OpenAI-compatible endpoint, ending in `/v1`. It takes `max_tokens`, and ignores `max_completion_tokens`. */
  baseUrl: string;
  model: string;
  /** Tokens of prompt and reply together. Ollama cuts a longer prompt with no error. */
  context: number;
  stop(): Promise<void>;
}

/** Loads the model now, so that one that cannot run fails here and not in a run. Returns its context. */
async function load(url: string, model: string, signal?: AbortSignal): Promise<number> {
  const client = connect(url, signal);
  await client.generate({ model, prompt: "" });
  const facts = Object.entries((await client.show({ model })).model_info ?? {});
  const trained = Number(facts.find(([name]) => /^[^.]+\.context_length$/.test(name))?.[1]);
  return Math.min(CONTEXT_TOKENS, trained || CONTEXT_TOKENS);
}

async function serve(
  program: OllamaProgram,
  { source, store }: CachedModel,
  { log, signal }: Watcher,
): Promise<LocalModel> {
  const server = await startOllama(program, store, signal);
  if (source.key === SECOND_CHOICE.key && !server.version.startsWith(`${OLLAMA_VERSION}.`)) {
    log(
      `Ollama ${server.version} may tokenize ${source.title} wrongly, which worsens its answers. ` +
        `With micromamba on PATH, Cairn uses Ollama ${OLLAMA_VERSION}, which does not.`,
    );
  }
  const context = await load(server.url, source.model, signal).catch(async (error: unknown) => {
    await server.stop();
    throw new UserError(`Ollama ${server.version} could not load ${source.title} from ${store}: ${reasonOf(error)}.`);
  });
  log(`Local model: ${source.title}. It is for trying Cairn out: it is slow, and its verdicts cannot be trusted.`);

  let stopping = false;
  void server.ended.then((how) => {
    if (!stopping) log(`The local model's Ollama ended (${how}). Start Cairn again to get it back.`);
  });
  const stop = (): Promise<void> => {
    stopping = true;
    return server.stop();
  };
  return { baseUrl: `${server.url}/v1`, model: source.model, context, stop };
}

/** Serves a model on this machine, fetching it and Ollama into the user's cache first if need be. */
export async function startLocalModel({ requested, env, log, signal }: LocalModelOptions): Promise<LocalModel> {
  const watcher: Watcher = { log, signal, terminal: process.stderr.isTTY ? process.stderr : undefined };
  try {
    const source = requested?.trim() ? parseSource(requested.trim()) : undefined;
    const hub = hubFrom(env);
    const folder = cacheFolder(env);
    const program = await findOllama(folder, env, watcher);
    const cache: Cache = {
      folder,
      hub,
      watcher,
      importModel: (source, files, store) => importModel(program, { source, files, store }, watcher),
    };
    return await serve(program, await obtainModel(cache, source), watcher);
  } catch (error) {
    signal?.throwIfAborted();
    // A full disk or a folder that cannot be read is the user's to mend too.
    if (error instanceof UserError || (error instanceof Error && "syscall" in error))
      throw noWayToAModel(error.message);
    throw error;
  }
}
