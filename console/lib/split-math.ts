export interface Piece {
  text: string;
  /** The LaTeX between the delimiters, where the piece is a formula. */
  latex?: string;
}

// A single dollar opens before a non-space and closes after one, before no digit. So "$5 and $6" stays text.
const FORMULA =
  /\$\$([^$]{1,1000})\$\$|\\\((.{1,1000}?)\\\)|\\\[(.{1,1000}?)\\\]|(?<!\\)\$(?![\s{])([^$\n]{1,1000})(?<![\s\\])\$(?!\d)/gs;
const MAX_FORMULAS = 100;

/** Cuts text at its formulas. The pieces' `text` joins up to the whole. */
export function splitMath(text: string): Piece[] {
  const pieces: Piece[] = [];
  let end = 0;
  for (const found of text.matchAll(FORMULA)) {
    if (pieces.length >= 2 * MAX_FORMULAS) break;
    pieces.push({ text: text.slice(end, found.index) }, { text: found[0], latex: found.slice(1).find(Boolean) });
    end = found.index + found[0].length;
  }
  return [...pieces, { text: text.slice(end) }].filter((piece) => piece.text);
}
