import { clip, oneLine } from "../src/lib/text.ts";
import type { CommonOptions } from "./options.ts";

/** Text from a model or a tenant must not steer the terminal. */
export function printable(text: string): string {
  return text.replaceAll("\r\n", "\n").replace(/(?![\n\t])\p{Cc}/gu, "\uFFFD");
}

/** Writes control and format characters as escapes, which mean the same inside JSON. Tabs stay. */
export function escapeInvisible(text: string): string {
  const escaped = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return text.replace(/(?!\t)[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu, (character) => character.split("").map(escaped).join(""));
}

export function say(text: string): void {
  console.log(printable(text));
}

/** Progress and remarks, which stay out of the result. */
export function tell(text: string): void {
  console.error(printable(text));
}

/** A command's result: `value` under --json, else `text`. */
export function print({ json }: CommonOptions, value: unknown, text: string): void {
  if (json) console.log(escapeInvisible(JSON.stringify(value ?? null)));
  else say(text);
}

/** Text or JSON, cut to fit a table's cell. */
export function shorten(value: unknown, length: number): string {
  return clip(oneLine(typeof value === "string" ? value : JSON.stringify(value)), length);
}

export function table(rows: (string | number)[][]): string {
  const widths: number[] = [];
  for (const row of rows) {
    for (const [column, cell] of row.entries()) widths[column] = Math.max(widths[column] ?? 0, String(cell).length);
  }
  const lines = rows.map((row) => row.map((cell, column) => String(cell).padEnd(widths[column] ?? 0)).join("  "));
  return lines.map((line) => line.trimEnd()).join("\n");
}
