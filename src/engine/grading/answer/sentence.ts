import { trimAny } from "../../../lib/text.ts";
import { measureOf, withScalesSpelled } from "../../checkers/notation/units.ts";
import { isWord, withDigits } from "../../checkers/notation/words.ts";
import { withDecimalPoints } from "./separators.ts";

/** The mathematics that a sentence gives as its answer, with all that stands on each side of it. */
export interface Phrase {
  textBefore: string;
  math: string;
  textAfter: string;
  /** The sentence's other numbers that only set the scene, such as the 3 of "after 3 days". */
  circumstances: string[];
}

/** A stretch of mathematics, with the words between it and its neighbours. */
interface Stretch {
  before: string;
  math: string;
  after: string;
  index: number;
}

/** Words that take back a number, or make another of it. */
const QUALIFIER =
  /\b(?:not|never|cannot|except|or|either|between|maybe|perhaps|possibly|at (?:least|most)|half|halves|twice|double|thirds|quarters of|root|factorial|plus|minus|unless|wrong|incorrect)\b|n['’]t\b/i;
const BOUND =
  /\b(?:than|over|under|above|below|up to|times|(?:square|cube|co?sine|sine|tangent|logarithm|reciprocal|inverse|opposite|multiples?) of)$/i;
/** "2 to the power of 5" and "1 in 6" are not their first number. */
const ANOTHER_NUMBER =
  /\d (?:to the (?:power|\d)|raised to|(?:less|more) than [a-z]$|in \d+(?: chance|$))|below (?:zero|0)\b/;
/** A question, or an order with no result after it. */
const QUESTION =
  /\?$|^(?:what(?: is| are|['’]s)|how (?:many|much)|find|compute|calculate|evaluate|simplify|expand|work out|determine)\b[^=:]*$/i;
const PARTS = "half third fourth fifth sixth seventh eighth ninth tenth".split(" ");
const FRACTION = new RegExp(String.raw`(?<![\d./])(\d+)[ -](${PARTS.join("|")})s?(?=$| of\b)`, "g");
/** Words that introduce a circumstance, as in "after 3 days". */
const CIRCUMSTANCE = /\b(?:after|in|for|on|from|with|within|during|day|week|the|all|each|every|(?<!total )of)$/i;
const LETTERS = /\\[a-zA-Z]+(?:\{[a-z]*matrix\})?|[A-Za-zÀ-ÖØ-öø-ž]+(?:['’][a-z]+)?(?:\^\{?[23]\}?|[²³])?/g;

/** The one stretch of mathematics that a text gives as its answer. Null where it gives none, or hedges. */
export function phraseOf(text: string): Phrase | null {
  const written = withSymbols(withScalesSpelled(withoutOpeningQuestion(text)));
  if (ANOTHER_NUMBER.test(written)) return null;
  const all = stretchesOf(written);
  const phrases = all.length > 1 ? all.filter(({ math }) => /[\d\\π∞]|\bpi\b/.test(math)) : all;
  if (all.some(({ before, after }) => QUALIFIER.test(`${before} ${after}`))) return null;
  const rivals = phrases.length > 1 ? phrases.filter(({ before }) => !CIRCUMSTANCE.test(before)) : phrases;
  const asserted = rivals.filter(({ before }) => /\b(?:is|are|equals)$/i.test(before));
  const main = asserted.length === 1 && !rivals.some(isEquation) ? asserted : rivals;
  const last = main.at(-1);
  // A sum that ends in its result may have words among its numbers.
  const isResult = last?.math.includes("=") && last === phrases.at(-1) && main.filter(isEquation).length === 1;
  if (!last || !(main.length === 1 || isResult) || BOUND.test(last.before)) return null;
  const textAfter = written.slice(last.index + last.math.length);
  if (/^[^.!]*\?/.test(textAfter)) return null;
  const circumstances = phrases.filter((each) => !rivals.includes(each)).map(({ math }) => math);
  return { textBefore: written.slice(0, last.index), math: last.math, textAfter, circumstances };
}

/** A reply may repeat the question before it answers. The question's numbers are no answer. */
function withoutOpeningQuestion(text: string): string {
  const [first = ""] = text.split(/(?<=[.?]) /, 1);
  return QUESTION.test(first) ? text.slice(first.length).trim() : text;
}

function isEquation({ math }: Stretch): boolean {
  return math.includes("=");
}

function withSymbols(text: string): string {
  return withDecimalPoints(/\d/.test(text) ? text : withDigits(text))
    .replace(/° ?([CF])\b/g, (_all, scale: string) => (scale === "C" ? "° celsius" : "° fahrenheit"))
    .replace(/(?<=^|\p{L} )[aA] (?=\p{Sc}?\d[\d.,]*%? \p{L}{2})/gu, "")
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

function stretchesOf(text: string): Stretch[] {
  const phrases: Stretch[] = [];
  let words = "";
  let end = 0;
  const addMath = (piece: string): void => {
    const math = trimAny(piece.replace(/^ ?[.)](?!\d)|\( ?$/g, ""), " ,:;?").replace(/\.$/, "");
    if (!/[\p{L}\d∞]/u.test(math)) return;
    phrases.push({ before: words.trim(), math, after: "", index: end + piece.indexOf(math) });
    words = "";
  };
  for (const { 0: match, index } of text.matchAll(LETTERS)) {
    const letters = match.replace(/[\^²³].*/, "");
    const [before, after] = [text.slice(Math.max(0, index - 3), index), text.slice(index + letters.length)];
    const piece = text.slice(end, index);
    const isPeriod = words !== "" && (piece === "/" || (piece === " " && words.endsWith(" per")));
    if (match.startsWith("\\") || !(isPeriod || isWord(letters, before, after))) continue;
    // The slash of `$12/day` is "per", but that of `1/theta` divides.
    addMath(measureOf(letters) || /\p{Sc}/u.test(piece) ? piece.replace(/\/ ?$/, "") : piece);
    words += ` ${match}`;
    end = index + match.length;
    const latest = phrases.at(-1);
    if (latest) latest.after = words.trim();
  }
  addMath(text.slice(end));
  return phrases;
}
