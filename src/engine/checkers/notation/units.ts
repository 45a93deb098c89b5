/** Each measure's spellings, in the singular. The first is its name. */
const SPELLINGS = [
  "$ dollar usd buck;€ euro eur;£ gbp;¥ yen;cent ¢;% percent pct;° degree deg;radian rad",
  "mm millimeter millimetre;cm centimeter centimetre;m meter metre;km kilometer kilometre",
  "inch inche;foot feet ft;yard yd;mile mi;acre;mph;kph",
  "mg milligram;g gram;kg kilogram kilo;ounce oz;pound lb;ton tonne",
  "ml milliliter millilitre;l liter litre;gallon gal;quart;pint;cup",
  "second sec s;minute min;hour hr h;day;week;month;year yr;am;pm;celsius;fahrenheit",
];

const MEASURES = new Map(
  SPELLINGS.flatMap((line) => line.split(";")).flatMap((entry) => {
    const spellings = entry.split(" ");
    return spellings.map((spelling) => [spelling, spellings[0]]);
  }),
);

export const SCALES = new Map([
  ["dozen", "12"],
  ["hundred", "100"],
  ["thousand", "1000"],
  ["million", "1000000"],
  ["billion", "1000000000"],
  ["trillion", "1000000000000"],
]);

export function singular(word: string): string {
  return word.toLowerCase().replace(/(?<=..)s$/, "");
}

export function measureOf(word: string): string | undefined {
  return MEASURES.get(singular(word));
}

/** What a number counts or measures. */
export interface Unit {
  /** Such as `cm`, `$` or `base 8`; null for a plain count. */
  measure: string | null;
  /** 2 for an area and 3 for a volume. */
  power: number;
  /** The one word that a plain count is of. */
  noun: string | null;
}

export const NO_UNIT: Unit = { measure: null, power: 1, noun: null };

/** Reads the words after a number. */
export function readUnit(text: string): Unit {
  const base = /^\(?(?:in )?base[ -](\d+)/i.exec(text)?.[1];
  if (base) return { ...NO_UNIT, measure: `base ${base}` };
  const words = text.match(/[\p{L}$€£¥¢%°]+/gu) ?? [];
  const [first = "", second = ""] = words;
  const isPrefixed = /^(?:square|sq|cubic|cu)$/i.test(first);
  const word = isPrefixed ? second : first;
  const measure = word === "in" && words.at(-1) === word ? "inch" : (measureOf(word) ?? null);
  const power = /\bcub|\bcu\b|\^\{?3|³/i.test(text) ? 3 : /\bsq|\^\{?2|²/i.test(text) ? 2 : 1;
  return { measure, power, noun: measure === null && words.length === 1 ? singular(first) : null };
}

/** A unit that is left out agrees with any. */
export function unitsAgree(a: Unit, b: Unit): boolean {
  if (a.measure !== null && b.measure !== null) return a.measure === b.measure && a.power === b.power;
  return a.noun === null || b.noun === null || a.noun.slice(0, 3) === b.noun.slice(0, 3);
}
