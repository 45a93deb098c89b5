import { type CheckResult, invalid, unknown, valid } from "../../domain/checker.ts";

const MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ");
const MONTH = String.raw`(jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\.?`;
const DAY = String.raw`(\d\d?)(?:st|nd|rd|th)?`;
const NUMERIC = String.raw`(?<![\d/.-])(\d\d?)([-/.])(\d\d?)\2(\d{4})(?![\d/-]|\.\d)`;
const WEEKDAYS = "sun mon tue wed thu fri sat".split(" ");
const WEEKDAY = /\b(sun|mon|tue|wed|thu|fri|sat)(?:|s|rs?|(?:s|nes|rs|ur)?day)\b/gi;
/** Beside a date, these make it a bound, one of several, or no answer. */
const QUALIFIES =
  /\d|\?|\b(?:not|no|never|or|maybe|perhaps|before|after|until|since|from|between|earlier|later|about|around|eve|prior|preceding|following|ago|within|too|plus|minus|(?:day|week|month|year)s? past)\b|n['’]t\b/i;

/** Words that only present a date. */
const PRESENTS = new Set("a an the it is was will be would s on of in so date day answer".split(" "));

type Parts = [year: string, month: string, day: string];

/** Each spelling, and the ways to read it. */
const SPELLINGS: [RegExp, (found: string[]) => Parts[]][] = [
  [/\b(\d{4})([-/.])(\d\d?)\2(\d\d?)(?:T00:00:00(?:\.0+)?Z?)?(?!\w)/g, ([y = "", , m = "", d = ""]) => [[y, m, d]]],
  [
    new RegExp(NUMERIC, "g"),
    ([a = "", , b = "", y = ""]) => [
      [y, a, b],
      [y, b, a],
    ],
  ],
  [new RegExp(String.raw`\b${MONTH} (?:the )?${DAY},? (\d{4})\b`, "gi"), ([m = "", d = "", y = ""]) => [[y, m, d]]],
  [
    new RegExp(String.raw`\b${DAY}(?: of |[ -])${MONTH},?[ -](\d{4})\b`, "gi"),
    ([d = "", m = "", y = ""]) => [[y, m, d]],
  ],
];

/** As `2024-02-29`, or null where the calendar has no such day. */
function isoOf([year, month, day]: Parts): string | null {
  const number = Number(month) || MONTHS.indexOf(month.slice(0, 3).toLowerCase()) + 1;
  const iso = `${year}-${String(number).padStart(2, "0")}-${day.padStart(2, "0")}`;
  return new Date(iso).toJSON()?.startsWith(iso) ? iso : null;
}

export function mentionsDate(text: string): boolean {
  return SPELLINGS.some(([pattern]) => text.search(pattern) >= 0);
}

/** The days that a text may mean, if it gives one date and nothing that qualifies it. */
function readingsOf(text: string): string[] {
  const [only, ...others] = SPELLINGS.flatMap(([pattern, read]) =>
    [...text.matchAll(pattern)].map(([written, ...found]) => ({ written, days: read(found).map(isoOf) })),
  );
  if (!only || others.length > 0) return [];
  const rest = text.replace(only.written, " ");
  if (QUALIFIES.test(rest)) return [];
  const named = [...rest.matchAll(WEEKDAY)].map(([, name = ""]) => WEEKDAYS.indexOf(name.toLowerCase()));
  const days = only.days.filter((day) => day !== null);
  return [...new Set(days)].filter((day) => named.every((weekday) => weekday === new Date(day).getUTCDay()));
}

/** What a text says beside its date, such as "approved". */
function wordsBeside(text: string): string[] {
  const rest = SPELLINGS.reduce((left, [pattern]) => left.replace(pattern, " "), text).replace(WEEKDAY, " ");
  return (rest.toLowerCase().match(/\p{L}+/gu) ?? []).filter((word) => !PRESENTS.has(word));
}

/** Compares two dates in any spelling. Null unless both texts are dates. One may say less, but not something else. */
export function compareDates(answer: string, expected: string): CheckResult | null {
  const [given, wanted] = [readingsOf(answer), readingsOf(expected)];
  if (given.length === 0 || wanted.length === 0) return null;
  // `3/4/2026` and `03/04/2026` are the same under either reading.
  if (given.join() === wanted.join()) {
    const [a, b] = [wordsBeside(answer), wordsBeside(expected)];
    return a.every((word) => b.includes(word)) || b.every((word) => a.includes(word))
      ? valid("They are the same date.")
      : unknown("They give the same date, but say different things of it.");
  }
  return given.some((day) => wanted.includes(day))
    ? unknown("A date may have its day or its month first, and the problem gives no format.")
    : invalid("They are different dates.");
}

/** Rewrites a text's dates such as `03/04/2026` as `2026-03-04`, where the problem says which part comes first. */
export function withDatesSettled(text: string, problem: string): string {
  const monthFirst = /\b(?:mm?|month)[-/.](?:dd?|day)[-/.](?:yy|year)/i.test(problem);
  const dayFirst = /\b(?:dd?|day)[-/.](?:mm?|month)[-/.](?:yy|year)/i.test(problem);
  if (monthFirst === dayFirst) return text;
  return text.replace(
    new RegExp(NUMERIC, "g"),
    (written, a: string, _mark: string, b: string, year: string) =>
      isoOf(monthFirst ? [year, a, b] : [year, b, a]) ?? written,
  );
}
