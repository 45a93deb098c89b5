import { oneLine } from "../../../lib/text.ts";
import { type CheckResult, invalid, unknown, valid } from "../../domain/checker.ts";

export type Label = "True" | "False" | "Unknown";

const WORDS: Record<Label, string> = {
  True: "true|entail(?:ed|ment|s)|proved|yes(?=$)",
  False: "false|contradict(?:ed|ion|s)|disproved|refuted|no(?=$)",
  Unknown:
    "unknown|uncertain|unclear|undetermined|indeterminate|inconclusive|neutral|independent|neither(?: true nor false|(?=$))|" +
    "(?:it )?(?:cannot|can ?not|can['’]t) (?:be (?:determined|told|known|decided)|tell|determine)|" +
    "(?:not enough|insufficient) information",
};
const LABELS = Object.keys(WORDS) as Label[];
const LEAD =
  /^(?:(?:so|thus|hence|therefore),? )?(?:(?:the )?(?:final |correct )?(?:answer|conclusion|statement|hypothesis|claim|label|it)(?: is:?| must be|:) )?(?:[a-c][).:] )?/;
const MAX_LENGTH = 2_000;

/** The one label that an answer gives. "Not true" and "true or false" give none. */
export function readLabel(answer: string): Label | null {
  if (answer.length > MAX_LENGTH) return null;
  const text = oneLine(answer.toLowerCase().replace(/\\(?:boxed|text\w*)|[*_`"“”${}[\](]/g, ""))
    .replace(/[.!) ]+$/, "")
    .replace(LEAD, "");
  const [said = ""] = text.split(/\b(?:because|since)\b/, 1);
  for (const label of LABELS) {
    const rest = new RegExp(`^(?:${WORDS[label]})(?: ?$|( ?[.,;:!)—–-].*))`).exec(said);
    if (!rest) continue;
    const doubts = [...LABELS.filter((other) => other !== label).map((other) => WORDS[other]), "or|but|unless|if"];
    return new RegExp(String.raw`\b(?:${doubts.join("|")})\b`).test(rest[1] ?? "") ? null : label;
  }
  return null;
}

export const NO_LABEL = invalid("The answer must be True, False or Unknown.");

export function grade(answer: string, expected: string): CheckResult {
  const [given, wanted] = [readLabel(answer), readLabel(expected)];
  if (wanted === null) return unknown("The expected answer is not True, False or Unknown.");
  if (given === null) return NO_LABEL;
  return given === wanted ? valid(`Both are ${wanted}.`) : invalid(`The answer is ${given}, not ${wanted}.`);
}
