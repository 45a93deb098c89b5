import { type AxChatRequest, ai } from "@ax-llm/ax";
import type { JsonObject } from "../engine/core/json.ts";
import type { ModelRequest } from "../engine/core/model.ts";
import type { ModelConfig } from "./config.ts";
import type { Provider } from "./providers/provider.ts";

export interface HttpRequest {
  url: URL;
  headers: Headers;
  body: JsonObject;
}

const KEY_HEADERS = ["authorization", "x-api-key", "x-goog-api-key"];

/** The request as ax's `chat` writes it for the provider, corrected and addressed to the configured endpoint. */
export async function writeRequest(
  provider: Provider,
  config: ModelConfig,
  request: ModelRequest,
): Promise<HttpRequest> {
  const init = await interceptChat(provider, config, chatRequestOf(provider, request));
  const headers = new Headers(init.headers);
  if (config.api_key === null) for (const name of KEY_HEADERS) headers.delete(name);
  const body: JsonObject = JSON.parse(String(init.body));
  return { url: endpointOf(provider, config), headers, body: provider.correct?.(body, config) ?? body };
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

/** Stops ax at its `fetch`: its own reading of a reply loses the thinking, and the usage of one that ends badly. */
function interceptChat(provider: Provider, config: ModelConfig, chat: AxChatRequest<string>): Promise<RequestInit> {
  return new Promise((resolve, reject) => {
    const fetch = async (_url: unknown, init?: RequestInit): Promise<Response> => {
      resolve(init ?? {});
      throw new Error("intercepted");
    };
    // ax insists on a key, and its types list only the models that it knows.
    const model = provider.axModel ?? config.model;
    const args = { name: provider.axName, apiKey: config.api_key ?? "none", config: { model } };
    ai({ ...args, options: { fetch } } as Parameters<typeof ai>[0])
      .chat(chat, { stream: config.stream, retry: { maxRetries: 0 }, useExpensiveModel: "yes" })
      .catch(reject);
  });
}

function endpointOf(provider: Provider, config: ModelConfig): URL {
  const base = new URL(config.base_url);
  const url = new URL(base.origin + provider.path(base.pathname.replace(/\/+$/, ""), config));
  for (const [name, value] of base.searchParams) url.searchParams.set(name, value);
  return url;
}
