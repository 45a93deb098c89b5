import { tryParseJson } from "../../lib/json.ts";
import { quantityOf } from "./answer/index.ts";
import { choicesOf } from "./grade-answer.ts";
import { type Grader, sameAnswer } from "./same-answer.ts";

/** Two texts this long are hardly ever worded alike. */
const PROSE_WORDS = 8;
/** A sentence up to this length may still only dress up one number. */
const SENTENCE_WORDS = 24;

/**
 * Whether code cannot compare an answer with another: it is advice, say, or JSON with such text in a graded field. Where
 * the problem has choices, text that picks none is no prose for a Verifier to pass, but an answer that none agrees with.
 */
export function isProse(grader: Grader, answer: string): boolean {
  const json = tryParseJson(answer);
  if (typeof json !== "object" || json === null) return !choicesOf(grader) && isProseText(answer);
  const blanked = JSON.stringify(json, (_key, value) => (typeof value === "string" && isProseText(value) ? "" : value));
  return blanked !== JSON.stringify(json) && !sameAnswer(grader, answer, blanked);
}

export function isProseText(text: string): boolean {
  const words = wordsIn(text);
  return words > SENTENCE_WORDS || (words >= PROSE_WORDS && quantityOf(text) === null);
}

export function wordsIn(text: string): number {
  // Scripts that put no space between words have about one for every two characters.
  return text.match(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]{1,2}|(?<![\\\p{L}])\p{L}{2,}/gu)?.length ?? 0;
}
