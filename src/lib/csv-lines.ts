/// <reference path="./papaparse.d.ts" />
import Papa from "papaparse";
import { PAUSE, type Paced } from "./pause.ts";

/** A row, numbered as a spreadsheet shows it, and what is wrong with it. */
export interface CsvLine {
  number: number;
  cells: string[];
  fault?: string;
}

/** The delimiter that an opening `sep=` line names, and the length of that line. */
export function declaredDelimiter(start: string): { delimiter: string; length: number } | undefined {
  const [line, delimiter] = /^"?sep=([^\p{L}\d"\r\n\P{ASCII}])"?[,;\t]*(?:\r\n?|\n)/iu.exec(start.slice(0, 100)) ?? [];
  return line && delimiter ? { delimiter, length: line.length } : undefined;
}

/** The lines of CSV that comes in pieces. One of over `maxMegabytes` ends them. */
export function* csvLines(
  pieces: Iterable<string>,
  delimiter: string,
  maxMegabytes: number = Number.POSITIVE_INFINITY,
): Paced<CsvLine> {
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
    if (rest.length > maxMegabytes * 2 ** 20) {
      yield {
        number: number + 1,
        cells: [],
        fault: `It is longer than ${maxMegabytes} MB. Look for a quote that is not closed.`,
      };
      return;
    }
  }
  // The line break lets a closing quote be followed by spaces, as on every other line.
  rest += "\n";
  yield* parse(true);
}
