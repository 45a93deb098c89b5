import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import { z } from "zod";

export type JsonObject = Record<string, unknown>;

export function isJsonObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/**
 * Passes the object on as it came, where `z.record` would silently drop a key named `__proto__`.
 * Without the union, the OpenAPI description would lose a `nullable()` that is added to it.
 * The annotation keeps zod out of the console's bundle, which uses the rest of this file.
 */
export const jsonObjectSchema = /* @__PURE__ */ (() =>
  z.union([
    z.custom<JsonObject>(isJsonObject, "Send a JSON object.").meta({ type: "object", additionalProperties: true }),
  ]))();

/** `undefined` where the text is not JSON. */
export function tryParseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** JSON with sorted keys, so that equal values give equal text. */
export function canonicalJson(value: unknown): string {
  return JSON.stringify(value, (_key, inner: unknown) =>
    isJsonObject(inner) ? Object.fromEntries(Object.entries(inner).sort(([a], [b]) => (a < b ? -1 : 1))) : inner,
  );
}

export function sha256Hex(text: string): string {
  return bytesToHex(sha256(utf8ToBytes(text)));
}

export function hashJson(value: unknown): string {
  return sha256Hex(canonicalJson(value));
}

export function isDeeperThan(levels: number, value: unknown): boolean {
  if (typeof value !== "object" || value === null) return false;
  return levels === 0 || Object.values(value).some((inner) => isDeeperThan(levels - 1, inner));
}
