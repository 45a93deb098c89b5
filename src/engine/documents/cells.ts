/** A sign, brackets for a negative amount, a currency and a percent sign, in the orders that reports write them. */
const AMOUNT =
  /^((?:[A-Z]{1,2}\$|\p{Sc})?) *([-−–+(]?) *((?:[A-Z]{1,2}\$|\p{Sc})?) *([\d.,' \u00a0\u202f]*\d) *([\p{Sc}%]?) *(\)?) *([\p{Sc}%]?)$/u;
const WITH_POINT = /^(?:0|[1-9]\d{0,2}(?:[,' \u00a0\u202f]\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3}|[1-9]\d*|(?=\.))(?:\.\d+)?$/;
/** The sign of the exponent tells `1.5E+06` from a code such as `12E45`. */
const SCIENTIFIC = /^(-?\d(?:[.,]\d+)?)(e[-+]\d\d?)$/i;
/** A double holds no more, so a longer run of digits is a code. */
const MAX_DIGITS = 15;
const MAX_LENGTH = 40;

type DecimalMark = "." | ",";

/** The number that a cell holds: `$1,452.40`, `(56.7)` or `12%`. A code with a leading zero, such as `007`, is none. */
export function numberIn(cell: string, mark: DecimalMark): number | undefined {
  const [, mantissa, exponent] = SCIENTIFIC.exec(cell.trim()) ?? [];
  if (mantissa) return Number(mantissa.replace(",", ".") + exponent);
  const parts = cell.length <= MAX_LENGTH ? AMOUNT.exec(cell.trim()) : null;
  const [, , sign = "", , written = "", , close] = parts ?? [];
  if (!parts || (sign === "(") !== (close === ")")) return undefined;
  const digits = mark === "." ? written : written.replace(/[.,]/g, (each) => (each === "." ? "," : "."));
  const plain = digits.replace(/[^\d.]/g, "");
  if (!WITH_POINT.test(digits) || plain.replace(/\..*/, "").length > MAX_DIGITS) return undefined;
  return sign === "" || sign === "+" ? Number(plain) : 0 - Number(plain);
}

export function isNumber(cell: string): boolean {
  return (numberIn(cell, ".") ?? numberIn(cell, ",")) !== undefined;
}

/** `1,234` has two readings, so other cells decide: this gives the mark that some need and none forbids. */
export function decimalMarkOf(cells: readonly unknown[]): DecimalMark | undefined {
  const doubtful = cells.filter((cell): cell is string => typeof cell === "string" && /\d[.,]\d/.test(cell));
  const needs = (mark: DecimalMark, other: DecimalMark): boolean =>
    doubtful.some((cell) => numberIn(cell, other) === undefined && numberIn(cell, mark) !== undefined);
  const [comma, point] = [needs(",", "."), needs(".", ",")];
  if (comma === point) return undefined;
  return comma ? "," : ".";
}
