import { encodingOf, textPieces } from "../../../lib/decode-text.ts";
import { PAUSE, type Paced, type Pause } from "../../../lib/pause.ts";
import { csvRows } from "./csv.ts";
import { isJson, jsonRows } from "./json.ts";
import { badFile, type Reading, type Row } from "./row.ts";
import { openXlsx } from "./xlsx.ts";

const ZIP = [0x50, 0x4b, 0x03, 0x04];
const OLD_OFFICE = [0xd0, 0xcf, 0x11, 0xe0];
/** A piece of a file can hold thousands of short rows, and making an item of one is more work than reading it. */
const ROWS_AT_A_TIME = 200;

const startsWith = (bytes: Uint8Array, prefix: number[]): boolean => prefix.every((byte, at) => bytes[at] === byte);

/** A file's rows, read as they are asked for and as often. Only the file's bytes are in memory whole. */
export function readRows(bytes: Uint8Array, reading: Reading): Iterable<Row | Pause> {
  let rows: (() => Paced<Row>) | undefined;
  return {
    *[Symbol.iterator]() {
      rows ??= yield* open(bytes, reading);
      yield* fewAtATime(rows());
    },
  };
}

function* fewAtATime(rows: Paced<Row>): Paced<Row> {
  let sincePause = 0;
  for (const row of rows) {
    yield row;
    sincePause = row === PAUSE ? 0 : (sincePause + 1) % ROWS_AT_A_TIME;
    if (row !== PAUSE && sincePause === 0) yield PAUSE;
  }
}

/** A file's content tells its format, since names and Content-Types often lie. */
function* open(bytes: Uint8Array, reading: Reading): Paced<never, () => Paced<Row>> {
  if (startsWith(bytes, ZIP)) return yield* openXlsx(bytes, reading);
  if (startsWith(bytes, OLD_OFFICE)) {
    throw badFile("The file is an xls workbook, or has a password. Save it as xlsx or CSV, without one.");
  }
  if (reading.sheet !== undefined) throw badFile("Only an xlsx file has sheets. Leave sheet out.", "sheet");
  const encoding = yield* encodingOf(bytes);
  const text = (): Iterable<string> => checkedText(bytes, encoding, reading);
  const [head = ""] = text();
  if (head.startsWith("```")) throw badFile("Line 1: Remove the ``` lines around the file's content.");
  return () => (isJson(head) ? jsonRows : csvRows)(text, reading);
}

function* checkedText(bytes: Uint8Array, encoding: string, { warnings }: Reading): Generator<string> {
  for (const piece of textPieces(bytes, encoding)) {
    if (piece.includes("\0")) {
      throw badFile(
        "The file is not text, or has a NUL character. Send CSV, TSV, JSON, JSON Lines or xlsx, uncompressed.",
      );
    }
    if (encoding === "windows-1252") {
      warnings.add("The file is not UTF-8, so it was read as Windows-1252. Check its accents and symbols.");
    } else if (piece.includes("\uFFFD")) {
      warnings.add("Some characters could not be read, and appear as \uFFFD. Save the file as UTF-8.");
    }
    yield piece;
  }
}
