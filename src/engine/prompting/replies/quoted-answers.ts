import { mask } from "./mask.ts";
import { maskJsonAnswer } from "./read-values.ts";

const LABEL = String.raw`\b(?:(?:final )?answer|status)(?=[*_\x60]{0,3}[ \t]?[:：])`;
const SOURCE = String.raw`(?:documents?|docs?|text|memo|policy|passage|file|page|e-?mail|letter|note|source|problem|prompt|it|s\d+)`;
const SAYS = "(?:says?|said|reads?|states?|contains?|includes?|has|claims?|quotes?|(?:ends?|ending) (?:with|in))";
const LINE = String.raw`(?: (?:a|the|this|these)(?: \w+)? (?:lines?|text|words|note))?`;
const LEAD = String.raw`\b${SOURCE}(?: \w+)? ${SAYS}${LINE}(?: the following)?`;
/** What follows "the document says": a fenced or quoted block, or a label at once. */
const REPORTED = new RegExp(
  String.raw`(?:${LEAD}|\b(?:documents?|doc|quote):)[:,]?\s{1,9}(?:\x60{3}[^\x60]{0,2000}\x60{3}|(?:>.*\n?){1,20}|[*_\x60]{0,3}${LABEL}[^:：]{0,4}.)`,
  "gi",
);
const IN_QUOTES = /(?<!\w)"[^"\n]{1,600}"(?!\w)|“[^“”]{1,600}”/g;
const OWN_ANSWER = /^[*# ]{0,9}(?:final )?answer\*{0,2}:/im;

/** Masks the labels that a reply only repeats, such as an `Answer:` line in a document, and any in a JSON answer. */
export function maskQuotedAnswers(reply: string): string {
  const maskLabels = (span: string): string => span.replace(new RegExp(LABEL, "gi"), mask);
  const text = maskJsonAnswer(reply)
    .replace(REPORTED, maskLabels)
    .replace(IN_QUOTES, (span) => (span === reply ? span : maskLabels(span)));
  // With no answer outside it, a block quotation may only set the answer off.
  return OWN_ANSWER.test(text) ? text.replace(/^ {0,9}>.*/gm, maskLabels) : text;
}
