import { z } from "zod";
import { isJsonObject, type JsonObject } from "../../../lib/json.ts";
import { clip } from "../../../lib/text.ts";

const MAX_CHARACTERS = 20_000;

const type = z.enum(["object", "array", "string", "number", "integer", "boolean", "null"]);
const count = z.int().min(0);
const names = z.array(z.string());
const one = z.union([z.boolean(), z.looseObject({})], "A schema is an object, true or false.");
const several = z.array(one).min(1);
const named = z.record(z.string(), one);
const pattern = z.string().refine(isPattern, "It is not a regular expression that compiles with the u flag.");
const unsupported = z.never('It is not supported. Use $ref with a pointer, such as "#/$defs/name".');
const all = (keywords: string, shape: z.ZodType): Record<string, z.ZodType> =>
  Object.fromEntries(keywords.split(" ").map((keyword) => [keyword, shape]));

/** Keywords whose schemas apply to the same value, so that a circle of them never ends. */
const SAME_VALUE = {
  ...all("not if then else", one),
  ...all("allOf anyOf oneOf", several),
  dependentSchemas: named,
  dependencies: z.record(z.string(), z.union([one, names])),
};
const OTHER_VALUES = {
  ...all("additionalProperties unevaluatedProperties propertyNames additionalItems unevaluatedItems contains", one),
  ...all("properties $defs definitions", named),
  patternProperties: z.record(pattern, one),
  prefixItems: several,
  items: z.union([one, several], "A schema is an object, true or false."),
};
const BY_NAME = ["properties", "patternProperties", "dependentSchemas", "dependencies", "$defs", "definitions"];

/** One level of a schema. As the standard says, other keywords are notes. */
const level = z
  .looseObject({
    ...SAME_VALUE,
    ...OTHER_VALUES,
    ...all("minLength maxLength minItems maxItems minContains maxContains minProperties maxProperties", count),
    ...all("minimum maximum exclusiveMinimum exclusiveMaximum", z.number()),
    ...all("$dynamicRef $recursiveRef", unsupported),
    ...all("$ref format", z.string()),
    type: z.union([type, z.array(type).min(1)], `Use one or more of ${type.options.join(", ")}.`),
    enum: z.array(z.unknown()).min(1),
    required: names,
    dependentRequired: z.record(z.string(), names),
    multipleOf: z.number().positive(),
    uniqueItems: z.boolean(),
    pattern,
  })
  .partial();

type Path = string[];
interface Part {
  path: Path;
  schema: JsonObject | boolean;
}
interface Fault {
  path: Path;
  message: string;
}

/** A JSON Schema for an answer: whole in itself, and sound. */
export const answerSchemaField = z
  .custom<JsonObject>(isJsonObject, "Send a JSON Schema, as an object.")
  .superRefine((schema, context) => {
    const fault = faultIn(schema);
    if (fault) context.addIssue({ code: "custom", ...fault });
  })
  .meta({ type: "object", description: "A JSON Schema that the run's `output` will be valid against." });

/** Where each `$ref` of a sound schema leads. */
export function referencesIn(root: JsonObject): [string, Path][] {
  const references = partsOf({ path: [], schema: root }).flatMap(({ schema }) => referenceOf(schema) ?? []);
  return [...new Set(references)].map((reference) => [reference, pathOf(reference) ?? []]);
}

function faultIn(root: JsonObject): Fault | null {
  if (JSON.stringify(root).length > MAX_CHARACTERS) {
    return { path: [], message: `A schema may have ${MAX_CHARACTERS} characters as JSON. Shorten it.` };
  }
  const parts = new Map(partsOf({ path: [], schema: root }).map((part) => [JSON.stringify(part.path), part]));
  const onward = new Map<string, string[]>();
  for (const [key, part] of parts) {
    if (typeof part.schema === "boolean") continue;
    const [issue] = level.safeParse(part.schema).error?.issues ?? [];
    if (issue) return { path: [...part.path, ...issue.path.map(String)], message: issue.message };
    const next = childrenOf(part, SAME_VALUE).map(({ path }) => JSON.stringify(path));
    const reference = referenceOf(part.schema);
    if (reference !== null) {
      const target = JSON.stringify(pathOf(reference));
      const message = `"${clip(reference, 100)}" is no part of this schema. Use a pointer, such as "#/$defs/name".`;
      if (!parts.has(target)) return { path: [...part.path, "$ref"], message };
      next.push(target);
    }
    onward.set(key, next);
  }
  const endless = parts.get(firstInCircle(onward) ?? "");
  return endless ? { path: endless.path, message: "Its $ref leads back to it without end." } : null;
}

function firstInCircle(onward: ReadonlyMap<string, string[]>): string | undefined {
  const visits = new Map<string, "open" | "done">();
  const search = (keys: Iterable<string>): string | undefined => {
    for (const key of keys) {
      if (visits.get(key) === "open") return key;
      if (visits.has(key)) continue;
      visits.set(key, "open");
      const found = search(onward.get(key) ?? []);
      if (found) return found;
      visits.set(key, "done");
    }
    return undefined;
  };
  return search(onward.keys());
}

function partsOf(part: Part): Part[] {
  return [part, ...childrenOf(part, { ...SAME_VALUE, ...OTHER_VALUES }).flatMap(partsOf)];
}

function childrenOf({ path, schema }: Part, keywords: object): Part[] {
  if (typeof schema === "boolean") return [];
  const asPart = (value: unknown, ...steps: string[]): Part[] =>
    isJsonObject(value) || typeof value === "boolean" ? [{ path: [...path, ...steps], schema: value }] : [];
  return Object.keys(keywords).flatMap((keyword) => {
    const value = schema[keyword];
    const holdsSeveral = Array.isArray(value) || (isJsonObject(value) && BY_NAME.includes(keyword));
    if (!holdsSeveral) return asPart(value, keyword);
    return Object.entries(value).flatMap(([name, inner]) => asPart(inner, keyword, name));
  });
}

function referenceOf(schema: Part["schema"]): string | null {
  return typeof schema !== "boolean" && typeof schema.$ref === "string" ? schema.$ref : null;
}

/** Null unless the reference is a JSON Pointer into the same schema. */
function pathOf(reference: string): Path | null {
  try {
    const [start, ...steps] = decodeURIComponent(reference).split("/");
    return start === "#" ? steps.map((step) => step.replaceAll("~1", "/").replaceAll("~0", "~")) : null;
  } catch {
    return null;
  }
}

function isPattern(source: string): boolean {
  try {
    new RegExp(source, "u");
    return true;
  } catch {
    return false;
  }
}
