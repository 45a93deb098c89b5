import { clip } from "../../lib/text.ts";
import type { Passage } from "../domain/document.ts";
import { estimateTokens } from "../domain/tokens.ts";
import type { LongTable } from "./long-tables.ts";

const FIRST_ROWS = 3;
/** A column with no more values than this is a category, and a filter must spell them as the table does. */
const MAX_CATEGORIES = 8;
const MAX_CELL = 60;
const MAX_LINE = 1_200;
/** A program whose writer never saw such a row would count everything twice. */
const TOTAL = /^(?:grand |sub-? ?)?totals?\b|\btotal:?$/i;

/** How a program gets every row. A small model that is only told the tables' names reads the first alone. */
export function rowsExpression(parts: LongTable["parts"]): string {
  const ids = parts.map(({ id }) => JSON.stringify(id));
  return ids.length === 1 ? `tables[${ids}]` : `[${ids}].flatMap((id) => tables[id])`;
}

/** What stands for a long table in a prompt: its size, its columns and its first rows. */
export function outlineOf({ parts, passages }: LongTable): Passage {
  const [{ id, documentId, columns }] = parts;
  const rows = parts.flatMap((part) => part.rows);
  const brief = (cell: unknown): unknown => (typeof cell === "string" ? clip(cell, MAX_CELL) : cell);
  const described = columns.map((name, at) => {
    const values = [...new Set(rows.map((row) => row[at]))];
    const filled = values.filter((value) => value !== "");
    if (filled.every((value) => typeof value === "number")) return `${JSON.stringify(name)} (numbers)`;
    const listed = values.length <= MAX_CATEGORIES ? ` (one of ${JSON.stringify(values.map(brief))})` : "";
    return JSON.stringify(name) + listed;
  });
  const shown = (row: unknown[]): string =>
    JSON.stringify(Object.fromEntries(columns.map((name, at) => [name, brief(row[at])])));
  const totals = rows.slice(FIRST_ROWS).filter((row) => TOTAL.test(String(row.find((cell) => cell !== ""))));
  const lines = [
    parts.length === 1
      ? `The table "${id}" has ${rows.length} rows.`
      : `These ${rows.length} rows are spread over ${parts.length} tables. All of them are ${rowsExpression(parts)}`,
    `Columns: ${described.join(", ")}`,
    "First rows:",
    ...rows.slice(0, FIRST_ROWS).map(shown),
    ...(totals.length > 0 ? ["Rows that may be totals of others:", ...totals.slice(-FIRST_ROWS).map(shown)] : []),
  ];
  const text = lines.map((line) => clip(line, MAX_LINE)).join("\n");
  const position = (passages[0]?.position ?? 0) - 0.5;
  return { documentId, position, text, tokens: estimateTokens(text), isFirst: true, isLast: false };
}
