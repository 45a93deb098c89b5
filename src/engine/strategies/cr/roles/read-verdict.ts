import { oneLine } from "../../../../lib/text.ts";

const SUBJECT = "(?:(?:the|this) (?:candidate )?(?:step|candidate|claim) is |it is )?";
const YES_WORD = "(?:valid|correct|sound|accept(?:ed)?|true|yes)";
/** The word must end its clause: "correct answer is 57" accepts nothing. */
const YES = new RegExp(
  `^${SUBJECT}${YES_WORD}(?: step| and ${YES_WORD})?(?:$|(?= ?[.,;:!(–—-]| (?:because|since|as)\\b))`,
  "i",
);
const NO = new RegExp(`^${SUBJECT}(?:no|not|false|reject(?:ed)?|incorrect|unsound|wrong)\\b`, "i");
const VALID_ALONE = new RegExp(`^${SUBJECT}valid[.!]*$`, "i");
const DENIAL =
  /\b(?:in-?valid|incorrect|unsound)\b|(?:not|n['’]t|\b(?:never|non|neither|hardly|no longer|far from))[ -]+(?:\w+ ){0,2}(?:valid|correct|sound)\b/i;
/** Words that make a verdict conditional, if they are in its sentence. */
const HEDGE = /\b(?:if|unless|except|only|or|partly|partially|maybe|assuming|provided)\b|\?/i;
/** Words that take a verdict back. "No errors" and "does not contradict" do not. */
const RETRACTION =
  /\b(?:but|however|wait|actually|correction|wrong|false|reject(?:ed)?|nope)\b|\b(?:no|not|never)\b(?! \w)|n['’]t(?! \w)|\bnot (?:really|at all|quite|so)\b|[❌✗✘]/i;

/** One tidy sentence an item, without the marks around words. */
function sentencesOf(text: string): string[] {
  return text
    .replace(/```\w*|[*_`"“”[\]<>#✅✓✔]|\ufe0f|(?<!\w)'|'(?!\w)/gu, "")
    .split(/(?<=[.!])\s|\n/)
    .map((sentence) => oneLine(sentence).replace(/^- ?/, ""))
    .filter((sentence) => sentence !== "");
}

/** Reads the value of a verdict field. Anything short of a plain yes is no acceptance, and null is neither. */
export function readVerdict(text: string): boolean | null {
  const sentences = sentencesOf(text);
  const [first = ""] = sentences;
  if (DENIAL.test(first) || NO.test(first)) return false;
  const whole = sentences.join(". ");
  return YES.test(first) && !HEDGE.test(first) && !DENIAL.test(whole) && !RETRACTION.test(whole) ? true : null;
}

/** Whether a few words before the first label already said no, so that a labelled yes contradicts them. */
export function opensWithNo(lead: string): boolean {
  const text = sentencesOf(lead).join(" ");
  return text.split(" ").length <= 6 && (DENIAL.test(text) || RETRACTION.test(text));
}

/** With no label, the verdict must stand alone as the first or the last sentence. */
export function readBareVerdict(text: string): boolean | null {
  const sentences = sentencesOf(text);
  if (DENIAL.test(sentences.join(" "))) return false;
  const stands = [sentences[0], sentences.at(-1)].some((sentence = "") => VALID_ALONE.test(sentence));
  return stands && !RETRACTION.test(sentences.join(". ")) ? true : null;
}
