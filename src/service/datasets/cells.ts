import { isJsonObject, type JsonObject } from "../../lib/json.ts";
import type { Row } from "./files/row.ts";
import { asTyped, parseTyped, scalarAsText, TypedNumber } from "./files/typed-json.ts";

const PYTHON_ITEM = /\s*(?:'((?:[^'\\]|\\.)*)'|"((?:[^"\\]|\\.)*)"|(-?[\d.]+))\s*,?/gsy;
const ESCAPES: Record<string, string> = { n: "\n", r: "\r", t: "\t" };

export const isBlank = (value: unknown): boolean => value == null || (typeof value === "string" && value.trim() === "");

export const isRecord = (value: unknown): value is JsonObject => isJsonObject(value) && !(value instanceof TypedNumber);

/** The list or object that a table's cell spells, else the value itself. Its numbers are still as they were typed. */
export function spelled({ isText }: Pick<Row, "isText">, value: unknown): unknown {
  if (!isText || typeof value !== "string" || !/^\s*[[{]/.test(value)) return value;
  try {
    return parseTyped(value);
  } catch {
    return pythonList(value.trim()) ?? value;
  }
}

/** Undefined for a list, an object or null. */
export function scalarText(value: unknown): string | undefined {
  if (Array.isArray(value) || isRecord(value)) return undefined;
  const text = scalarAsText(asTyped(value));
  return typeof text === "string" ? text : undefined;
}

/** A list of texts as pandas writes one: `['a', "b's"]`, and for an array without the commas. */
function pythonList(text: string): string[] | undefined {
  if (!/^\[\s*['"]/.test(text) || !text.endsWith("]")) return undefined;
  const inner = text.slice(1, -1).trim();
  const items = [...inner.matchAll(PYTHON_ITEM)];
  if (items.reduce((length, [item]) => length + item.length, 0) < inner.length) return undefined;
  return items.map(([, single, double, number = ""]) =>
    (single ?? double ?? number).replace(/\\(?:x(\p{AHex}{2})|u(\p{AHex}{4})|([nrt\\'"]))/gu, (_all, x, u, letter) =>
      letter ? (ESCAPES[letter] ?? letter) : String.fromCharCode(Number.parseInt(x ?? u, 16)),
    ),
  );
}
