import { PAUSE, type Paced, type Pause } from "../../../lib/pause.ts";
import { MAX_COLUMNS } from "../limits.ts";
import { badFile, type Line, type Reading, type Row } from "./row.ts";

/** How far down the header may be, under titles and notes. */
const HEAD_LINES = 30;

export interface Header {
  line: Line;
  rating: number;
  /** How many lines of the head have as many cells as it has, where it has several. */
  alike: number;
}

const isFilled = (cell: string): boolean => cell.trim() !== "";
/** The first cell does not count, since the column of an index often has no name. */
const widthOf = ({ cells }: Line): number => cells.slice(1).filter(isFilled).length;

/** The line that looks most like the header. Where none does, the widest, so that a message can name its columns. */
export function* findHeader(lines: Iterable<Line | Pause>, { rateHeader }: Reading): Paced<never, Header | undefined> {
  let best: Omit<Header, "alike"> | undefined;
  const lengths: number[] = [];
  for (const line of lines) {
    if (line === PAUSE) yield line;
    if (line === PAUSE || !line.cells.some(isFilled)) continue;
    const header = { line, rating: rateHeader(line.cells.slice(0, MAX_COLUMNS)) };
    if (!best || isBetter(header, best)) best = header;
    if (lengths.push(line.cells.length) === HEAD_LINES) break;
  }
  const length = best?.line.cells.length;
  return best && { ...best, alike: lengths.filter((each) => each > 1 && each === length).length };
}

export function isBetter(header: Omit<Header, "alike">, other: Omit<Header, "alike">): boolean {
  return header.rating === other.rating ? widthOf(header.line) > widthOf(other.line) : header.rating > other.rating;
}

/** The rows under the header, without empty ones and repeats of the header. A nameless column is `column 3`. */
export function* rowsUnder(header: Line, lines: Iterable<Line | Pause>, placeOf: (line: Line) => string): Paced<Row> {
  const names = header.cells.map((name) => name.trim());
  const columns = [...names.entries()].filter(([, name]) => name !== "");
  if (columns.length > MAX_COLUMNS) throw badFile(`${placeOf(header)}: A file may have ${MAX_COLUMNS} columns.`);
  for (const line of lines) {
    if (line === PAUSE) yield line;
    if (line === PAUSE || line.number <= header.number || !line.cells.some(isFilled)) continue;
    if (columns.every(([index, name]) => line.cells[index]?.trim() === name)) continue;
    const cells = new Map<string, unknown>();
    for (const [index, name] of columns) {
      // A trailing space keeps two columns of one name apart, and they still count as that name.
      let key = name;
      while (cells.has(key)) key += " ";
      cells.set(key, line.cells[index] ?? "");
    }
    line.cells.forEach((cell, index) => {
      if (!names[index] && isFilled(cell)) cells.set(`column ${index + 1}`, cell);
    });
    yield { place: placeOf(line), cells, isText: true };
  }
}
