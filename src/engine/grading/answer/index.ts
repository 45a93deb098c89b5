import { withDigits } from "../../checkers/notation/words.ts";
import { type CheckResult, invalid, unknown, valid, type Work, withinWork } from "../../domain/checker.ts";
import { sameValue } from "./compare.ts";
import { statedAnswer } from "./stated.ts";
import { sameText } from "./text.ts";
import { type Quantity, readValue, resultOf, type Value } from "./value.ts";

/** Longer text is compared as text alone. */
const MAX_REPLY_LENGTH = 8_000;
const MAX_VALUE_LENGTH = 1_000;
/** For one whole grading, however many items and fields it compares. */
export const GRADING_STEPS = 400_000;
/** Dates, ranges, codes and names such as "Route 66", which only look like mathematics. */
const LABEL = /^\d+-\d[\d-]*$|\d[/.]\d+[/.]\d|^0\d|\d:\d|^(?!sqrt)\p{L}{2,}[ -]?\d/u;

/** Whether an answer to a problem of mathematics equals the expected one. */
export function gradeMath(answer: string, expected: string): CheckResult {
  return withinWork(GRADING_STEPS, (work) => grade(work, answer, expected, () => true));
}

/** The same for an answer of any kind, which is read as mathematics only where the expected one plainly is. */
export function gradeGeneral(answer: string, expected: string): CheckResult {
  return withinWork(GRADING_STEPS, (work) => gradeWithin(work, answer, expected));
}

/** `gradeGeneral` for one part of an answer. Throws `OutOfWork`. */
export function gradeWithin(work: Work, answer: string, expected: string): CheckResult {
  return grade(
    work,
    answer,
    expected,
    (wanted) => (/[\d\\π]/.test(wanted) && !LABEL.test(wanted)) || /^\d+$/.test(withDigits(wanted)),
  );
}

/** The one number or expression that an answer gives, if it gives just one. */
export function quantityOf(answer: string): Quantity | null {
  const value = answer.length > MAX_REPLY_LENGTH ? null : shortValue(statedAnswer(answer));
  const result = value && resultOf(value);
  return result?.kind === "quantity" ? result : null;
}

function grade(work: Work, answer: string, expected: string, isMath: (wanted: string) => boolean): CheckResult {
  const stated = (text: string): string => (text.length > MAX_REPLY_LENGTH ? text : statedAnswer(text));
  const [given, wanted] = [stated(answer), stated(expected)];
  if (sameText(given, wanted)) return valid("They are the same text.");
  const wantedValue = isMath(wanted) ? shortValue(wanted) : null;
  if (!wantedValue) return invalid("They differ.");
  const givenValue = shortValue(given);
  if (!givenValue) return unknown("The answer does not give one value.");
  return sameValue(givenValue, wantedValue, work) ? valid("They have the same value.") : invalid("They differ.");
}

function shortValue(stated: string): Value | null {
  return stated.length > MAX_VALUE_LENGTH ? null : readValue(stated);
}
