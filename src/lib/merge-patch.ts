import { canonicalJson, isJsonObject, type JsonObject } from "./json.ts";

/** RFC 7396. Built from entries, so that a key such as `__proto__` stays a key. */
export function mergePatch(target: unknown, patch: unknown): unknown {
  if (!isJsonObject(patch)) return patch;
  const merged = new Map(isJsonObject(target) ? Object.entries(target) : []);
  for (const [key, value] of Object.entries(patch)) {
    if (value === null) merged.delete(key);
    else merged.set(key, mergePatch(merged.get(key), value));
  }
  return Object.fromEntries(merged);
}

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
