import { trimAny } from "../core/text.ts";

/** A conclusion stands at the end. Reading no more than this keeps the patterns quick on any reply. */
const TAIL_LENGTH = 1_500;
const BOX = /\\boxed ?\{((?:[^{}]|\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\})*)\}/g;
const ANNOUNCEMENT = /\banswer is\b[*:]*\s+|^####[ \t]*/gim;
/** "The answer is not 5" announces nothing. */
const DENIAL = /^(?:not|neither|either)\b/i;
const BOLD = /\*\*([^*\n]+)\*\*/g;
const AMOUNT = String.raw`-?[$€£]?-?\d+(?:,\d{3})*(?:\.\d+)?(?:\/\d+)?%?`;
/** The right side of an equation, where nothing more is done to it: the 72 of `6 * 12 = 72 pears`. */
const RESULT = new RegExp(String.raw`= ?\\?(${AMOUNT})(?![\d/^(]|[.,:]\d|[xy]\b| ?[-+*/×x] [$€£\d(])`, "g");
const SCALE = /^ (?:thousand|million|billion)\b/;
const SENTENCE_END =
  /(?<=[^\d\s][.!?]|\S\d[.!?]|[^\n] \d[.!?])(?<!\b(?:Mrs?|Ms|Dr|St|vs|e\.g|i\.e)\.)[ \t]+(?=[\p{Lu}*])/u;

/** The lines of a text, each parted into its sentences. */
export function sentencesOf(text: string): string[] {
  return text
    .split("\n")
    .flatMap((line) => line.trim().split(SENTENCE_END))
    .filter((sentence) => /[\p{L}\p{N}]/u.test(sentence));
}

/** The answer that the end of a text marks as one: with `\boxed{18}`, "The answer is 18." or `#### 18`. */
export function markedAnswer(text: string): string | null {
  // A closing remark may follow the answer.
  const ending = sentencesOf(text.slice(-TAIL_LENGTH)).slice(-2).join("\n");
  const boxes = new Set([...ending.matchAll(BOX)].map(([, content = ""]) => content.trim()));
  if (boxes.size > 1 || (boxes.size === 1 && /\b(?:or|not)\b/.test(ending))) return ending.split("\n").at(-1) ?? null;
  if (boxes.size === 1) return [...boxes].join().replace(/^\\text(?:bf)?\{([^{}]*)\}$/, "$1") || null;
  const announcement = [...ending.matchAll(ANNOUNCEMENT)].at(-1);
  if (!announcement) return null;
  const [answer = "", remark = ""] = ending.slice(announcement.index + announcement[0].length).split("\n");
  return DENIAL.test(answer) || /\d/.test(remark) ? null : trimAny(answer.replace(/\.(\**)$/, "$1"), " *") || null;
}

/**
 * The answer in the last sentence of a calculation that marks none. It is the last result where that sentence holds it
 * ("So 100 - 64 = 36 are left."), and otherwise the sentence itself, if it has a number.
 */
export function closingResult(text: string): string | null {
  const tail = text.slice(-TAIL_LENGTH);
  const results = [...tail.matchAll(RESULT)];
  const last = results.at(-1);
  const sentence = sentencesOf(tail).at(-1) ?? "";
  if (!last || !/\d/.test(sentence) || sentence.endsWith("?")) return null;
  const [whole, result = ""] = last;
  const stated = result + (SCALE.exec(tail.slice(last.index + whole.length))?.[0] ?? "");
  const [, afterSum] = sentence.includes(whole) ? sentence.split(whole).slice(-2) : [];
  const amounts = (afterSum ?? sentence).match(new RegExp(AMOUNT, "g"))?.map(digitsOf) ?? [];
  // A sentence that also names an earlier result may be comparing the two.
  const isOnlyResult = results.every(
    ([, other = ""]) => !amounts.includes(digitsOf(other)) || digitsOf(other) === digitsOf(result),
  );
  return isOnlyResult && (afterSum !== undefined || amounts.includes(digitsOf(result))) ? stated : sentence;
}

/** What the last sentence sets in bold, if that is one phrase and not a heading. */
export function boldAnswer(text: string): string | null {
  const sentence = sentencesOf(text.slice(-TAIL_LENGTH)).at(-1) ?? "";
  const [only, ...others] = [...sentence.matchAll(BOLD)].map(([, phrase = ""]) => phrase.trim());
  const isLeadIn = /^\W*\*\*[^*]+(?::\*\*|\*\*:)/.test(sentence);
  return only && others.length === 0 && !isLeadIn ? only.replace(/\.$/, "") : null;
}

function digitsOf(amount: string): string {
  return amount.replace(/[$€£,%]|\.0+$/g, "");
}
