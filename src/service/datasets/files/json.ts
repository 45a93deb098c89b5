import { isJsonObject } from "../../../lib/json.ts";
import { clip } from "../../../lib/text.ts";
import { MAX_COLUMNS, MAX_ROW_BYTES } from "../limits.ts";
import { readSplit } from "../splits.ts";
import { nextValue, type Span, valueSpans } from "./json-spans.ts";
import { badFile, quoted, type Reading, type Row } from "./row.ts";
import { parseTyped, TypedNumber } from "./typed-json.ts";

export function isJson(text: string): boolean {
  return /^\s*(?:(?:\/\/|#).*\n\s*)*(?:\{\s*["'}]|\[\s*(?:[{["\]]|$))/.test(text.slice(0, 1_000));
}

/** JSON Lines, a list of rows, or an object that holds the list. */
export function* jsonRows(text: string, reading: Reading): Generator<Row> {
  const start = nextValue(text, 0);
  if (text[start] === "[") return assertEnds(text, (yield* listedRows(text, start)) + 1);
  const [first, second] = valueSpans(text, start);
  const members = first && !second ? membersOf(text, start) : new Map<string, Span>();
  const lists = [...members].filter(([, span]) => isListOfRows(text, span));
  const others = [...members.keys()].filter((name) => !lists.some(([list]) => list === name));
  if (lists.length === 0 || reading.rateHeader(others) > 0) {
    return assertEnds(text, yield* rowsFrom(text, start, (_number, line) => `Line ${line}`));
  }

  if (nextValue(text, Math.max(...[...members.values()].map(({ end }) => end))) >= text.length) {
    throw cutShort();
  }
  const areSplits = lists.every(([name]) => readSplit(name));
  if (lists.length > 1 && !areSplits) {
    throw badFile(`The file has several lists: ${quoted(lists.map(([name]) => name))}. Keep the one with the items.`);
  }
  // A benchmark's request to stay out of training data travels with its items.
  const canary = members.get("canary");
  const shared = canary && parse(text, canary, "canary");
  for (const [name, span] of lists) {
    for (const row of listedRows(text, span.start)) {
      if (shared) row.cells.set("canary", shared);
      if (lists.length > 1) row.cells.set("split", name);
      yield row;
    }
  }
}

function membersOf(text: string, start: number): Map<string, Span> {
  const members = new Map<string, Span>();
  let key: string | undefined;
  for (const span of valueSpans(text, start + 1)) {
    if (members.size > MAX_COLUMNS) break;
    if (key !== undefined) members.set(key, span);
    key = key === undefined ? text.slice(span.start + 1, span.end - 1).slice(0, 200) : undefined;
  }
  return members;
}

function isListOfRows(text: string, { start }: Span): boolean {
  const first = nextValue(text, start + 1);
  if (text[start] !== "[" || text[first] !== "{") return false;
  // Messages are the problem of one row.
  const members = membersOf(text, first);
  return !(members.has("role") && members.has("content"));
}

function* listedRows(text: string, start: number): Generator<Row, number> {
  const end = yield* rowsFrom(text, start + 1, (number, line) => `Row ${number} (line ${line})`);
  if (end >= text.length) throw cutShort();
  return end;
}

function* rowsFrom(
  text: string,
  from: number,
  placeOf: (number: number, line: number) => string,
): Generator<Row, number> {
  let [number, line, end, counted] = [0, 1, from, 0];
  for (const span of valueSpans(text, from)) {
    line += lineBreaksIn(text.slice(counted, span.start));
    [counted, end] = [span.start, span.end];
    const place = placeOf(++number, line);
    const value = parse(text, span, place);
    if (!isJsonObject(value) || value instanceof TypedNumber) {
      throw badFile(`${place}: Write each row as an object, such as {"problem": "…", "expected": "…"}.`);
    }
    const cells = new Map(Object.entries(value));
    if (cells.size > MAX_COLUMNS) throw badFile(`${place}: A row may have ${MAX_COLUMNS} columns.`);
    yield { place, cells, isText: false };
  }
  return nextValue(text, end);
}

function parse(text: string, { start, end }: Span, place: string): unknown {
  if (end - start > MAX_ROW_BYTES) throw badFile(`${place}: It is longer than 1 MB, or a bracket is not closed.`);
  try {
    return parseTyped(text.slice(start, end));
  } catch (error) {
    const cause = error instanceof SyntaxError ? error.message.replace(/ \(line \d+.*/, "") : "it nests too deep";
    throw badFile(`${place}: It is not JSON: ${clip(cause, 200)}`);
  }
}

function cutShort(): Error {
  return badFile("The file ends before its brackets close. It may have been cut short.");
}

function assertEnds(text: string, from: number): void {
  const at = nextValue(text, from);
  if (at < text.length) throw badFile(`Line ${lineBreaksIn(text.slice(0, at)) + 1}: It is not part of a row.`);
}

function lineBreaksIn(text: string): number {
  let count = 0;
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) count++;
  return count;
}
