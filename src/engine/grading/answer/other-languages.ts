/** Longer text gives no one value. */
const MAX_LENGTH = 1_000;
const GROUPED = /(?<![\d.,])\d{1,3}(?:[\p{Zs}'’]\d{3})+(?!\d)/gu;
/** Before three digits, a comma may also part thousands. */
const DECIMAL_COMMA = /(?<![\d.,])(\d+),(\d{1,2}|\d{4,})(?!,?\d|\.\d)/g;
/** Greek is left out, since mathematics uses it, and so are the Chinese scales, which change the number. */
const OTHER_SCRIPT = /(?:(?![\p{sc=Latin}\p{sc=Greek}\p{sc=Common}十百千万萬亿億])[\p{L}\p{M}])+|[。，：]/gu;
/** Words of one letter, as in "Il y a 57", which would be read as unknowns. */
const SHORT_WORDS = /(?<=\p{L}{2} )(?:\p{Ll} ){1,3}(?=-?\p{Sc}?\d)|^[À-ÖØ-öø-ž] /gu;

/**
 * A sentence in another language, written so that the grader finds its number. The words are not translated, so one
 * that takes the number back goes unnoticed. Use it only to compare with a bare number.
 */
export function inEnglishNotation(answer: string): string {
  if (answer.length > MAX_LENGTH) return answer;
  return answer
    .replace(GROUPED, (digits) => digits.replace(/\D/g, ""))
    .replace(DECIMAL_COMMA, "$1.$2")
    .replace(OTHER_SCRIPT, " word ")
    .replace(SHORT_WORDS, "");
}
