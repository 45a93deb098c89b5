import { createScanner, type JSONScanner } from "jsonc-parser";
import { PAUSE, type Paced } from "../../../lib/pause.ts";
import { MAX_ROW_BYTES } from "../limits.ts";
import { badFile } from "./row.ts";

const BETWEEN_VALUES = /[\s,:]*/y;

export function tooLong(place: string): Error {
  return badFile(`${place}: It is longer than 1 MB, or a bracket is not closed.`);
}

/** Walks through JSON that comes in pieces. It builds no objects, and forgets the text that it has passed. */
export class JsonCursor {
  /** The line that it is on. */
  line = 1;
  readonly #pieces: Iterator<string>;
  #text = "";
  #scanner: JSONScanner = createScanner("");
  #at = 0;

  constructor(pieces: Iterable<string>) {
    this.#pieces = pieces[Symbol.iterator]();
  }

  /** Moves to the next value or closing bracket, and gives its first character. At the end there is none. */
  *peek(): Paced<never, string> {
    do {
      BETWEEN_VALUES.lastIndex = this.#at;
      BETWEEN_VALUES.test(this.#text);
      this.#passTo(BETWEEN_VALUES.lastIndex);
    } while (this.#at === this.#text.length && (yield* this.#readMore()));
    return this.#text.charAt(this.#at);
  }

  /** Whether a value comes before the bracket that closes around the cursor. */
  *hasValue(): Paced<never, boolean> {
    return !["", "]", "}"].includes(yield* this.peek());
  }

  /** Steps over the bracket that comes next. False at the end. */
  *passBracket(): Paced<never, boolean> {
    const bracket = yield* this.peek();
    this.#at += bracket.length;
    return bracket !== "";
  }

  /** Passes the next value, and gives its text. Of one that is longer than a row may be, it gives enough to show that. */
  *take(): Paced<never, string> {
    yield* this.peek();
    let [value, depth] = ["", 0];
    for (let isLast = false; ; isLast = !(yield* this.#readMore())) {
      const scanned = this.#scan(depth, isLast);
      const passed = this.#passTo(scanned.end);
      if (value.length <= MAX_ROW_BYTES) value += passed;
      if (scanned.isWhole || isLast) return value;
      depth = scanned.depth;
    }
  }

  /** Goes to the value's end, or else to the last token, which the next piece may continue. */
  #scan(depthBefore: number, isLast: boolean): { end: number; depth: number; isWhole: boolean } {
    const [scanner, text] = [this.#scanner, this.#text];
    let depth = depthBefore;
    scanner.setPosition(this.#at);
    for (;;) {
      scanner.scan();
      const [start, end] = [scanner.getTokenOffset(), scanner.getPosition()];
      if (start === text.length || (end >= text.length && !isLast)) return { end: start, depth, isWhole: false };
      const first = text.charAt(start);
      if ("[{".includes(first)) depth++;
      else if ("]}".includes(first)) depth--;
      // A string that is never closed ends its row, so that the error names that row.
      if (depth <= 0 || scanner.getTokenError()) return { end, depth, isWhole: true };
    }
  }

  #passTo(end: number): string {
    const passed = this.#text.slice(this.#at, end);
    for (let at = passed.indexOf("\n"); at >= 0; at = passed.indexOf("\n", at + 1)) this.line++;
    this.#at += passed.length;
    return passed;
  }

  *#readMore(): Paced<never, boolean> {
    const rest = this.#text.slice(this.#at);
    if (rest.length > MAX_ROW_BYTES) throw tooLong(`Line ${this.line}`);
    const piece = this.#pieces.next();
    if (piece.done) return false;
    [this.#text, this.#at] = [rest + piece.value, 0];
    this.#scanner = createScanner(this.#text);
    yield PAUSE;
    return true;
  }
}
