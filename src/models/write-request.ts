import { type AxChatRequest, ai } from "@ax-llm/ax";
import type { ModelRequest } from "../engine/domain/model.ts";
import type { JsonObject } from "../lib/json.ts";
import type { ModelConfig } from "./config.ts";
import type { HttpRequest } from "./exchange.ts";
import type { Provider } from "./providers/provider.ts";

const KEY_HEADERS = ["authorization", "x-api-key", "x-goog-api-key"];

/** Writes one model's requests. */
export class RequestWriter {
  readonly #provider: Provider;
  readonly #config: ModelConfig;
  readonly #url: string;
  /** Making one costs more than using it. There are as many as have been in use at one moment. */
  readonly #idle: Interceptor[] = [];

  constructor(provider: Provider, config: ModelConfig) {
    this.#provider = provider;
    this.#config = config;
    this.#url = endpointOf(provider, config);
  }

  /** The request as ax's `chat` writes it for the provider, corrected and addressed to the configured endpoint. */
  async write(request: ModelRequest): Promise<HttpRequest> {
    const [provider, config] = [this.#provider, this.#config];
    const intercept = this.#idle.pop() ?? interceptorFor(provider, config);
    const init = await intercept(chatRequestOf(provider, request));
    this.#idle.push(intercept);
    const headers = new Headers(init.headers);
    if (config.api_key === null) for (const name of KEY_HEADERS) headers.delete(name);
    const body: JsonObject = JSON.parse(String(init.body));
    return { url: this.#url, headers, body: provider.correct?.(body, config) ?? body };
  }
}

function chatRequestOf(provider: Provider, request: ModelRequest): AxChatRequest<string> {
  const { messages, maxTokens, temperature, stop, replySchema } = request;
  return {
    chatPrompt: messages,
    modelConfig: {
      maxTokens,
      temperature: Math.min(temperature, provider.maxTemperature),
      ...(stop.length > 0 && { stopSequences: stop.slice(0, provider.maxStops) }),
    },
    ...(replySchema && {
      responseFormat: { type: "json_schema", schema: { name: "reply", strict: true, schema: replySchema } },
    }),
  };
}

/** Gives what ax would send. It takes one chat at a time. */
type Interceptor = (chat: AxChatRequest<string>) => Promise<RequestInit>;

/** Stops ax at its `fetch`: its own reading of a reply loses the thinking, and the usage of one that ends badly. */
function interceptorFor(provider: Provider, config: ModelConfig): Interceptor {
  let deliver: ((init: RequestInit) => void) | null = null;
  const fetch = (_url: unknown, init: RequestInit = {}): Promise<Response> => {
    deliver?.(init);
    deliver = null;
    // Left unanswered, the chat is garbage. A failed one would cost ax an error and an entry in its metrics.
    return new Promise(() => {});
  };
  // ax insists on a key, and its types list only the models that it knows.
  const model = provider.axModel ?? config.model;
  const args = { name: provider.axName, apiKey: config.api_key ?? "none", config: { model }, options: { fetch } };
  const service = ai(args as Parameters<typeof ai>[0]);
  return (chat) =>
    new Promise((resolve, reject) => {
      deliver = resolve;
      service.chat(chat, { stream: config.stream, useExpensiveModel: "yes" }).catch(reject);
    });
}

function endpointOf(provider: Provider, config: ModelConfig): string {
  const base = new URL(config.base_url);
  const url = new URL(base.origin + provider.path(base.pathname.replace(/\/+$/, ""), config));
  for (const [name, value] of base.searchParams) url.searchParams.set(name, value);
  return url.href;
}
