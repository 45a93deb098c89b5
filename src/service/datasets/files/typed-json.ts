import { trimAny } from "../../../lib/text.ts";
import { MAX_JSON_DEPTH } from "../../common/limits.ts";
import { badFile } from "./row.ts";

/** A number whose spelling `JSON.parse` would change, such as `1.50` or `9007199254740993`. */
export class TypedNumber {
  readonly text: string;

  constructor(text: string) {
    this.text = text;
  }
}

export function parseTyped(text: string): unknown {
  return JSON.parse(text, (_key, value: unknown, context?: { source?: string }) =>
    typeof value === "number" && context?.source && context.source !== String(value)
      ? new TypedNumber(context.source)
      : value,
  );
}

/** A bare number becomes its text, as typed. */
export function asTyped(value: unknown): unknown {
  return value instanceof TypedNumber ? value.text : plain(value);
}

/** Plain JSON, in which a number stays one unless that would lose some of its digits. */
export function plain(value: unknown, depth = 0): unknown {
  if (value instanceof TypedNumber) {
    const number = Number(value.text);
    return digitsOf(String(number)) === digitsOf(value.text) && Number.isFinite(number) ? number : value.text;
  }
  if (typeof value !== "object" || value === null) return value;
  if (depth === MAX_JSON_DEPTH) throw badFile(`JSON may nest ${MAX_JSON_DEPTH} levels deep. Flatten it.`);
  if (Array.isArray(value)) return value.map((inner) => plain(inner, depth + 1));
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, plain(inner, depth + 1)]));
}

function digitsOf(number: string): string {
  return trimAny(number.replace(/e.*|\D/gi, ""), "0");
}

/** A list or an object is left as it is, for the task to read or refuse. */
export function scalarAsText(value: unknown): unknown {
  return typeof value === "number" || typeof value === "boolean" ? String(value) : value;
}
