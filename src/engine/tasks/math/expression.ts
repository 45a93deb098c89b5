import { oneLine } from "../../../lib/text.ts";
import { roundedTo } from "../../checkers/equations/rounding.ts";
import { compareMath, readMath } from "../../checkers/math/index.ts";
import { withoutRoundingRequest } from "../../checkers/notation/rounding.ts";
import { isFunctionName } from "../../checkers/notation/words.ts";

const MAX_LENGTH = 1_000;
const ASKING =
  /^(?:please )?(?:what is|what's|how much is|compute|calculate|evaluate|simplify|find|determine|work out)(?: the value of)?(?: the (?:following(?: expression)?|expression))?(?::|(?![a-z])) ?/i;
/** A logarithm with no base, and `%` between two numbers, each have two common meanings. */
const TWO_MEANINGS = /log(?! ?_|\d+ ?\()|% ?[\d(]/;
/** Notation that the checker reads one way, and that a problem may well mean in another. */
const DOUBTFUL = [
  // A date.
  /^\d\d?([-/])\d\d?\1(?:19|20)\d\d$|^(?:19|20)\d\d-\d\d-\d\d$/,
  // The fractional part of a number.
  /(?:^|[-+*/( ])(?<![a-z}^_] )\{[^{}]*\d\.\d/,
  // Two formulas side by side, or one with its number or its marks.
  /\\[)\]]|\\q?quad|[\d)!] [[(]\d+[\])]$|^\(\d+\) [^-+*/^×÷\\]|! \d/,
];
const DELIMITED = /^(?:\$\$([^$]+)\$\$|\$([^$]+)\$|\\\[(.+)\\\]|\\\((.+)\\\))$/;

/** The expression that a problem asks to have worked out, where it has no unknowns and nothing else is asked. */
export function expressionOf(problem: string): string | null {
  if (problem.length > MAX_LENGTH) return null;
  // A line break inside an expression may start a second problem.
  if (/(?:[\d)}!π]|pi) *\n\s*(?:[-+*\d(√]|sqrt|\\(?![\])]))/.test(problem)) return null;
  const { rest: text, places } = withoutRoundingRequest(oneLine(problem));
  const asked = withoutEnding(text.replace(ASKING, ""));
  const delimited = DELIMITED.exec(asked)?.slice(1).find(Boolean);
  // "Compute 17 * 23!" may be no factorial.
  if (!delimited && ASKING.test(text) && /^[^!]*[-+*/x×][^!]*!$/.test(asked)) return null;
  const expression = withoutEnding(delimited ?? asked).replace(/(?<=\d) x (?=\d)/g, " * ");
  const isPlain = hasOnlyNotation(expression) && ![TWO_MEANINGS, ...DOUBTFUL].some((doubt) => doubt.test(expression));
  const read = isPlain ? readMath(expression) : null;
  if (read?.kind !== "expression" || read.variables.length > 0) return null;
  const whole = places === null ? expression : roundedTo(expression, places);
  // Some second readings show only in the values, as with `[7/2]` and `3^-1 mod 7`.
  return compareMath(whole, whole).verdict === "valid" ? whole : null;
}

function withoutEnding(text: string): string {
  return text.trim().replace(/ ?(?:= ?\??|\?|(?<!\.)\.)$/, "");
}

/** No word, unit or currency that the checker might pass over. */
function hasOnlyNotation(expression: string): boolean {
  const names = expression.replace(/% of /g, "").match(/(?<![\\\p{L}])\p{L}{2,}/gu) ?? [];
  return /\d/.test(expression) && names.every(isFunctionName) && !/[$€£]|\\(?:text|mbox|mathrm)/.test(expression);
}
