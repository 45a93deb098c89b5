import { measureOf } from "../../checkers/notation/units.ts";

/** What a number measures. */
export interface Unit {
  /** Such as `cm`, `$`, `km/hour` or `base 8`; null for a plain count. */
  measure: string | null;
  /** 2 for an area and 3 for a volume. */
  power: number;
}

const SPELLED_OUT: [RegExp, string][] = [
  [/(?<![\p{L}\\])(\p{L}+)(?:\^\{?2\}?|²| squared\b)/gu, "square $1"],
  [/(?<![\p{L}\\])(\p{L}+)(?:\^\{?3\}?|³| cubed\b)/gu, "cubic $1"],
  [/\bsq\b\.?/gi, "square"],
  [/\bcu\b\.?/g, "cubic"],
  [/(?<=^ ?(?:square |cubic )?)in\.?$/g, "inch"],
  [/\bmph\b/gi, "miles per hour"],
  [/\bk(?:ph|mh|mph)\b/gi, "km per hour"],
  [/ ?\/ ?(?=\p{L})/gu, " per "],
  [/\bdaily\b/gi, "per day"],
  [/\b(hour|week|month|quarter|year)ly\b/gi, "per $1"],
  [/\bannual(?:ly)?\b|\bper annum\b/gi, "per year"],
];
const UNIT = /^[ (]*(?:(square|cubic) )?([\p{L}\p{Sc}%°]+)(?: per (square )?(\p{L}+))?/iu;
const SPEED = /^(?:[ckm]?m|inch|foot|yard|mile)\/(?:second|hour)$/;

/** Writes powers and rates in one way: `cm²` as "square cm", and `/day` and "daily" as "per day". */
export function spelledOut(words: string): string {
  return SPELLED_OUT.reduce((text, [pattern, spelling]) => text.replace(pattern, spelling), words);
}

/** Reads the text after a number. */
export function readUnit(text: string): Unit {
  const [, prefix = "", word = "", squared, period = ""] = UNIT.exec(spelledOut(text)) ?? [];
  const measure = measureOf(word) ?? (/^\p{Sc}$/u.test(word) ? word : null);
  // An answer may leave out "per day", but a speed is never a distance.
  const rate = `${measure}/${measureOf(period)}`;
  if (SPEED.test(rate)) return { measure: rate, power: squared ? 2 : 1 };
  return { measure, power: ["", "square", "cubic"].indexOf(prefix.toLowerCase()) + 1 };
}

/** A unit that is left out agrees with any. */
export function unitsAgree(a: Unit, b: Unit): boolean {
  return a.measure === null || b.measure === null || (a.measure === b.measure && a.power === b.power);
}
