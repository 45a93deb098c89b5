/** Two sides of plain arithmetic and the sign between them, as they stand in a text. */
export interface Comparison {
  start: number;
  left: string;
  sign: string;
  right: string;
}

/** `<<` and `>>` enclose a calculator's note, as in GSM8K, and compare nothing. */
const SIGN = /(<<|>>|<=|>=|[=<>≤≥≠])/;
const ARITHMETIC = /(?:[\d ()+\-*/×÷^=<>≤≥≠]|\.(?=\d)|(?<=\d),(?=\d{3}))+/g;
/** Next to one of these, arithmetic is only a piece of something larger, such as `2x` or `5%`. */
const JOINED = /[\p{L}%!_\\{}]/u;

export function comparisonsIn(text: string): Comparison[] {
  return [...text.matchAll(ARITHMETIC)].flatMap(({ 0: stretch, index }) => {
    const parts = stretch.split(SIGN);
    const found: Comparison[] = [];
    for (let at = 0, start = index; at + 2 < parts.length; at += 2) {
      const [left = "", sign = "", after = ""] = parts.slice(at, at + 3);
      // A bracket that opens at the end begins a remark, as in `= 4 (left: 4 6)`.
      const right = after.replace(/ \($/, " ");
      const end = start + left.length + sign.length + right.length;
      const isPiece =
        /^ *(?:[+*/×÷^]|- )/.test(left) ||
        (!left.startsWith(" ") && JOINED.test(text.charAt(start - 1))) ||
        (!right.endsWith(" ") && JOINED.test(text.charAt(end)));
      if (!isPiece && !/<<|>>/.test(sign) && /\d/.test(left) && /\d/.test(right))
        found.push({ start, left, sign, right });
      start += left.length + sign.length;
    }
    return found;
  });
}

export function showComparison({ left, sign, right }: Comparison): string {
  return left + sign + right;
}
