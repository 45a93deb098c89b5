import { canonicalJson, isJsonObject, tryParseJson } from "../../../lib/json.ts";
import type { CheckResult } from "../../domain/checker.ts";
import { choiceIn } from "../answer/choice.ts";
import { quantityOf } from "../answer/index.ts";
import { statedAnswer } from "../answer/stated.ts";
import { sameText } from "../answer/text.ts";
import { unitsAgree } from "../answer/unit.ts";
import { isProseText, wordsIn } from "../prose.ts";

const LABEL = /^(?:yes|no|true|false|unknown|uncertain)$/i;
/** A question, or a choice of numbers, is never the one value that is expected. */
const UNDECIDED = /\?\s*$|\d or \d/;
/** Code would read 17:00 as a ratio. */
const CLOCK = /\d:\d\d/;
const SENTENCE_WORDS = 5;
const MAX_DEPTH = 64;

/**
 * Whether code's verdict on an answer may be mistaken. It stands where code read all that matters of both sides: the
 * same text, numbers and formulas, options, yes and no, and the fields of JSON that hold no prose.
 */
export function needsModel(answer: string, expected: string, grade: (answer: string) => CheckResult): boolean {
  const { verdict } = grade(answer);
  const [givenJson, wantedJson] = [answer, expected].map(tryParseJson);
  if (isJsonObject(wantedJson) || [givenJson, wantedJson].every(Array.isArray)) {
    const rest = canonicalJson(withExpectedProse(givenJson ?? null, wantedJson, 0));
    return verdict !== "valid" && grade(rest).verdict === "valid";
  }
  const [said, meant] = [statedAnswer(answer), statedAnswer(expected)];
  const both = [said, meant];
  if (sameText(said, meant) || both.every((text) => LABEL.test(text)) || both.every(choiceIn)) return false;
  // Of a sentence, code compares little but the number: "It opens at 6" would pass for "It closes at 6".
  if (wordsIn(meant) >= SENTENCE_WORDS) return true;
  if (verdict === "valid") return false;
  if (isProseText(answer)) return true;
  const [given, wanted] = both.map(quantityOf);
  // Code converts no units.
  if (given && wanted && !unitsAgree(given.unit, wanted.unit)) return true;
  if (wordsIn(meant) === 0 && (wordsIn(said) === 0 || UNDECIDED.test(answer))) return false;
  return !given || !wanted || both.some((text) => CLOCK.test(text)) || verdict === "unknown";
}

/** The answer with the expected text wherever either has prose, so that code grades only the rest. */
function withExpectedProse(given: unknown, wanted: unknown, depth: number): unknown {
  if (typeof given === "string" && typeof wanted === "string")
    return [given, wanted].some(isProseText) ? wanted : given;
  if (depth > MAX_DEPTH) return given;
  if (Array.isArray(given) && Array.isArray(wanted)) {
    return given.map((item, index) => withExpectedProse(item, wanted[index], depth + 1));
  }
  if (!isJsonObject(given) || !isJsonObject(wanted)) return given;
  return Object.fromEntries(
    Object.entries(given).map(([name, value]) => [name, withExpectedProse(value, wanted[name], depth + 1)]),
  );
}
