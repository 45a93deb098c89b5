import type { Page } from "../src/service/common/page.ts";
import { CairnError, connectionFailed, errorOf, unexpectedResponse } from "./errors.ts";
import { sleep } from "./sleep.ts";

export interface ClientOptions {
  /** The server's address, without `/v1`. */
  url: string;
  /** A tenant's key; for `tenants`, the admin token. */
  apiKey: string;
  /** The longest that one request waits, in all, for a `Retry-After`. Default: 120. With 0 it never waits. */
  maxWaitSeconds?: number;
  /** Hears of each refusal that is about to be waited out. */
  onWait?: (refusal: CairnError) => void;
}

export interface RequestOptions {
  /** Bytes are sent as they are, and anything else as JSON. */
  body?: unknown;
  headers?: Record<string, string>;
  signal?: AbortSignal;
  /** Whether to wait out a `Retry-After` and ask again. Default: only a GET does. */
  waits?: boolean;
}

/** Which page of a listing: up to `limit` items (default 20, at most 100), after the `next_cursor` of the page before. */
export type PageOptions = { limit?: number; cursor?: string };

type Query = Record<string, string | number | boolean | undefined>;

/** A template tag that keeps each value within its own segment of a path. */
export function route(parts: TemplateStringsArray, ...values: (string | number)[]): string {
  return String.raw(parts, ...values.map(encodeURIComponent));
}

export function withQuery(path: string, query: Query): string {
  const given = Object.entries(query).filter(([, value]) => value !== undefined);
  return `${path}?${new URLSearchParams(given.map(([name, value]): [string, string] => [name, String(value)]))}`;
}

export class Http {
  readonly url: string;
  readonly #apiKey: string;
  readonly #maxWaitSeconds: number;
  readonly #onWait: ClientOptions["onWait"];

  constructor({ url, apiKey, maxWaitSeconds = 120, onWait }: ClientOptions) {
    this.url = url.replace(/\/+$/, "");
    this.#apiKey = apiKey;
    this.#maxWaitSeconds = maxWaitSeconds;
    this.#onWait = onWait;
  }

  /** Throws a `CairnError` unless the status is a success. */
  async send(method: string, path: string, options: RequestOptions = {}): Promise<Response> {
    const { waits = method === "GET", signal } = options;
    for (let secondsLeft = waits ? this.#maxWaitSeconds : 0; ; ) {
      try {
        return await this.#sendOnce(method, path, options);
      } catch (error) {
        if (!(error instanceof CairnError) || error.retryAfterSeconds === null) throw error;
        const seconds = Math.max(error.retryAfterSeconds, 1);
        secondsLeft -= seconds;
        if (secondsLeft < 0) throw error;
        this.#onWait?.(error);
        await sleep(seconds * 1000, signal);
      }
    }
  }

  async #sendOnce(method: string, path: string, { body, headers, signal }: RequestOptions): Promise<Response> {
    // Such a segment vanishes from a URL, which would then be another route's.
    if (/\/\.{0,2}(\/|\?|$)/.test(path)) {
      throw new CairnError('A name or an id cannot be empty, "." or "..".', { code: "invalid_request" });
    }
    const isFile = body instanceof Uint8Array;
    const response = await fetch(this.url + path, {
      method,
      headers: {
        authorization: `Bearer ${this.#apiKey}`,
        ...(body === undefined ? {} : { "content-type": isFile ? "application/octet-stream" : "application/json" }),
        ...headers,
      },
      body: isFile ? new Uint8Array(body) : JSON.stringify(body),
      signal,
    }).catch((error: unknown) => {
      signal?.throwIfAborted();
      throw connectionFailed(this.url, error);
    });
    if (!response.ok) throw await errorOf(response);
    return response;
  }

  async json<T>(method: string, path: string, options: RequestOptions = {}): Promise<T> {
    const response = await this.send(method, path, options);
    return (await response.json().catch((error: unknown) => {
      options.signal?.throwIfAborted();
      throw error instanceof SyntaxError ? unexpectedResponse(response) : connectionFailed(this.url, error);
    })) as T;
  }

  async delete(path: string): Promise<void> {
    await (await this.send("DELETE", path)).body?.cancel();
  }

  page<T>(path: string, query: Query): Promise<Page<T>> {
    return this.json("GET", withQuery(path, query));
  }

  /** Every item of a listing, through all its pages. With `first`, only that many, in pages of up to `pageSize`. */
  async list<T>(path: string, filter: Query = {}, first?: { count: number; pageSize: number }): Promise<T[]> {
    const items: T[] = [];
    let query = filter;
    do {
      const size = first && { limit: Math.min(first.pageSize, first.count - items.length) };
      const { data, next_cursor } = await this.page<T>(path, { ...query, ...size });
      items.push(...data);
      if (!next_cursor) break;
      query = { ...filter, cursor: next_cursor };
    } while (!first || items.length < first.count);
    return items;
  }
}
