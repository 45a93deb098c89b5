import type { AttemptOptions } from "../engine/domain/model.ts";
import { systemClock } from "../engine/runtime/clock.ts";
import { isJsonObject, type JsonObject } from "../lib/json.ts";

export interface HttpRequest {
  url: string;
  headers: Headers;
  body: JsonObject;
}

export interface HttpResponse {
  status: number;
  headers: Headers;
  body: string;
}

/** Why there is no whole response. Only an `unreachable` server is known to have billed nothing. */
export type Loss = "interrupted" | "timeout" | "unreachable" | "broken" | "oversized";

export const MAX_RESPONSE_MEGABYTES = 16;
const NEVER_CONNECTED = ["ECONNREFUSED", "ENOTFOUND", "EAI_AGAIN"];

/** One request and its whole response, under one time limit. */
export async function exchange(request: HttpRequest, options: AttemptOptions): Promise<HttpResponse | Loss> {
  const stop = new AbortController();
  const clearTimer = systemClock.timer(options.timeoutMs, options.signal, () => stop.abort());
  try {
    const response = await fetch(request.url, {
      method: "POST",
      headers: request.headers,
      body: JSON.stringify(request.body),
      // Following a redirect would hand the key to another address.
      redirect: "manual",
      signal: stop.signal,
    });
    const body = await readText(response);
    return body === null ? "oversized" : { status: response.status, headers: response.headers, body };
  } catch (error) {
    if (options.signal.aborted) return "interrupted";
    if (stop.signal.aborted) return "timeout";
    const code = error instanceof Error && isJsonObject(error.cause) ? error.cause.code : null;
    return NEVER_CONNECTED.includes(String(code)) ? "unreachable" : "broken";
  } finally {
    clearTimer();
  }
}

async function readText(response: Response): Promise<string | null> {
  const decoder = new TextDecoder();
  let body = "";
  let bytes = 0;
  for await (const chunk of response.body ?? []) {
    bytes += chunk.byteLength;
    if (bytes > MAX_RESPONSE_MEGABYTES * 2 ** 20) return null;
    body += decoder.decode(chunk, { stream: true });
  }
  return body + decoder.decode();
}
