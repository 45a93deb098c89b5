import { type CsvLine, csvLines } from "../../lib/csv-lines.ts";
import { withoutPauses } from "../../lib/pause.ts";
import { isNumber } from "./cells.ts";

/** Titles and notes may stand above the header. */
const HEAD_LINES = 30;
export const MAX_NAME = 100;

const isFilled = (cell: string): boolean => cell.trim() !== "";
/** A spreadsheet pads every line to one width, so only the last filled cell tells a title from a row. */
const reachOf = ({ cells }: CsvLine): number => cells.findLastIndex(isFilled) + 1;
const endsSentence = ({ cells }: CsvLine): boolean => /[.:!]\s*$/.test(cells.at(-1) ?? "");

/** A text as one table of CSV with this delimiter, unless it is prose or its rows do not mostly fit a header. */
export function delimitedTable(
  text: string,
  delimiter: string,
): { header: string[]; rows: string[][]; fault?: string } | undefined {
  const all = withoutPauses(csvLines([withQuotesFirst(text, delimiter)], delimiter));
  const lines = [...all].filter(({ cells }) => cells.some(isFilled));
  const at = headerIn(lines);
  const [head, body] = [lines[at], lines.slice(at + 1)];
  if (!head || head.cells.some((name) => name.length > MAX_NAME)) return undefined;
  const header = head.cells;
  // Prose puts a space after a comma. A file that does not may also leave out a row's last cells.
  const isSpaced = header.some((name) => /^ +\S/.test(name));
  if (endsSentence(head) && (isSpaced || body.filter(endsSentence).length > body.length / 2)) return undefined;
  const fits = (line: CsvLine): boolean =>
    reachOf(line) <= header.length && line.cells.length >= (isSpaced ? header.length : 2);
  const fitting = body.filter((line) => fits(line) || (line.fault && !isSpaced));
  if (fitting.length <= Math.max(at - 1, body.length / 2)) return undefined;
  const broken = body.find((line) => line.fault || reachOf(line) > header.length);
  const fault = broken && `Row ${broken.number}: ${broken.fault ?? "It has more cells than the header."}`;
  const rows = body.map((line) => (fits(line) ? header.map((_, place) => line.cells[place] ?? "") : line.cells));
  return { header, rows, ...(fault && { fault }) };
}

/** In `pen, "1,200"`, the space would make the quotation marks part of the cell. */
function withQuotesFirst(text: string, delimiter: string): string {
  const mark = `\\u{${delimiter.charCodeAt(0).toString(16)}}`;
  return text.replace(new RegExp(`(?<=^|${mark}) {0,40}("[^"]*(?:""[^"]*)*")`, "gmu"), "$1");
}

/** The place of the first line that reaches as far as most do, or -1. */
function headerIn(lines: readonly CsvLine[]): number {
  const reaches = lines.map(reachOf).sort((a, b) => a - b);
  const usual = Math.max(2, reaches[Math.floor(reaches.length / 2)] ?? 0);
  const at = lines.slice(0, HEAD_LINES).findIndex((line) => reachOf(line) >= usual);
  // A header whose last names are empty falls short, and the first row is found in its place.
  const above = lines[at - 1]?.cells ?? [];
  const hasNames = above.length >= usual && above.filter(isFilled).length > 1 && !above.some(isNumber);
  return hasNames && lines[at]?.cells.some(isNumber) ? at - 1 : at;
}
