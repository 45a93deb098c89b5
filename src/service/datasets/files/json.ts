import { isJsonObject } from "../../../lib/json.ts";
import { PAUSE, type Paced } from "../../../lib/pause.ts";
import { clip } from "../../../lib/text.ts";
import { MAX_COLUMNS, MAX_ROW_BYTES } from "../limits.ts";
import { readSplit } from "../splits.ts";
import { JsonCursor, tooLong } from "./json-cursor.ts";
import { badFile, type FileText, quoted, type Reading, type Row } from "./row.ts";
import { parseTyped, TypedNumber } from "./typed-json.ts";

/** What the file's only object holds. */
interface Outline {
  members: { name: string; isList: boolean }[];
  canary: string | undefined;
  isClosed: boolean;
}

export function isJson(head: string): boolean {
  return /^\s*(?:(?:\/\/|#).*\n\s*)*(?:\{\s*["'}]|\[\s*(?:[{["\]]|$))/.test(head.slice(0, 1_000));
}

/** JSON Lines, a list of rows, or an object that holds the list. */
export function* jsonRows(text: FileText, reading: Reading): Paced<Row> {
  const outline = yield* outlineOf(new JsonCursor(text()));
  const others = outline?.members.filter(({ isList }) => !isList).map(({ name }) => name) ?? [];
  const cursor = new JsonCursor(text());
  if (outline?.members.some(({ isList }) => isList) && reading.rateHeader(others) === 0) {
    return yield* heldRows(cursor, outline);
  }
  if ((yield* cursor.peek()) === "[") yield* listedRows(cursor);
  else yield* rowsFrom(cursor, (_number, line) => `Line ${line}`);
  if ((yield* cursor.peek()) !== "") throw badFile(`Line ${cursor.line}: It is not part of a row.`);
}

/** Nothing where the file is a list, or has several values. */
function* outlineOf(cursor: JsonCursor): Paced<never, Outline | undefined> {
  if ((yield* cursor.peek()) !== "{") return undefined;
  const members: Outline["members"] = [];
  let canary: string | undefined;
  yield* cursor.passBracket();
  while (yield* cursor.hasValue()) {
    const { name, value } = yield* takeMember(cursor);
    if (name === "canary") canary = value;
    if (members.length <= MAX_COLUMNS) members.push({ name, isList: yield* isListOfRows(value) });
  }
  const isClosed = yield* cursor.passBracket();
  return (yield* cursor.hasValue()) ? undefined : { members, canary, isClosed };
}

function* takeMember(cursor: JsonCursor): Paced<never, { name: string; value: string }> {
  const name = (yield* cursor.take()).slice(1, -1).slice(0, 200);
  return { name, value: (yield* cursor.hasValue()) ? yield* cursor.take() : "" };
}

function* isListOfRows(value: string): Paced<never, boolean> {
  const start = /^\[[\s,]*\{/.exec(value);
  if (!start) return false;
  const cursor = new JsonCursor([value.slice(start[0].length, MAX_ROW_BYTES)]);
  // Messages are the problem of one row.
  const missing = new Set(["role", "content"]);
  while (yield* cursor.hasValue()) missing.delete((yield* takeMember(cursor)).name);
  return missing.size > 0;
}

function* heldRows(cursor: JsonCursor, { members, canary, isClosed }: Outline): Paced<Row> {
  if (!isClosed) throw cutShort();
  const lists = members.filter(({ isList }) => isList).map(({ name }) => name);
  if (lists.length > 1 && !lists.every(readSplit)) {
    throw badFile(`The file has several lists: ${quoted(lists)}. Keep the one with the items.`);
  }
  // A benchmark's request to stay out of training data travels with its items.
  const shared = canary && parse(canary, "canary");
  yield* cursor.passBracket();
  for (const { name, isList } of members) {
    if (!isList) {
      yield* takeMember(cursor);
      continue;
    }
    yield* cursor.take();
    for (const row of listedRows(cursor)) {
      if (row !== PAUSE && shared) row.cells.set("canary", shared);
      if (row !== PAUSE && lists.length > 1) row.cells.set("split", name);
      yield row;
    }
  }
}

function* listedRows(cursor: JsonCursor): Paced<Row> {
  yield* cursor.passBracket();
  yield* rowsFrom(cursor, (number, line) => `Row ${number} (line ${line})`);
  if (!(yield* cursor.passBracket())) throw cutShort();
}

function* rowsFrom(cursor: JsonCursor, placeOf: (number: number, line: number) => string): Paced<Row> {
  for (let number = 1; yield* cursor.hasValue(); number++) {
    const place = placeOf(number, cursor.line);
    const value = parse(yield* cursor.take(), place);
    if (!isJsonObject(value) || value instanceof TypedNumber) {
      throw badFile(`${place}: Write each row as an object, such as {"problem": "…", "expected": "…"}.`);
    }
    const cells = new Map(Object.entries(value));
    if (cells.size > MAX_COLUMNS) throw badFile(`${place}: A row may have ${MAX_COLUMNS} columns.`);
    yield { place, cells, isText: false };
  }
}

function parse(json: string, place: string): unknown {
  if (json.length > MAX_ROW_BYTES) throw tooLong(place);
  try {
    return parseTyped(json);
  } catch (error) {
    const cause = error instanceof SyntaxError ? error.message.replace(/ \(line \d+.*/, "") : "it nests too deep";
    throw badFile(`${place}: It is not JSON: ${clip(cause, 200)}`);
  }
}

function cutShort(): Error {
  return badFile("The file ends before its brackets close. It may have been cut short.");
}
