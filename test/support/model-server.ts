import { once } from "node:events";
import { createServer, type IncomingHttpHeaders, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import type { Message } from "../../src/engine/domain/model.ts";

export interface ReceivedRequest {
  /** Counts from 0. */
  index: number;
  /** With its query. */
  path: string;
  headers: IncomingHttpHeaders;
  body: { messages: Message[] } & Record<string, unknown>;
}

export interface ScriptedResponse {
  status?: number;
  headers?: Record<string, string>;
  /** Text goes out as it is, anything else as JSON. */
  body?: unknown;
  /** Instead of ending the response: leave it open, or cut the connection. */
  end?: "stall" | "break";
}

/** Text is short for `openAiReply(text)`. A promise that never settles is a model that never answers. */
export type ModelHandler = (request: ReceivedRequest) => ScriptedResponse | string | Promise<ScriptedResponse | string>;

export interface ModelServer {
  /** A base URL, ending in `/v1`. */
  url: string;
  requests: ReceivedRequest[];
  stop(): Promise<void>;
}

/** A model on a free local port that answers as `handler` says. */
export async function startModelServer(handler: ModelHandler): Promise<ModelServer> {
  const requests: ReceivedRequest[] = [];
  const server = createServer(async (incoming, response) => {
    try {
      const body = (await json(incoming)) as ReceivedRequest["body"];
      const request = { index: requests.length, path: incoming.url ?? "", headers: incoming.headers, body };
      requests.push(request);
      const scripted = await handler(request);
      send(response, typeof scripted === "string" ? openAiReply(scripted) : scripted);
    } catch (error) {
      send(response, { status: 500, body: { error: { message: `The scripted model failed: ${error}` } } });
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    requests,
    stop: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      }),
  };
}

export interface ReplyOptions {
  finish_reason?: string;
  /** Null leaves it out. */
  usage?: object | null;
  /** Further fields of the message. */
  message?: object;
}

export function openAiReply(content: unknown, options: ReplyOptions = {}): ScriptedResponse {
  const { finish_reason = "stop", usage = { prompt_tokens: 20, completion_tokens: 5 }, message } = options;
  const choices = [{ index: 0, message: { role: "assistant", content, ...message }, finish_reason }];
  return { body: { id: "chatcmpl-1", object: "chat.completion", choices, usage: usage ?? undefined } };
}

/** Server-sent events. One with a `type` is named after it, and text goes out as it is. */
export function eventStream(events: (Record<string, unknown> | string)[]): ScriptedResponse {
  const frames = events.map((event) => {
    if (typeof event === "string") return `data: ${event}\n\n`;
    return `${event.type ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`;
  });
  return { headers: { "content-type": "text/event-stream" }, body: frames.join("") };
}

function send(response: ServerResponse, { status = 200, headers, body = "", end }: ScriptedResponse): void {
  const text = typeof body === "string" ? body : JSON.stringify(body);
  response.writeHead(status, { "content-type": "application/json", ...headers });
  if (end === undefined) response.end(text);
  else response.write(text, () => end === "break" && response.destroy());
}
