import { type CsvLine, csvLines, declaredDelimiter } from "../../../lib/csv-lines.ts";
import { PAUSE, type Paced, type Pause } from "../../../lib/pause.ts";
import { MAX_ROW_MEGABYTES } from "../limits.ts";
import { badFile, type FileText, type Line, type Reading, type Row } from "./row.ts";
import { findHeader, type Header, isBetter, rowsUnder } from "./table.ts";

const DELIMITERS = [",", "\t", ";", "|"];
const HEAD_LENGTH = 256 * 1024;

/** CSV or TSV. The delimiter is the one that a `sep=` line names, else the one that gives the best header. */
export function* csvRows(text: FileText, reading: Reading): Paced<Row> {
  const [start = ""] = text();
  const declared = declaredDelimiter(start);
  const from = declared?.length ?? 0;
  let best: (Header & { delimiter: string }) | undefined;
  for (const delimiter of declared ? [declared.delimiter] : DELIMITERS) {
    const header = yield* findHeader(
      csvLines(slice(text(), from, from + HEAD_LENGTH), delimiter, MAX_ROW_MEGABYTES),
      reading,
    );
    if (header && (!best || cutsBetter(header, best))) best = { ...header, delimiter };
  }
  if (!best) return;
  reading.delimiter = best.delimiter;
  const lines = csvLines(slice(text(), from), best.delimiter, MAX_ROW_MEGABYTES);
  yield* rowsUnder(best.line, soundLines(lines, best), ({ number }) => `Row ${number}`);
}

/** Where no name is known, the commas in a row's prose can make it the widest line. A delimiter cuts all lines alike. */
function cutsBetter(header: Header, other: Header): boolean {
  const isOpen = header.rating === 0 && other.rating === 0 && header.alike !== other.alike;
  return isOpen ? header.alike > other.alike : isBetter(header, other);
}

function* slice(pieces: Iterable<string>, from: number, to = Number.POSITIVE_INFINITY): Generator<string> {
  let start = 0;
  for (const piece of pieces) {
    yield piece.slice(Math.max(0, from - start), to - start);
    start += piece.length;
    if (start >= to) return;
  }
}

function* soundLines(lines: Iterable<CsvLine | Pause>, { line: header, rating }: Header): Paced<Line> {
  const filledTo = ({ cells }: Line): number => cells.findLastIndex((cell) => cell.trim() !== "") + 1;
  const width = filledTo(header);
  // As in `question, answer`: the space belongs to the separator, not to the value.
  const isSpaced = header.cells.slice(1).every((name) => name.startsWith(" "));
  for (const line of lines) {
    if (line === PAUSE) {
      yield line;
      continue;
    }
    // A title above the header need not be CSV.
    if (line.fault && line.number >= header.number) throw badFile(`Row ${line.number}: ${line.fault}`);
    if (rating > 0 && line.number > header.number && filledTo(line) > width) {
      const counts = `It has ${filledTo(line)} cells, and the header has ${width}.`;
      throw badFile(`Row ${line.number}: ${counts} Put quotes around a value that holds the separator.`);
    }
    yield isSpaced
      ? { ...line, cells: line.cells.map((cell, index) => (index > 0 ? cell.replace(/^ /, "") : cell)) }
      : line;
  }
}
