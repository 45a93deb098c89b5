import { isJsonObject, type JsonObject } from "../../lib/json.ts";

const MAX_DEPTH = 4;
const MAX_CHARACTERS = 3_000;
const SCALARS = ["string", "number", "integer", "boolean", "null"];

export const TEXT = { type: "string" };

export function objectOf(properties: JsonObject): JsonObject {
  return { type: "object", properties, required: Object.keys(properties), additionalProperties: false };
}

/**
 * The outline of an answer's schema, to hold a model's reply to; null where it has none that every provider takes.
 * Providers refuse most keywords and optional properties, and one refusal stops reply schemas for that model.
 */
export function outlineOf(schema: JsonObject | null | undefined): JsonObject | null {
  const outline = outlineAt(schema, 0);
  return outline && JSON.stringify(outline).length <= MAX_CHARACTERS ? outline : null;
}

function outlineAt(schema: unknown, depth: number): JsonObject | null {
  if (!isJsonObject(schema) || depth > MAX_DEPTH) return null;
  const { type, items, enum: choices } = schema;
  if (Array.isArray(choices) && choices.every((choice) => typeof choice === "string")) {
    return { type: "string", enum: choices };
  }
  if ([type].flat().every((each) => SCALARS.includes(String(each)))) return { type };
  if (type === "object") return objectOutline(schema, depth);
  const item = type === "array" && !schema.prefixItems ? outlineAt(items, depth + 1) : null;
  return item && { type, items: item };
}

function objectOutline(schema: JsonObject, depth: number): JsonObject | null {
  const { properties, required, additionalProperties, patternProperties } = schema;
  if (!isJsonObject(properties) || !Array.isArray(required) || additionalProperties || patternProperties) return null;
  const outlines = Object.entries(properties).map(([name, inner]) => [name, outlineAt(inner, depth + 1)] as const);
  const isWhole =
    required.length > 0 &&
    required.length === outlines.length &&
    outlines.every(([name, outline]) => outline && required.includes(name));
  return isWhole ? objectOf(Object.fromEntries(outlines)) : null;
}
