import { canonicalJson, isJsonObject, type JsonObject } from "../../src/lib/json.ts";

/** The JSON merge patch (RFC 7396) that turns `from` into `to`. Such a patch removes a key that it sets to null. */
export function patchBetween(from: JsonObject, to: JsonObject): JsonObject {
  const before = new Map(Object.entries(from));
  const removed = [...before.keys()].filter((key) => !Object.hasOwn(to, key)).map((key) => [key, null]);
  const changed = Object.entries(to).flatMap(([key, value]) => {
    const old = before.get(key);
    if (canonicalJson(old) === canonicalJson(value)) return [];
    return [[key, isJsonObject(old) && isJsonObject(value) ? patchBetween(old, value) : value]];
  });
  return Object.fromEntries([...removed, ...changed]);
}
