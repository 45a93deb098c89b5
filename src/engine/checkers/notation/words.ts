import { measureOf } from "./units.ts";

const FUNCTIONS =
  /^(?:sqrt|cbrt|pi|(?:arc|a)?(?:sin|cos|tan|cot|sec|csc)h?|log|ln|exp|abs|gcd|lcm|mod|binom|floor|ceil)$/;
const SHORT_WORDS =
  /^(?:is|are|was|has|had|get|got|be|to|of|so|by|at|in|on|it|or|and|the|not|per|for|as|if|we|net|sum)$/i;

export function isFunctionName(letters: string): boolean {
  return FUNCTIONS.test(letters);
}

/** Whether the letters between `before` and `after` are English, as against a function or unknowns such as `xy`. */
export function isWord(letters: string, before: string, after: string): boolean {
  if (letters.length === 1) {
    if (/^[mgslLh]$/.test(letters)) return /\d $/.test(before) && !/^[(_]/.test(after);
    return (
      /^[aAI]$/.test(letters) && /^ (?!(?:is|and|or)\b)\p{L}{2}/u.test(after) && !/(?:[-+*/^=] ?|\d)$/.test(before)
    );
  }
  if (letters === "sec") return !/^(?:[(^]| [a-z\\](?![a-z]))/.test(after);
  if (isFunctionName(letters)) return false;
  if (letters.length > 3 || SHORT_WORDS.test(letters) || measureOf(letters)) return true;
  return !/[\d^]$|[-+*/] ?$/.test(before) && !/^\^|^ ?[-+*/] ?\w/.test(after);
}

const ONES =
  "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen".split(
    " ",
  );
const TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split(" ");
const NUMBER_WORD = new RegExp(
  `\\b(?:(${TENS.join("|")})(?:[- ](${ONES.slice(1, 10).join("|")}))?|(${ONES.join("|")}))\\b`,
  "gi",
);

/** Writes the numbers from "zero" to "nine hundred and ninety-nine" in digits. */
export function withDigits(text: string): string {
  const small = text.replace(NUMBER_WORD, (_match, tens?: string, after?: string, alone?: string) => {
    const ones = ONES.indexOf((after ?? alone ?? "zero").toLowerCase());
    return String(ones + (tens ? (TENS.indexOf(tens.toLowerCase()) + 2) * 10 : 0));
  });
  return small.replace(
    /\b([1-9]) hundred (?:and )?(\d\d?)\b/gi,
    (_match, hundreds: string, rest: string) => hundreds + rest.padStart(2, "0"),
  );
}
