import { createReadStream } from "node:fs";
import { request } from "node:http";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { Ollama } from "ollama/browser";
import { hashFile, type ModelFile } from "./model-files.ts";

/** Not `fetch`, which gives up after five silent minutes: converting a large model takes longer. */
function post(url: string, body: Readable, signal?: AbortSignal): Promise<Response> {
  return new Promise((resolve, reject) => {
    const outgoing = request(url, { method: "POST", agent: false, signal }, (incoming) => {
      const headers = { "content-type": incoming.headers["content-type"] ?? "text/plain" };
      resolve(new Response(ReadableStream.from(incoming), { status: incoming.statusCode, headers }));
    });
    outgoing.on("error", reject);
    pipeline(body, outgoing).catch(reject);
  });
}

/** A client for the calls that POST, which end on `signal`. */
export function connect(url: string, signal?: AbortSignal): Ollama {
  return new Ollama({ host: url, fetch: (input, init) => post(String(input), Readable.from([init?.body]), signal) });
}

/** Copies a file into Ollama's store, and returns the digest that names it there. */
export async function uploadBlob(url: string, file: ModelFile, signal?: AbortSignal): Promise<string> {
  const digest = `sha256:${file.sha256 ?? (await hashFile(file.path, { signal }))}`;
  const response = await post(
    `${url}/api/blobs/${digest}`,
    createReadStream(file.path, { highWaterMark: 1 << 20 }),
    signal,
  );
  const answer = await response.text();
  if (!response.ok) throw new Error(`it refused ${file.name} with ${response.status} ${answer.trim()}`);
  return digest;
}
