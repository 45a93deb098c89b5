import { isJsonObject } from "../../../lib/json.ts";
import { clip } from "../../../lib/text.ts";
import { MAX_COLUMNS, MAX_ROW_BYTES } from "../limits.ts";
import { readSplit } from "../splits.ts";
import { nextValue, OPEN_LIST, OPEN_OBJECT, type Span, valueSpans } from "./json-spans.ts";
import { badFile, quoted, type Reading, type Row } from "./row.ts";
import { parseTyped, TypedNumber } from "./typed-json.ts";

const decoder = new TextDecoder();

export function isJson(bytes: Uint8Array): boolean {
  return /^\s*(?:(?:\/\/|#).*\n\s*)*(?:\{\s*["'}]|\[\s*(?:[{["\]]|$))/.test(decoder.decode(bytes.subarray(0, 1_000)));
}

/** JSON Lines, a list of rows, or an object that holds the list. */
export function* jsonRows(bytes: Uint8Array, reading: Reading): Generator<Row> {
  const start = nextValue(bytes, 0);
  if (bytes[start] === OPEN_LIST) return assertEnds(bytes, (yield* listedRows(bytes, start)) + 1);
  const [first, second] = valueSpans(bytes, start);
  const members = first && !second ? membersOf(bytes, start) : new Map<string, Span>();
  const lists = [...members].filter(([, span]) => isListOfRows(bytes, span));
  const others = [...members.keys()].filter((name) => !lists.some(([list]) => list === name));
  if (lists.length === 0 || reading.rateHeader(others) > 0) {
    return assertEnds(bytes, yield* rowsFrom(bytes, start, (_number, line) => `Line ${line}`));
  }

  if (nextValue(bytes, Math.max(...[...members.values()].map(({ end }) => end))) >= bytes.length) {
    throw cutShort();
  }
  const areSplits = lists.every(([name]) => readSplit(name));
  if (lists.length > 1 && !areSplits) {
    throw badFile(`The file has several lists: ${quoted(lists.map(([name]) => name))}. Keep the one with the items.`);
  }
  // A benchmark's request to stay out of training data travels with its items.
  const canary = members.get("canary");
  const shared = canary && parse(bytes, canary, "canary");
  for (const [name, span] of lists) {
    for (const row of listedRows(bytes, span.start)) {
      if (shared) row.cells.set("canary", shared);
      if (lists.length > 1) row.cells.set("split", name);
      yield row;
    }
  }
}

function membersOf(bytes: Uint8Array, start: number): Map<string, Span> {
  const members = new Map<string, Span>();
  let key: string | undefined;
  for (const span of valueSpans(bytes, start + 1)) {
    if (members.size > MAX_COLUMNS) break;
    if (key !== undefined) members.set(key, span);
    key = key === undefined ? decoder.decode(bytes.subarray(span.start + 1, span.end - 1).subarray(0, 200)) : undefined;
  }
  return members;
}

function isListOfRows(bytes: Uint8Array, { start }: Span): boolean {
  const first = nextValue(bytes, start + 1);
  if (bytes[start] !== OPEN_LIST || bytes[first] !== OPEN_OBJECT) return false;
  // Messages are the problem of one row.
  const members = membersOf(bytes, first);
  return !(members.has("role") && members.has("content"));
}

function* listedRows(bytes: Uint8Array, start: number): Generator<Row, number> {
  const end = yield* rowsFrom(bytes, start + 1, (number, line) => `Row ${number} (line ${line})`);
  if (end >= bytes.length) throw cutShort();
  return end;
}

function* rowsFrom(
  bytes: Uint8Array,
  from: number,
  placeOf: (number: number, line: number) => string,
): Generator<Row, number> {
  let [number, line, end, counted] = [0, 1, from, 0];
  for (const span of valueSpans(bytes, from)) {
    line += lineBreaksIn(bytes.subarray(counted, span.start));
    [counted, end] = [span.start, span.end];
    const place = placeOf(++number, line);
    const value = parse(bytes, span, place);
    if (!isJsonObject(value) || value instanceof TypedNumber) {
      throw badFile(`${place}: Write each row as an object, such as {"problem": "…", "expected": "…"}.`);
    }
    const cells = new Map(Object.entries(value));
    if (cells.size > MAX_COLUMNS) throw badFile(`${place}: A row may have ${MAX_COLUMNS} columns.`);
    yield { place, cells, isText: false };
  }
  return nextValue(bytes, end);
}

function parse(bytes: Uint8Array, { start, end }: Span, place: string): unknown {
  if (end - start > MAX_ROW_BYTES) throw badFile(`${place}: It is longer than 1 MB, or a bracket is not closed.`);
  try {
    return parseTyped(decoder.decode(bytes.subarray(start, end)));
  } catch (error) {
    const cause = error instanceof SyntaxError ? error.message.replace(/ \(line \d+.*/, "") : "it nests too deep";
    throw badFile(`${place}: It is not JSON: ${clip(cause, 200)}`);
  }
}

function cutShort(): Error {
  return badFile("The file ends before its brackets close. It may have been cut short.");
}

function assertEnds(bytes: Uint8Array, from: number): void {
  const at = nextValue(bytes, from);
  if (at < bytes.length) throw badFile(`Line ${lineBreaksIn(bytes.subarray(0, at)) + 1}: It is not part of a row.`);
}

function lineBreaksIn(bytes: Uint8Array): number {
  let count = 0;
  for (let at = bytes.indexOf(0x0a); at >= 0; at = bytes.indexOf(0x0a, at + 1)) count++;
  return count;
}
