import { createHash } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";

/** For tests: as much of Hugging Face's hub as a download uses, on loopback. */
export interface StandInHub {
  endpoint: string;
  requests: { path: string; range?: string; authorization?: string }[];
  /** Answers for a file's content in the hub's place, if it returns true. */
  intercept?: (name: string, content: Buffer, response: ServerResponse) => boolean;
  close(): Promise<void>;
}

/** A repository's files, or the status with which it is refused. */
export type Repositories = Record<string, Record<string, Buffer> | number>;

function describe([path, content]: [string, Buffer]): object {
  const size = content.length;
  const oid = createHash("sha1").update(`blob ${size}\0`).update(content).digest("hex");
  if (!/\.(gguf|safetensors)$/.test(path)) return { type: "file", path, size, oid };
  return { type: "file", path, size, oid, lfs: { oid: createHash("sha256").update(content).digest("hex"), size } };
}

function sendContent(content: Buffer, range: string | undefined, response: ServerResponse): void {
  const from = Number(/^bytes=(\d+)-$/.exec(range ?? "")?.[1] ?? 0);
  if (from >= content.length) response.writeHead(416).end();
  else response.writeHead(range ? 206 : 200).end(content.subarray(from));
}

export async function startStandInHub(repositories: Repositories): Promise<StandInHub> {
  function answer(
    { url: path = "", headers: { range, authorization } }: IncomingMessage,
    response: ServerResponse,
  ): void {
    hub.requests.push({ path, range, authorization });
    const [, listed] = /^\/api\/models\/(.+)\/tree\/main$/.exec(path) ?? [];
    const [, resolved, name = ""] = /^\/(.+)\/resolve\/main\/(.+)$/.exec(path) ?? [];
    const files = repositories[listed ?? resolved ?? ""] ?? 404;
    if (typeof files === "number") return void response.writeHead(files).end();
    if (listed) return void response.end(JSON.stringify(Object.entries(files).map(describe)));
    const content = files[decodeURIComponent(name)];
    if (!content) response.writeHead(404).end();
    else if (!hub.intercept?.(name, content, response)) sendContent(content, range, response);
  }

  const server = createServer(answer).listen(0, "127.0.0.1");
  await once(server, "listening");
  const hub: StandInHub = {
    endpoint: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests: [],
    close: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      }),
  };
  return hub;
}
