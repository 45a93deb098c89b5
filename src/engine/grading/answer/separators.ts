import { measureOf, SCALES, singular } from "../../checkers/notation/units.ts";

const THOUSANDS = /(?<![\d.])[1-9]\d{0,2}(?:,\d{3})+(?!\d)/g;
/** A whole run of digits and separators, with a currency sign before it and the sign or word after it. */
const NUMBER =
  /(?<![\d.,])(?<=(\p{Sc})? ?)\d+(?:[.,]\d+| \d{3}(?=(?: \d{3})*,\d))*(?= ?(?:square |cubic |sq\.? )?([\p{Sc}%°]|\p{L}+)?)/gu;
const GROUPED_BY_POINTS = /^[1-9]\d{0,2}(?:(?:\.\d{3}){2,}|(?:(?:\.\d{3})+|(?: \d{3})+),\d+)$/;
const PAIR = /^(\d+),(\d+)$/;
const PADDING = /(?<![\w.,:/]|\d[ -])0+(?=\d+(?![\d:/]|[.,-]\d))/g;

/**
 * Writes a decimal comma as a point where it can be nothing else, as in `1.234,56`, `12,05` and `3,5 kg`. A bare `3,5`
 * stays, since it may be a list.
 */
export function withDecimalPoints(text: string): string {
  return text.replace(NUMBER, (number: string, sign: string | undefined, next: string | undefined, index: number) => {
    const isDecimal = GROUPED_BY_POINTS.test(number) || isDecimalPair(number, sign ?? next ?? "");
    return isDecimal && !isInBrackets(text, index) ? number.replace(/[. ]/g, "").replace(",", ".") : number;
  });
}

function isDecimalPair(number: string, unit: string): boolean {
  const [, whole, fraction = ""] = PAIR.exec(number) ?? [];
  if (whole === undefined || number.search(THOUSANDS) === 0) return false;
  const isAmount = /^\p{Sc}/u.test(unit) || measureOf(unit) !== undefined || SCALES.has(singular(unit));
  return isAmount || /^0\d/.test(fraction);
}

/** Whether a comma may be either a decimal comma or the separator of a list. */
export function hasAmbiguousComma(text: string): boolean {
  return [...withoutThousands(text).matchAll(NUMBER)].some(
    ({ 0: number, index, input }) => PAIR.test(number) && !isInBrackets(input, index),
  );
}

export function withoutThousands(text: string): string {
  return text.replace(THOUSANDS, (number, index: number) =>
    /[([][^()[\]]*$/.test(text.slice(0, index)) ? number : number.replaceAll(",", ""),
  );
}

/** Contests pad a whole number with zeros, as in `045`. */
export function withoutPadding(text: string): string {
  return text.replace(PADDING, "");
}

/** There a comma separates the parts of a point, an interval or a set. */
function isInBrackets(text: string, index: number): boolean {
  const before = text.slice(0, index);
  return before.split(/[([{]/).length > before.split(/[)\]}]/).length;
}
