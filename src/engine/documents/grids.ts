import { declaredDelimiter } from "../../lib/csv-lines.ts";
import { isJsonObject, tryParseJson } from "../../lib/json.ts";
import { isNumber } from "./cells.ts";
import { delimitedTable, MAX_NAME } from "./delimited.ts";

/** A table as it is written, between two places in a text. */
export interface Grid {
  header: string[];
  rows: unknown[][];
  start: number;
  end: number;
  delimiter?: string;
  /** Why its rows cannot be trusted to line up with its columns. */
  fault?: string;
}

const DELIMITERS = ["\t", ";", ","];
const MAX_COLUMNS = 500;
const RULE_LINE = /^[\s|:+]*-[-\s|:+]*$/;
const BAR = /(?<!\\)\|/;

/** The tables in a text. CSV, TSV and JSON fill a whole text, while rows parted by `|` may stand among prose. */
export function gridsIn(text: string): Grid[] {
  const json = jsonGrid(text);
  if (json) return [json];
  const column = columnOfNumbers(text);
  if (column) return [column];
  const declared = declaredDelimiter(text);
  const csv = text.slice(declared?.length).replace(/^\uFEFF/, "");
  const delimited = (declared ? [declared.delimiter] : DELIMITERS).map((delimiter): Grid[] => {
    const table = delimitedTable(csv, delimiter);
    return table ? [{ ...table, delimiter, start: 0, end: text.length }] : [];
  });
  const evenRows = (grids: Grid[]): number =>
    grids.flatMap(({ header, rows }) => rows.filter((row) => row.length === header.length)).length;
  const best = [barGrids(text), ...delimited].reduce((a, b) => (evenRows(b) > evenRows(a) ? b : a));
  return best.filter(({ header }) => header.length <= MAX_COLUMNS);
}

function isListOfObjects(value: unknown): value is Record<string, unknown>[] {
  return Array.isArray(value) && value.length > 0 && value.every(isJsonObject);
}

/** A list of objects, alone, a line each, or as the one such list in an object. */
function jsonGrid(text: string): Grid | undefined {
  if (!/^\s*[[{]/.test(text)) return undefined;
  const whole = tryParseJson(text.trim());
  const lists = isJsonObject(whole) ? Object.values(whole).filter(isListOfObjects) : [whole];
  const rows =
    whole === undefined
      ? text
          .trim()
          .split(/\s*\n\s*/)
          .map(tryParseJson)
      : lists.length === 1 && lists[0];
  if (!isListOfObjects(rows)) return undefined;
  const header = [...new Set(rows.flatMap(Object.keys))];
  if (header.length > MAX_COLUMNS) return undefined;
  const cellsOf = (row: Record<string, unknown>): unknown[] =>
    header.map((name) => (Object.hasOwn(row, name) ? row[name] : ""));
  return { header, rows: rows.map(cellsOf), start: 0, end: text.length };
}

function barGrids(text: string): Grid[] {
  const grids: Grid[] = [];
  const lines = [...text.matchAll(/^.*\S.*$/gm)];
  let open: Grid | undefined;
  let isBoxed = false;
  for (const [place, { 0: line, index }] of lines.entries()) {
    // Only a line under the header is a rule: further down, dashes are empty cells.
    if (open?.rows.length === 0 && RULE_LINE.test(line)) continue;
    if (!BAR.test(line)) {
      open = undefined;
      continue;
    }
    const isAfterGap = open !== undefined && /\n\s*\n/.test(text.slice(open.end - 1, index)) && open.rows.length > 0;
    const isHeader =
      RULE_LINE.test(lines[place + 1]?.[0] ?? "") || cellsOf(line, isBoxed).length !== open?.header.length;
    if (!open || (isAfterGap && isHeader)) {
      isBoxed = /^\s*\|.*\|\s*$/.test(line);
      open = { header: cellsOf(line, isBoxed), rows: [], start: index, end: index };
      grids.push(open);
    } else open.rows.push(cellsOf(line, isBoxed));
    open.end = Math.min(text.length, index + line.length + (text[index + line.length] === "\r" ? 2 : 1));
  }
  return grids.filter(({ rows }) => rows.length > 0);
}

function cellsOf(line: string, isBoxed: boolean): string[] {
  const inner = isBoxed ? line.trim().replace(/^\||(?<!\\)\|$/g, "") : line;
  return inner.split(BAR).map((cell) =>
    cell
      .trim()
      .replaceAll("\\|", "|")
      .replace(/^(\*\*|__|`)(.+)\1$/, "$2"),
  );
}

/** A file of one column has no delimiter to tell it by, and its numbers may hold commas. */
function columnOfNumbers(text: string): Grid | undefined {
  const [name = "", ...lines] = text.trim().split(/\s*\n\s*/);
  const cells = lines.map((line) => line.replace(/^"(.*)"$/, "$1"));
  const isCell = (cell: string): boolean => isNumber(cell) || /^[^\p{L},;\t|]+$/u.test(cell);
  const isName = name.length <= MAX_NAME && !/[,;\t|]/.test(name.replace(/^"[^"]*"$/, ""));
  if (cells.length < 2 || !isName || !cells.every(isCell)) return undefined;
  return { header: [name.replace(/^"(.*)"$/, "$1")], rows: cells.map((cell) => [cell]), start: 0, end: text.length };
}
