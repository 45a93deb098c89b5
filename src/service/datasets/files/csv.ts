import Papa from "papaparse";
import { PAUSE, type Paced, type Pause } from "../../../lib/pause.ts";
import { MAX_ROW_BYTES } from "../limits.ts";
import { badFile, type FileText, type Line, type Reading, type Row } from "./row.ts";
import { findHeader, type Header, isBetter, rowsUnder } from "./table.ts";

const DELIMITERS = [",", "\t", ";", "|"];
const HEAD_LENGTH = 256 * 1024;

/** A line, and what is wrong with it. A fault counts only under the header, since a title need not be CSV. */
type CsvLine = Line & { fault?: string };

/** CSV or TSV. The delimiter is the one that a `sep=` line names, else the one that gives the best header. */
export function* csvRows(text: FileText, reading: Reading): Paced<Row> {
  const [start = ""] = text();
  const declared = /^"?sep=([^\p{L}\d"\r\n\P{ASCII}])"?[,;\t]*(?:\r\n?|\n)/iu.exec(start.slice(0, 100));
  const from = declared?.[0].length ?? 0;
  let best: (Header & { delimiter: string }) | undefined;
  for (const delimiter of declared?.[1] ? [declared[1]] : DELIMITERS) {
    const header = yield* findHeader(linesOf(slice(text(), from, from + HEAD_LENGTH), delimiter), reading);
    if (header && (!best || isBetter(header, best))) best = { ...header, delimiter };
  }
  if (!best) return;
  reading.delimiter = best.delimiter;
  const lines = linesOf(slice(text(), from), best.delimiter);
  yield* rowsUnder(best.line, soundLines(lines, best), ({ number }) => `Row ${number}`);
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

function* linesOf(pieces: Iterable<string>, delimiter: string): Paced<CsvLine> {
  const parser = new Papa.Parser({ delimiter, newline: "\n" });
  let number = 0;
  let rest = "";
  function* parse(isLast: boolean): Generator<CsvLine> {
    const { data, errors, meta } = parser.parse(rest, 0, !isLast);
    const broken = new Set(errors.map(({ row }) => row));
    rest = rest.slice(meta.cursor);
    for (const [index, cells] of data.entries()) {
      const fault = 'A quoted value is not closed. Write a quote inside one as "".';
      yield broken.has(index) ? { number: ++number, cells, fault } : { number: ++number, cells };
    }
  }
  let before = "";
  for (const piece of pieces) {
    const splitsLineBreak = before.endsWith("\r") && piece.startsWith("\n");
    rest += piece.slice(splitsLineBreak ? 1 : 0).replace(/\r\n?/g, "\n");
    before = piece;
    yield* parse(false);
    yield PAUSE;
    if (rest.length > MAX_ROW_BYTES) {
      yield { number: number + 1, cells: [], fault: "It is longer than 1 MB. Look for a quote that is not closed." };
      return;
    }
  }
  // The line break lets a closing quote be followed by spaces, as on every other line.
  rest += "\n";
  yield* parse(true);
}
