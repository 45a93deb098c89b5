import { trimAny } from "../../../lib/text.ts";
import { isWord, withDigits } from "../../checkers/notation/words.ts";

/** A stretch of mathematics in a sentence, with the words on each side of it. */
export interface Phrase {
  before: string;
  math: string;
  after: string;
}

/** Words that take back a number, or make another of it. */
const QUALIFIER =
  /\b(?:not|never|cannot|except|or|either|between|maybe|perhaps|possibly|at (?:least|most)|half|halves|twice|double|thirds|quarters of|root|factorial|plus|minus|unless|wrong|incorrect)\b|n['’]t\b/i;
const BOUND =
  /\b(?:than|over|under|above|below|up to|times|(?:square|cube|co?sine|sine|tangent|logarithm|reciprocal|inverse|opposite|multiples?) of)$/i;
/** "2 to the power of 5" and "1 in 6" are not their first number. */
const ANOTHER_NUMBER = /\d (?:to the (?:power|\d)|raised to|below zero|(?:less|more) than [a-z]$|in \d+(?: chance|$))/;
const PARTS = "half third fourth fifth sixth seventh eighth ninth tenth".split(" ");
const FRACTION = new RegExp(String.raw`(?<![\d./])(\d+)[ -](${PARTS.join("|")})s?(?=$| of\b)`, "g");
/** Words that introduce a circumstance, as in "after 3 days". */
const CIRCUMSTANCE = /\b(?:after|in|for|on|from|with|within|during|day|week|the|all|each|every|(?<!total )of)$/i;
const LETTERS = /\\[a-zA-Z]+(?:\{[a-z]*matrix\})?|[A-Za-zÀ-ÖØ-öø-ž]+(?:['’][a-z]+)?(?:\^\{?[23]\}?|[²³])?/g;

/** The one stretch of mathematics that a text gives as its answer. Null where it gives none, or hedges. */
export function phraseOf(text: string): Phrase | null {
  const written = withSymbols(text);
  if (ANOTHER_NUMBER.test(written)) return null;
  const all = phrasesOf(written);
  const phrases = all.length > 1 ? all.filter(({ math }) => /[\d\\π∞]|\bpi\b/.test(math)) : all;
  if (all.some(({ before, after }) => QUALIFIER.test(`${before} ${after}`))) return null;
  const rivals = phrases.length > 1 ? phrases.filter(({ before }) => !CIRCUMSTANCE.test(before)) : phrases;
  const asserted = rivals.filter(({ before }) => /\b(?:is|are|equals)$/i.test(before));
  const main = asserted.length === 1 && !rivals.some(isEquation) ? asserted : rivals;
  const last = main.at(-1);
  // A sum that ends in its result may have words among its numbers.
  const isResult = last?.math.includes("=") && last === phrases.at(-1) && main.filter(isEquation).length === 1;
  return last && (main.length === 1 || isResult) && !BOUND.test(last.before) ? last : null;
}

function isEquation({ math }: Phrase): boolean {
  return math.includes("=");
}

function withSymbols(text: string): string {
  return (/\d/.test(text) ? text : withDigits(text))
    .replace(/ ?[¼-¾⅐-⅞]/g, (fraction) => ` ${fraction.trim().normalize("NFKD").replace("⁄", "/")}`)
    .replace(/ \((?:about|approximately|roughly|≈|\\approx)[^()]*\)$/, "")
    .replace(FRACTION, (_all, count: string, part: string) => `${count}/${PARTS.indexOf(part) + 2}`)
    .replace(/(?<=\d)(?:\^\{ ?(?:st|nd|rd|th)\}|(?:\^ ?)?(?:st|nd|rd|th)\b)/g, "")
    .replace(/(?<![\d.,])\d{1,3}(?: \d{3})+(?![\d/])/g, (digits) =>
      / 0/.test(digits) ? digits.replaceAll(" ", "") : digits,
    )
    .replace(/(?<=\/\d{1,9}|[}π]|pi|√\d{1,9}),? or (?:about|approximately|roughly) -?\d+\.\d+%?$/, "")
    .replace(/ \(or ([^()]+)\)$|(?<=\/\d{1,9}) \(([\d.]+%)\)$/, ", $1$2")
    .replace(/\\pm|\+\/-|\bplus or minus\b/g, "±")
    .replace(/\\infty|\binf(?:inity)?\b|\boo\b/gi, "∞")
    .replace(/\\cup\b|(?<=[)\]]) ?(?:U|u|union) ?(?=[([])/g, "∪")
    .replace(/\\in\b|(?<=^[a-z] )in(?= [([])/g, "∈")
    .replace(/\\approx/g, "≈")
    .replace(/\\leq?(?![a-z])|<=/g, "≤")
    .replace(/\\geq?(?![a-z])|>=/g, "≥")
    .replace(/\b(?:negative|(?<!\d )minus) (?=[\d\\∞])/gi, "-")
    .replace(/(?<![\d/.])(\d+) (?:and )?(\d+) ?\/ ?(\d+)(?![\d^.])/g, "($1+$2/$3)")
    .replace(/(?<=[\d)\]}°%∞πi]),? (?:and|or) (?=[-\d\\([±$]|[a-z] ?[=<>≤≥]|sqrt|pi\b)/g, ", ")
    .replace(/\bper cent\b/g, "percent")
    .replace(/ \(?(?:in )?base[ -](\d+)\)?/gi, "_$1");
}

function phrasesOf(text: string): Phrase[] {
  const phrases: Phrase[] = [];
  let words = "";
  let end = 0;
  const addMath = (piece: string): void => {
    const math = trimAny(piece.replace(/^ ?[.)](?!\d)|\( ?$/g, ""), " ,:;?").replace(/\.$/, "");
    if (!/[\p{L}\d∞]/u.test(math)) return;
    phrases.push({ before: words.trim(), math, after: "" });
    words = "";
  };
  for (const { 0: match, index } of text.matchAll(LETTERS)) {
    const letters = match.replace(/[\^²³].*/, "");
    const [before, after] = [text.slice(Math.max(0, index - 3), index), text.slice(index + letters.length)];
    if (match.startsWith("\\") || !(isWord(letters, before, after) || (words !== "" && text.slice(end, index) === "/")))
      continue;
    addMath(text.slice(end, index));
    words += ` ${match}`;
    end = index + match.length;
    const latest = phrases.at(-1);
    if (latest) latest.after = words.trim();
  }
  addMath(text.slice(end));
  return phrases;
}
