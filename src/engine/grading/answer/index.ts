import { withDigits } from "../../checkers/notation/words.ts";
import { type CheckResult, invalid, unknown, valid, type Work, withinWork } from "../../domain/checker.ts";
import { choiceIn } from "./choice.ts";
import { sameValue } from "./compare.ts";
import { compareDates } from "./dates.ts";
import { withoutFloatNoise } from "./float-noise.ts";
import { type Phrase, phraseOf } from "./sentence.ts";
import { withDecimalPoints, withoutPadding } from "./separators.ts";
import { statedAnswer } from "./stated.ts";
import { sameText } from "./text.ts";
import { type Quantity, readValue, resultOf, type Value } from "./value.ts";
import { readWording, type Wording, wordingsAgree } from "./wording.ts";

/** Longer text is compared as text alone. */
export const MAX_REPLY_LENGTH = 8_000;
const MAX_VALUE_LENGTH = 1_000;
/** For one whole grading, however many items and fields it compares. */
export const GRADING_STEPS = 400_000;
/** Dates, ranges and codes, which only look like mathematics. */
const LABEL = /^\d+-\d[\d-]*$|\d[/.]\d+[/.]\d|^0\d|\d:\d/;
/** "Route 66" is a name, while "gains 5%" has a unit. */
const NAME = /^(?!sqrt)\p{L}{2,}[ -]?\d/u;
/** Plain numbers that are still to be added or multiplied. `(1+1/2)` is how a mixed number is read. */
const UNFINISHED = /^(?!-?\$?\(\d+\+\d+\/\d+\)%?$)(?=.*[\d)] ?[-+*×·÷] ?[$\d(])[-+*×·÷/$\d.,() ]+$/;
const DIFFERENT = invalid("They differ.");

type Subject = "math" | "general";

interface Reading {
  phrase: Phrase;
  value: Value;
}

/** Whether an answer to a problem of mathematics equals the expected one. */
export function gradeMath(answer: string, expected: string): CheckResult {
  return withinWork(GRADING_STEPS, (work) => grade(work, answer, expected, "math"));
}

/** The same for an answer of any kind, which is read as mathematics only where the expected one plainly is. */
export function gradeGeneral(answer: string, expected: string): CheckResult {
  return withinWork(GRADING_STEPS, (work) => gradeWithin(work, answer, expected));
}

/** `gradeGeneral` for one part of an answer. Throws `OutOfWork`. */
export function gradeWithin(work: Work, answer: string, expected: string): CheckResult {
  return grade(work, answer, expected, "general");
}

/** The one number or expression that an answer gives, if it gives just one. */
export function quantityOf(answer: string): Quantity | null {
  return answer.length > MAX_REPLY_LENGTH ? null : quantityIn(read(statedAnswer(answer)));
}

function grade(work: Work, answer: string, expected: string, subject: Subject): CheckResult {
  const stated = (text: string): string => (text.length > MAX_REPLY_LENGTH ? text : statedAnswer(text));
  const [given, wanted] = [stated(answer), stated(expected)];
  if (sameText(given, wanted)) return valid("They are the same text.");
  const asDates = given.length + wanted.length > MAX_VALUE_LENGTH ? null : compareDates(given, wanted);
  if (asDates) return asDates;
  const [picked, right] = [given, wanted].map((text) => (text.length > MAX_REPLY_LENGTH ? null : choiceIn(text)));
  if (picked && right) {
    if (picked.letter !== right.letter) return invalid("They choose different options.");
    if (picked.text === "" || right.text === "") return valid("They choose the same option.");
  }
  const [givenText, wantedText] = [picked?.text || given, right?.text || wanted];
  if ((picked || right) && sameText(givenText, wantedText)) return valid("They are the same text.");
  if (subject === "math") return gradeValue(work, withoutPadding(givenText), withoutPadding(wantedText), subject);
  return gradeValue(work, givenText, wantedText, subject);
}

function gradeValue(work: Work, answer: string, expected: string, subject: Subject): CheckResult {
  const wanted = read(expected);
  if (!wanted || (subject === "general" && !isPlainlyMath(expected, wanted))) return DIFFERENT;
  const given = read(answer);
  if (!given) return unknown("The answer does not give one value.");
  if (!sameValue(given.value, wanted.value, work)) return DIFFERENT;
  if (isUnfinished(given) && /^-?[\d.]+$/.test(quantityIn(wanted)?.math ?? "")) {
    return unknown("The answer is a calculation without its result.");
  }
  return wordingsAgree(wordingOf(given), wordingOf(wanted))
    ? valid("They have the same value.")
    : unknown("They have the same number, but say different things of it.");
}

function isPlainlyMath(text: string, reading: Reading): boolean {
  if (NAME.test(text) && !quantityIn(reading)?.unit.measure) return false;
  return (/[\d\\π]/.test(text) && !LABEL.test(withDecimalPoints(text))) || /^\d+$/.test(withDigits(text));
}

function read(stated: string): Reading | null {
  const phrase = stated.length > MAX_VALUE_LENGTH ? null : phraseOf(withoutFloatNoise(stated));
  const value = phrase && readValue(phrase);
  return value && { phrase, value };
}

function quantityIn(reading: Reading | null): Quantity | null {
  const result = reading && resultOf(reading.value);
  return result?.kind === "quantity" ? result : null;
}

/** `17 * 23` has the value 391, but only repeats the question. */
function isUnfinished({ phrase, value }: Reading): boolean {
  return value.kind === "quantity" && UNFINISHED.test(phrase.math.replace(/\\(?:times|cdot|div)| x /g, "*"));
}

function wordingOf(reading: Reading): Wording {
  return readWording(reading.phrase, quantityIn(reading)?.unit.measure ?? null);
}
