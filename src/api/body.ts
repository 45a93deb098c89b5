import { isDeeperThan, isJsonObject, type JsonObject } from "../lib/json.ts";
import { ServiceError } from "../service/common/errors.ts";
import { MAX_BODY_BYTES, MAX_JSON_DEPTH } from "../service/common/limits.ts";

const SMALL_BODY_BYTES = 64 * 1024;

/** Stops reading as soon as the body is known to be too large. */
async function readBytes(request: Request, maxBytes: number): Promise<Uint8Array> {
  const tooLarge = new ServiceError("too_large", `The body may have ${maxBytes / 2 ** 20} MB. Send less.`);
  const declared = Number(request.headers.get("Content-Length")) || 0;
  if (declared > maxBytes) throw tooLarge;
  let bytes = new Uint8Array(0);
  let size = 0;
  for await (const chunk of request.body?.values({ preventCancel: true }) ?? []) {
    const needed = size + chunk.length;
    if (needed > maxBytes) throw tooLarge;
    if (needed > bytes.length) {
      // A large body gets all its room at once, since growing or joining would hold it twice.
      const room = needed <= SMALL_BODY_BYTES ? SMALL_BODY_BYTES : maxBytes;
      const earlier = bytes.subarray(0, size);
      bytes = new Uint8Array(needed <= declared ? declared : room);
      bytes.set(earlier);
    }
    bytes.set(chunk, size);
    size = needed;
  }
  return bytes.subarray(0, size);
}

export function hasSmallBody({ headers }: Request): boolean {
  return Number(headers.get("Content-Length") ?? Number.NaN) <= SMALL_BODY_BYTES;
}

/** A form's wrapping would otherwise be read as rows of the file. */
export async function readFile(request: Request, maxBytes: number): Promise<Uint8Array> {
  if (/^multipart\//i.test(request.headers.get("Content-Type") ?? "")) {
    throw new ServiceError("invalid_request", "Send the file itself as the body, as curl --data-binary @FILE does.");
  }
  return readBytes(request, maxBytes);
}

/** Reads JSON whatever the Content-Type says, since `curl -d` calls it a form. No body is an empty object. */
export async function readJsonObject(request: Request): Promise<JsonObject> {
  const text = decode(await readBytes(request, MAX_BODY_BYTES));
  const value = text.trim() === "" ? {} : parse(text);
  if (!isJsonObject(value)) throw new ServiceError("invalid_request", "The body must be a JSON object.");
  if (isDeeperThan(MAX_JSON_DEPTH, value)) {
    throw new ServiceError("invalid_request", `The body may nest JSON ${MAX_JSON_DEPTH} levels deep. Flatten it.`);
  }
  return value;
}

function decode(bytes: Uint8Array): string {
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: false }).decode(bytes);
  } catch {
    throw new ServiceError("invalid_json", "The body is not UTF-8. Save or send it in that encoding.");
  }
}

function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new ServiceError("invalid_json", `The body is not JSON: ${error instanceof Error ? error.message : error}`);
  }
}
