import { csvLines, declaredDelimiter } from "../../lib/csv-lines.ts";
import { isJsonObject, tryParseJson } from "../../lib/json.ts";
import { withoutPauses } from "../../lib/pause.ts";

/** A table as it is written, between two places in a text. */
export interface Grid {
  header: string[];
  rows: unknown[][];
  start: number;
  end: number;
  /** Why its rows cannot be trusted to line up with its columns. */
  fault?: string;
}

const DELIMITERS = ["\t", ";", ","];
/** Titles and notes may stand above the header. */
const HEAD_LINES = 30;
const MAX_NAME = 100;
const MAX_COLUMNS = 500;
const RULE_LINE = /^[\s|:]*-[-\s|:]*$/;
const BAR = /(?<!\\)\|/;

const isFilled = (cell: string): boolean => cell.trim() !== "";

/** The tables in a text. CSV, TSV and JSON fill a whole text, while rows parted by `|` may stand among prose. */
export function gridsIn(text: string): Grid[] {
  const json = jsonGrid(text);
  if (json) return [json];
  const declared = declaredDelimiter(text);
  const delimited = (declared ? [declared.delimiter] : DELIMITERS).map((delimiter) =>
    delimitedGrids(text, delimiter, declared?.length ?? 0),
  );
  const evenRows = (grids: Grid[]): number =>
    grids.flatMap(({ header, rows }) => rows.filter((row) => row.length === header.length)).length;
  const best = [barGrids(text), ...delimited].reduce((a, b) => (evenRows(b) > evenRows(a) ? b : a));
  return (best.length > 0 ? best : columnOfNumbers(text)).filter(({ header }) => header.length <= MAX_COLUMNS);
}

/** A list of objects, alone, a line each, or as the one list in an object. */
function jsonGrid(text: string): Grid | undefined {
  if (!/^\s*[[{]/.test(text)) return undefined;
  const whole = tryParseJson(text.trim());
  const lists = isJsonObject(whole) ? Object.values(whole).filter(Array.isArray) : [whole];
  const rows =
    whole === undefined
      ? text
          .trim()
          .split(/\s*\n\s*/)
          .map(tryParseJson)
      : lists.length === 1 && lists[0];
  if (!Array.isArray(rows) || rows.length === 0 || !rows.every(isJsonObject)) return undefined;
  const header = [...new Set(rows.flatMap(Object.keys))];
  if (header.length > MAX_COLUMNS) return undefined;
  const cellsOf = (row: Record<string, unknown>): unknown[] =>
    header.map((name) => (Object.hasOwn(row, name) ? row[name] : ""));
  return { header, rows: rows.map(cellsOf), start: 0, end: text.length };
}

function delimitedGrids(text: string, delimiter: string, from: number): Grid[] {
  const all = withoutPauses(csvLines([text.slice(from).replace(/^\uFEFF/, "")], delimiter, text.length));
  const lines = [...all].filter(({ cells }) => cells.some(isFilled));
  const widths = lines.map(({ cells }) => cells.length).sort((a, b) => a - b);
  const usual = Math.max(2, widths[Math.floor(widths.length / 2)] ?? 0);
  // A spreadsheet pads a title with empty cells.
  const isHeader = ({ cells }: { cells: string[] }): boolean =>
    cells.length >= usual && (cells.filter(isFilled).length > 1 || !isFilled(cells[0] ?? ""));
  const at = lines.slice(0, HEAD_LINES).findIndex(isHeader);
  const [header, body] = [lines[at]?.cells ?? [], lines.slice(at + 1)];
  const isProse = header.some((name) => name.length > MAX_NAME) || /\p{L}{4}[.:!]$/u.test(header.at(-1) ?? "");
  const even = body.filter(({ cells }) => cells.length === header.length);
  if (at < 0 || isProse || even.length <= Math.max(at - 1, body.length / 2)) return [];
  const broken = body.find(({ cells, fault }) => fault || cells.slice(header.length).some(isFilled));
  const fault = broken && `Row ${broken.number}: ${broken.fault ?? "It has more cells than the header."}`;
  return [{ header, rows: body.map(({ cells }) => cells), start: 0, end: text.length, ...(fault && { fault }) }];
}

function barGrids(text: string): Grid[] {
  const grids: Grid[] = [];
  const lines = [...text.matchAll(/^.*\S.*$/gm)];
  let open: Grid | undefined;
  let isBoxed = false;
  for (const [place, { 0: line, index }] of lines.entries()) {
    if (!BAR.test(line)) open = undefined;
    // Only a line under the header is a rule: further down, dashes are empty cells.
    if (!BAR.test(line) || (open?.rows.length === 0 && RULE_LINE.test(line))) continue;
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

/** A file of one column has no delimiter to tell it by. */
function columnOfNumbers(text: string): Grid[] {
  const [name = "", ...cells] = text.trim().split(/\s*\n\s*/);
  const isColumn = cells.length > 1 && name.length <= MAX_NAME && cells.every((cell) => /^[^\p{L}]+$/u.test(cell));
  return isColumn
    ? [{ header: [name], rows: cells.map((cell) => [cell.replace(/^"(.*)"$/, "$1")]), start: 0, end: text.length }]
    : [];
}
