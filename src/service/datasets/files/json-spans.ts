const [QUOTE, BACKSLASH, NEWLINE] = [0x22, 0x5c, 0x0a];
export const [OPEN_LIST, OPEN_OBJECT] = [0x5b, 0x7b];
const [CLOSE_LIST, CLOSE_OBJECT] = [0x5d, 0x7d];

const isBetween = (byte: number | undefined): boolean =>
  byte !== undefined && (byte <= 0x20 || byte === 0x2c || byte === 0x3a);
const isClosing = (byte: number | undefined): boolean => byte === CLOSE_LIST || byte === CLOSE_OBJECT;

export interface Span {
  start: number;
  end: number;
}

/**
 * Where each JSON value lies, from `from` up to the bracket that closes around them. It parses nothing, so that a file
 * is never in memory as objects all at once. Returns where it stopped.
 */
export function* valueSpans(bytes: Uint8Array, from: number): Generator<Span, number> {
  let start = nextValue(bytes, from);
  while (start < bytes.length && !isClosing(bytes[start])) {
    const end = endOfValue(bytes, start);
    yield { start, end };
    start = nextValue(bytes, end);
  }
  return start;
}

export function nextValue(bytes: Uint8Array, from: number): number {
  let at = from;
  while (isBetween(bytes[at])) at++;
  return at;
}

function endOfValue(bytes: Uint8Array, start: number): number {
  let depth = 0;
  let at = start;
  do {
    const byte = bytes[at++];
    if (byte === OPEN_LIST || byte === OPEN_OBJECT) depth++;
    else if (isClosing(byte)) depth--;
    else if (byte === QUOTE) {
      while (at < bytes.length && bytes[at] !== QUOTE && bytes[at] !== NEWLINE) at += bytes[at] === BACKSLASH ? 2 : 1;
      if (bytes[at++] !== QUOTE) break;
    } else if (depth === 0) {
      while (at < bytes.length && !isBetween(bytes[at]) && !isClosing(bytes[at])) at++;
    }
  } while (depth > 0 && at < bytes.length);
  return Math.min(at, bytes.length);
}
