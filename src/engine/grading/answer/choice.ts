import { trimAny } from "../../../lib/text.ts";

/** The option of a multiple-choice question that an answer picks. */
export interface Choice {
  /** In lower case. */
  letter: string;
  /** The option's own text, or empty where the answer has only the letter. */
  text: string;
}

/** Small letters after `j` are unknowns far more often than options. */
const LETTER = "([A-Za-j])";
const OPTION = "(?:[Oo]ption|[Cc]hoice|OPTION) ";
/** An option's text in brackets, as in "B (Paris)". */
const ASIDE = String.raw`\((?:\p{L}{2}[^()]*|[\d.]+)\)$`;
const FORMS = [
  String.raw`[([](?:${OPTION})?${LETTER}[)\]]`,
  String.raw`${LETTER}\)`,
  // A bare letter must end its phrase, unlike the A of "A cat" or of the list "A, B".
  String.raw`${LETTER}(?=$|[.:] | - \p{L}{2}| ${ASIDE}|,? (?:because|since)\b|, (?:as|which|the)\b| (?:is|matches|fits)\b)`,
  `(?<=${OPTION})${LETTER}(?=[,;] )`,
];
const MENTION = new RegExp(`(?<=^| )(?:${OPTION})?(?:${FORMS.join("|")})`, "u");

// An option can be rejected in endless ways, so the words on each side of its letter must be known to pick it.
const PICKS_NEXT =
  /(?:^|\b(?:is|be|it['’]s|so|therefore|thus|hence|choose|pick|select|say|get|gives|go with|matches|corresponds to)|\.|[a-z]{3}(?:[:,]| -))$/i;
const PICKS_LAST =
  /^(?:(?:is|seems|looks|must be|would be) (?:the )?(?:correct|right|best|true|answer)(?: (?:answer|option|choice|one))?|matches|fits)\b/i;
/** "Paris (B)" and "12 (C)" give the option's text first. */
const OWN_TEXT = /(?:\d|\p{Lu}\p{L}+)$/u;
/** What follows the letter goes on with the sentence or the formula, and so is not the option's text. */
const GOES_ON =
  /^(?:(?:is|was|are|can(?:not)?|could|may|might|must|should|would|will|wo|does|did|has|seems|looks|appears|sounds|or|and|nor|but|if|unless|maybe|perhaps|probably|possibly)(?:n?['’]t)?\b|[+*/^=&(]|[A-Za-j](?:$|,))/;
const REJECTS =
  /\b(?:wrong|incorrect|invalid|impossible|unlikely|tempting|fails?|contradicts?|rul(?:e|ed|ing) out|(?:eliminat|exclud|discard|reject|dismiss|ignor)\w*)\b|\bnot (?:it|right|correct|the answer)\b|\?$/i;
const DOUBTS =
  /\b(?:not|no|never|neither|nor|or|either|maybe|perhaps|possibly|but|unless|if|except|besides|false|least|worst|drop|skip|avoid|forget|scratch|remove|omit|strike)\b|n['’]t\b/i;
const ANOTHER_OPTION = /(?:^|[ ([])[a-z][)\]]|\b(?:option|choice) [a-z]\b/i;
const SECOND_THOUGHT =
  /\b(?:[Oo]r|[Mm]aybe|[Pp]erhaps|possibly|[Bb]ut|[Aa]ctually|[Ww]ait|though|[Hh]owever|No,|[Aa]lso|rather)(?!\w).{0,80}?(?:\b(?:[B-H]\b|A\b(?! (?!is)\p{Ll}))|\b[b-h]\)|\b[b-h]$)/u;
const CONCLUSION =
  /^(?!.*\b(?:if|unless)\b).*(?:[,;.]| but| so) (?=the (?:right|correct|best) (?:one|option|choice) is )/i;

/** Null where the answer picks no option, rejects the one that it names, or wavers between two. */
export function choiceIn(answer: string): Choice | null {
  const claim = answer.replace(CONCLUSION, "");
  const mention = MENTION.exec(claim);
  const letter = mention?.slice(1).find(Boolean)?.toLowerCase();
  if (!mention || !letter) return null;
  const before = claim.slice(0, mention.index).trim();
  const rest = claim.slice(mention.index + mention[0].length);
  if (DOUBTS.test(before) || REJECTS.test(before) || SECOND_THOUGHT.test(rest)) return null;

  const [statement = ""] = rest.split(/(?:^| )(?:because|since) /);
  const written = trimAny(statement.replace(/^ - /, "").replace(/^\. /, ""), " ,:;");
  const after = new RegExp(`^${ASIDE}`, "u").test(written) ? written.slice(1, -1) : written;
  if (REJECTS.test(after) || ANOTHER_OPTION.test(after)) return null;
  if (!PICKS_NEXT.test(before)) {
    const isAside = /^\(option/i.test(mention[0]) || (/^\([A-Za-e]/.test(mention[0]) && OWN_TEXT.test(before));
    return isAside && after === "" ? { letter, text: before } : null;
  }
  if (PICKS_LAST.test(after)) return DOUBTS.test(after) ? null : { letter, text: "" };
  // After a full stop a new sentence starts, which is the option's text only in the form "B. Paris".
  const isRemark = rest.startsWith(". ") && (before !== "" || mention[0].length > 1);
  return GOES_ON.test(after) ? null : { letter, text: isRemark ? "" : after };
}
