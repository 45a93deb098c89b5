import { createScanner } from "jsonc-parser";

export interface Span {
  start: number;
  end: number;
}

/**
 * Where each JSON value lies, from `from` up to the bracket that closes around them. It builds no objects, so that a
 * file is never in memory as objects all at once.
 */
export function* valueSpans(text: string, from: number): Generator<Span> {
  const scanner = createScanner(text);
  scanner.setPosition(from);
  let [start, depth] = [from, 0];
  for (scanner.scan(); scanner.getTokenLength() > 0; scanner.scan()) {
    const first = text.charAt(scanner.getTokenOffset());
    if (depth === 0) {
      if ("]}".includes(first)) return;
      if (/[\s,:]/.test(first)) continue;
      start = scanner.getTokenOffset();
    }
    if ("[{".includes(first)) depth++;
    else if ("]}".includes(first)) depth--;
    // A string that is never closed ends its row, so that the error names that row.
    if (scanner.getTokenError()) depth = 0;
    if (depth === 0) yield { start, end: scanner.getPosition() };
  }
  if (depth > 0) yield { start, end: text.length };
}

export function nextValue(text: string, from: number): number {
  const between = /[\s,:]*/y;
  between.lastIndex = from;
  return between.test(text) ? between.lastIndex : from;
}
