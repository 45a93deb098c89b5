import { isJsonObject, type JsonObject } from "../../../../src/lib/json.ts";
import { mergePatch, patchBetween } from "../../../../src/lib/merge-patch.ts";
import { FieldError } from "../../../lib/form-words.ts";
import type { Setting } from "./settings.ts";

/** A configuration, and the texts that were typed over its settings. They are kept as typed, finished or not. */
export interface Draft {
  base: unknown;
  typed: ReadonlyMap<string, { setting: Setting; text: string }>;
}

const keysOf = (path: string): string[] => (path ? path.split(".") : []);

/** A setting's name in the request that stores a version. */
export const paramOfSetting = ({ path }: Setting): string => ["config", ...keysOf(path)].join(".");

export function valueAt(config: unknown, path: string): unknown {
  return keysOf(path).reduce((value, key) => (isJsonObject(value) ? value[key] : undefined), config);
}

function withValue(config: unknown, [key, ...rest]: string[], value: unknown): unknown {
  if (key === undefined) return value;
  const object = isJsonObject(config) ? config : {};
  return { ...object, [key]: withValue(object[key], rest, value) };
}

export const draftOf = (base: unknown): Draft => ({ base, typed: new Map() });

function shown(base: unknown, { path, kind }: Setting): string {
  const value = valueAt(base, path) ?? null;
  return value === null ? "" : kind === "json" ? JSON.stringify(value, null, 2) : String(value);
}

export function textOf({ base, typed }: Draft, setting: Setting): string {
  return typed.get(setting.path)?.text ?? shown(base, setting);
}

export function withText({ base, typed }: Draft, setting: Setting, text: string): Draft {
  const next = new Map(typed).set(setting.path, { setting, text });
  if (text === shown(base, setting)) next.delete(setting.path);
  return { base, typed: next };
}

/** Replaces a value, and whatever was typed within it. */
export function withReplaced({ base, typed }: Draft, path: string, value: unknown): Draft {
  const others = [...typed].filter(([each]) => !`${each}.`.startsWith(`${path}.`));
  return { base: withValue(base, keysOf(path), value), typed: new Map(others) };
}

/** Null, which restores the default, for an empty text. */
export function readText(setting: Setting, text: string): unknown {
  const { kind, path } = setting;
  const refuse = (message: string): FieldError => new FieldError(paramOfSetting(setting), message);
  let value: unknown = kind === "text" ? text.trim() : text;
  if (text.trim() === "") value = null;
  else if (kind === "number") value = Number(text);
  else if (kind === "flag") value = text === "true";
  else if (kind === "json") {
    try {
      value = JSON.parse(text);
    } catch (error) {
      throw refuse(`This is not JSON: ${(error as SyntaxError).message}`);
    }
  }
  if (path === "" && !isJsonObject(value)) throw refuse("Give an object.");
  return value;
}

/** The draft's configuration. A text that cannot be read is left out of it, and the first such is the `fault`. */
export function readDraft({ base, typed }: Draft): { config: unknown; fault?: unknown } {
  let [config, fault]: [unknown, unknown] = [base, undefined];
  for (const { setting, text } of typed.values()) {
    try {
      config = withValue(config, keysOf(setting.path), readText(setting, text));
    } catch (error) {
      fault ??= error;
    }
  }
  return { config, fault };
}

/** To the server, a setting that is null and one that is left out are the same. */
export const withoutNulls = (config: unknown): JsonObject => mergePatch({}, config) as JsonObject;

export const patchFor = (stored: unknown, config: unknown): JsonObject =>
  patchBetween(withoutNulls(stored), withoutNulls(config));
