import { measureOf, SCALES, singular } from "../../checkers/notation/units.ts";
import { withDigits } from "../../checkers/notation/words.ts";
import type { Phrase } from "./sentence.ts";
import { spelledOut } from "./unit.ts";
import { directionsIn, isFiller, isFunctionWord, termOf } from "./vocabulary.ts";

/** What the words around a number say of it, aspect by aspect: what it counts, its period, its direction and so on. */
export type Wording = string[][];

const RATE = /\b(per|an?|each|every) ((?:\d+|other|square|cubic) )?(\p{L}+)/giu;
/** "In 5 days" is the opposite of "5 days ago". */
const PERIOD = /^(?:second|minute|hour|day|week|month|year)$/;
const TOKEN = /(?<![\\\p{L}'’])\p{L}+|\d+|[.,;!?]/gu;

/** `measure` is that of the number itself, which may come from a sign such as `$`. */
export function readWording(phrase: Phrase, measure: string | null): Wording {
  const { textBefore, textAfter, circumstances } = withoutWorking(phrase);
  const rates: string[] = [];
  const [before = [], after = []] = [textBefore, textAfter].map((text) => {
    const withoutRates = normalized(text).replace(
      RATE,
      (all, link: string, count: string | undefined, word: string) => {
        if (link.toLowerCase() !== "per" && !measureOf(word)) return all;
        rates.push((count ?? "") + termOf(word));
        return "";
      },
    );
    return withoutRates.match(TOKEN) ?? [];
  });
  const label = adjoining(after).filter((word) => !SCALES.has(singular(word)));
  const verb = adjoining(before.toReversed())
    .slice(0, 1)
    .filter((word) => !isName(word));
  const names = [...before, ...after].filter(isName).map(termOf);
  const isAhead = before.at(-1)?.toLowerCase() === "in" && PERIOD.test(measure ?? "");
  return [
    [...(measure ? [measure] : []), ...label.map(termOf)],
    // "Loses $5" and "a $5 loss" put the direction on different sides of the number.
    [...verb.map(termOf), ...directionsIn(label).flat()],
    ...directionsIn([...before, ...after, ...(isAhead ? ["later"] : [])]),
    rates,
    circumstances,
    names,
    // "Ann is 5 years older than Bob" has the names of its opposite.
    names.slice(0, 1),
  ];
}

/** In each aspect one answer may say less than the other, but not something else. */
export function wordingsAgree(a: Wording, b: Wording): boolean {
  return a.every((terms, aspect) => {
    const others = b[aspect] ?? [];
    return terms.every((term) => others.includes(term)) || others.every((term) => terms.includes(term));
  });
}

/** The words of a reason, and those among the numbers of a sum, are about other numbers than the result. */
function withoutWorking(phrase: Phrase): Phrase {
  const conclusion = phrase.textBefore.split(/, so /).at(-1) ?? "";
  if (!/\d[^=]*=/.test(conclusion + phrase.math)) return { ...phrase, textBefore: conclusion };
  const clause = conclusion.split(/[,:] /).at(-1) ?? "";
  return { ...phrase, textBefore: clause.split(/\d/, 1)[0] ?? "", circumstances: [] };
}

function normalized(text: string): string {
  return spelledOut(withDigits(text))
    .replace(/\b(north|south)[ -](east|west)\b|\b(counter|anti)[ -](clockwise)\b/gi, "$1$2$3$4")
    .replace(/\b(?:is|are|was|were) (?:owed|paid)\b/gi, "receives")
    .replace(/\bfrom now\b/gi, "later")
    .replace(/\busd\b/gi, "us dollars");
}

/** The words that mean something, from the start of `tokens` to the end of that phrase. */
function adjoining(tokens: readonly string[]): string[] {
  const end = tokens.findIndex((token) => !/^\p{L}/u.test(token) || isFunctionWord(token));
  return tokens.slice(0, end < 0 ? undefined : end).filter((word) => !isFiller(word));
}

function isName(word: string): boolean {
  const isCommon = isFiller(word) || isFunctionWord(word) || measureOf(word) || directionsIn([word]).flat().length > 0;
  return /^\p{Lu}/u.test(word) && !isCommon;
}
