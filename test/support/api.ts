type RequestHeaders = Record<string, string>;

export interface Reply {
  status: number;
  /** Parsed where the response is JSON, else its text. */
  body: Awaited<ReturnType<typeof JSON.parse>>;
  headers: Headers;
}

type Call = (path: string, headers?: RequestHeaders) => Promise<Reply>;
/** A string is sent as it is; any other body as JSON. */
type CallWithBody = (path: string, body?: unknown, headers?: RequestHeaders) => Promise<Reply>;

export interface Api {
  get: Call;
  delete: Call;
  post: CallWithBody;
  put: CallWithBody;
  patch: CallWithBody;
}

/** Plain HTTP calls with one key, or with none. No status throws. */
export function apiFor(url: string, key?: string): Api {
  async function send(method: string, path: string, body: unknown, headers?: RequestHeaders): Promise<Reply> {
    const sent = new Headers();
    if (key !== undefined) sent.set("authorization", `Bearer ${key}`);
    if (body !== undefined) sent.set("content-type", "application/json");
    for (const [name, value] of Object.entries(headers ?? {})) sent.set(name, value);
    const payload = typeof body === "string" ? body : JSON.stringify(body);
    const response = await fetch(url + path, { method, headers: sent, body: payload });
    const text = await response.text();
    const isJson = text !== "" && response.headers.get("content-type")?.includes("json");
    return { status: response.status, body: isJson ? JSON.parse(text) : text, headers: response.headers };
  }
  return {
    get: (path, headers) => send("GET", path, undefined, headers),
    delete: (path, headers) => send("DELETE", path, undefined, headers),
    post: (path, body, headers) => send("POST", path, body, headers),
    put: (path, body, headers) => send("PUT", path, body, headers),
    patch: (path, body, headers) => send("PATCH", path, body, headers),
  };
}
