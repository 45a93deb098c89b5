// No library: REASON

const isBetween = (char: string | undefined): boolean =>
  char !== undefined && (char <= " " || char === "," || char === ":");
const isClosing = (char: string | undefined): boolean => char === "]" || char === "}";

export interface Span {
  start: number;
  end: number;
}

/**
 * Where each JSON value lies, from `from` up to the bracket that closes around them. It parses nothing, so that a file
 * is never in memory as objects all at once. Returns where it stopped.
 */
export function* valueSpans(text: string, from: number): Generator<Span, number> {
  let start = nextValue(text, from);
  while (start < text.length && !isClosing(text[start])) {
    const end = endOfValue(text, start);
    yield { start, end };
    start = nextValue(text, end);
  }
  return start;
}

export function nextValue(text: string, from: number): number {
  let at = from;
  while (isBetween(text[at])) at++;
  return at;
}

function endOfValue(text: string, start: number): number {
  let depth = 0;
  let at = start;
  do {
    const char = text[at++];
    if (char === "[" || char === "{") depth++;
    else if (isClosing(char)) depth--;
    else if (char === '"') {
      while (at < text.length && text[at] !== '"' && text[at] !== "\n") at += text[at] === "\\" ? 2 : 1;
      if (text[at++] !== '"') break;
    } else if (depth === 0) {
      while (at < text.length && !isBetween(text[at]) && !isClosing(text[at])) at++;
    }
  } while (depth > 0 && at < text.length);
  return Math.min(at, text.length);
}
