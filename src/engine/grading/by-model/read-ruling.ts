import { oneLine } from "../../../lib/text.ts";
import type { ReplyFields } from "../../prompting/replies/read-fields.ts";

export interface Ruling {
  isCorrect: boolean;
  reason: string;
}

const YES = "correct|right|valid|pass(?:e[sd])?|yes|true";
const NO = "wrong|incorrect|not correct|invalid|fail(?:s|ed)?|no|false";
/** The word must end its clause, so "correct answer: 57" and "no idea" say nothing. */
const VERDICT = new RegExp(
  String.raw`^(?:(?:the answer|it) is )?(?:(${YES})|${NO})(?:$|(?= ?[.,;!(–—]| - | (?:because|since|as)\b))`,
  "i",
);
/** What follows a verdict in its sentence can take it back, or make it depend on something. */
const WAVERS = /^[^.!]*(?:\b(?:or|if|unless|but|partly|partially|maybe|perhaps|probably)\b|\?)|\b(?:wait|actually)\b/i;
const ALONE = /^(?:correct|incorrect|wrong)[.!]?$/i;

/**
 * Unlike the Verifier's reader, this leans neither way: a reply that is not a plain yes or a plain no has no verdict,
 * since a false `wrong` skews a report as much as a false `correct`.
 */
export function readRuling(reply: ReplyFields): Ruling | null {
  const labelled = reply.all("verdict");
  // A verdict is one line, so the cap spared it if a line break follows.
  if (reply.cut?.name === "verdict" && reply.cut.text.trimStart().includes("\n")) labelled.push(reply.cut.text);
  else if (reply.cut) return null;
  if (labelled.length === 0 && ALONE.test(unmarked(reply.unlabelled))) labelled.push(reply.unlabelled);
  const [first = null, ...others] = labelled.map(verdictIn);
  if (first === null || others.some((other) => other !== first)) return null;
  return { isCorrect: first, reason: oneLine(reply.all("reason")[0] ?? reply.unlabelled) };
}

function verdictIn(text: string): boolean | null {
  const said = oneLine(unmarked(text).replaceAll("\n", ". "));
  const match = VERDICT.exec(said);
  return !match || WAVERS.test(said.slice(match[0].length)) ? null : match[1] !== undefined;
}

function unmarked(text: string): string {
  return text.replace(/[*_`"'“”[\]#✅✓✔❌✗✘]|\ufe0f/gu, "").trim();
}
