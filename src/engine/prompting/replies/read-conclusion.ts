/** A conclusion stands at the end. Reading no more than this keeps the patterns quick on any reply. */
const TAIL_LENGTH = 1_500;
const BOX = /\\boxed ?\{((?:[^{}]|\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\})*)\}/g;
/** What may stand around a box: the delimiters of mathematics, emphasis and space. */
const DELIMITERS = String.raw`(?:[\s$*]|\\[()[\]]|\\displaystyle){0,20}`;
const ONLY_BOX = new RegExp(
  String.raw`^${DELIMITERS}${BOX.source}${DELIMITERS}?((?: \p{L}+){1,3}|\\?%)?${DELIMITERS}\.?$`,
  "u",
);
const ENDS_IN_BOX = new RegExp(String.raw`${BOX.source}${DELIMITERS}\.?$`);
const ANNOUNCEMENT =
  /\banswer is\b[*:]*\s+|\b(?:correct|right|true) (?:option|choice|statement) is\b[*:]*\s+(?=\**\(?[A-Z]\))|^####[ \t]*/gim;
/** "The answer is not 5" announces nothing. */
const DENIAL = /^(?:not|neither|either)\b/i;
const SECOND_THOUGHT = /\b(?:wait|actually|however|but|instead)\b/i;
const AMOUNT = String.raw`-?[$€£]?-?\d+(?:,\d{3})*(?:\.\d+)?(?:\/\d+)?%?`;
/** What a sum comes to, where nothing more is done to it: the 72 of `6 * 12 = 72 pears`. */
const RESULT = new RegExp(
  String.raw`= ?(?<=(?:[-+*/×÷]|\\[a-z]+|\d x)[^\n]{1,200})\\?(${AMOUNT})(?![\d/^(π√]|\\[a-z]|[.,:]\d|[xy]\b| ?[-+*/×x] [$€£\d(])`,
  "g",
);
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
  // Closing remarks may follow the answer.
  const sentences = sentencesOf(text.slice(-TAIL_LENGTH)).slice(-3);
  const ending = sentences.join("\n");
  const boxed = sentences.filter((sentence) => sentence.includes("\\boxed")).join(" ");
  const [box, ...otherBoxes] = new Set([...boxed.matchAll(BOX)].map(([, content = ""]) => content.trim()));
  if (box && (otherBoxes.length > 0 || /\b(?:or|not)\b|- ?\\boxed/.test(boxed))) return boxed;
  if (box) return withoutFont(box);
  const announcement = [...ending.matchAll(ANNOUNCEMENT)].at(-1);
  if (!announcement) return null;
  const [answer = "", ...remarks] = ending.slice(announcement.index + announcement[0].length).split("\n");
  if (DENIAL.test(answer) || SECOND_THOUGHT.test(remarks.join(" "))) return null;
  return answer.replaceAll("**", "").replace(/\.$/, "").trim() || null;
}

/** An answer without the box that holds it, as in `$$\boxed{72}$$` or "It is $\boxed{72}$.". Any other stays as it is. */
export function withoutBox(answer: string): string {
  if (answer.length > TAIL_LENGTH) return answer;
  const [, content, unit = ""] = ONLY_BOX.exec(answer) ?? [];
  if (content && !/\b(?:or|not|is)\b/.test(unit)) return withoutFont(content.trim()) + unit.replace("\\", "");
  return (ENDS_IN_BOX.test(answer) && sentencesOf(answer).length === 1 && markedAnswer(answer)) || answer;
}

function withoutFont(content: string): string {
  return content.replace(/^\\text(?:bf)?\{([^{}]*)\}$/, "$1");
}

/**
 * The answer in the last sentence of a calculation that marks none. That is the sentence itself, since its words may
 * matter. Only where other numbers stand beside the last result, as in "So 100 - 64 = 36 are left.", is it that result.
 */
export function closingResult(text: string): string | null {
  const tail = text.slice(-TAIL_LENGTH);
  const sentence = sentencesOf(tail).at(-1) ?? "";
  if (!tail.includes("=") || !/\d/.test(sentence) || sentence.endsWith("?")) return null;
  const results = [...tail.matchAll(RESULT)];
  const last = results.at(-1);
  if (!last || amountsIn(sentence).length < 2 || /^(?:yes|no)\b/i.test(sentence)) return sentence;
  const [whole, result = ""] = last;
  const holdsSum = sentence.includes(whole);
  const amounts = amountsIn(holdsSum ? sentence.slice(sentence.lastIndexOf(whole)) : sentence);
  // A sentence that also names an earlier result may be comparing the two.
  const named = new Set(results.map(([, each = ""]) => digitsOf(each)).filter((each) => amounts.includes(each)));
  if (named.size > 1 || !named.has(digitsOf(result))) return sentence;
  return result + (SCALE.exec(tail.slice(last.index + whole.length))?.[0] ?? "");
}

/** What the last sentence sets in bold, if that holds all of its numbers or is what it ends by stating. */
export function boldAnswer(text: string): string | null {
  const sentence = sentencesOf(text.slice(-TAIL_LENGTH)).at(-1) ?? "";
  const [before = "", bold, after = "", ...more] = sentence.split("**");
  if (!bold || more.length > 0) return null;
  const holdsNumbers = /\d/.test(bold) && !/\d/.test(before + after) && !bold.endsWith(":");
  const isStated = /(?:^|\b(?:is|are|was|be)|[=:]) ?$/.test(before) && /^[.!]?$/.test(after);
  return holdsNumbers || isStated ? bold.trim().replace(/\.$/, "") : null;
}

function amountsIn(text: string): string[] {
  return text.match(new RegExp(AMOUNT, "g"))?.map(digitsOf) ?? [];
}

function digitsOf(amount: string): string {
  return amount.replace(/[$€£,%]|\.0+$/g, "");
}
