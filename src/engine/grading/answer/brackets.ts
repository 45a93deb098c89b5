const OPENING = "([{";
const CLOSING = ")]}";

/** The index of the bracket that closes the one at `start`, of whatever shape, as in `(1, 2]`. -1 if none does. */
export function closingIndex(text: string, start: number): number {
  let depth = 0;
  for (let index = start; index < text.length; index++) {
    if (OPENING.includes(text.charAt(index))) depth++;
    else if (CLOSING.includes(text.charAt(index)) && --depth === 0) return index;
  }
  return -1;
}

/** Splits where `separator`, a sticky pattern, matches outside all brackets. */
export function splitOutsideBrackets(text: string, separator: RegExp): string[] {
  const parts: string[] = [];
  let start = 0;
  for (let index = 0; index < text.length; index++) {
    separator.lastIndex = index;
    if (separator.test(text)) {
      parts.push(text.slice(start, index));
      start = separator.lastIndex;
      index = start - 1;
    } else if (OPENING.includes(text.charAt(index))) {
      index = closingIndex(text, index);
      if (index < 0) break;
    }
  }
  return [...parts, text.slice(start)].map((part) => part.trim());
}
