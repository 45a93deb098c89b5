import { approximate } from "../../../src/engine/checkers/math/index.ts";
import type { Graded } from "../../../src/engine/grade-run.ts";

const SCALES: Record<string, number> = { thousand: 1e3, million: 1e6, billion: 1e9, percent: 0.01, "%": 0.01 };
const AMOUNT = /(-|−|\()? ?[$€£]?(-)?(\d[\d,]*(?:\.\d+)?|\.\d+)\)? ?(thousand|million|billion|percent|%)?/gi;
const YEAR = /^(?:19|20)\d\d$/;
const FALLS = /\b(?:decreas|declin|fell|drop|reduc|down\b|lower\b)/i;

/** TAT-QA's number is right with or without its scale, once rounded to the digits that it is given with. */
export function gradeWithScale(answer: string, expected: string, scale: string): Graded {
  const amounts = [...answer.replace(/[\\{}*]|\\text/g, "").matchAll(AMOUNT)];
  const [only, ...others] = amounts.length > 1 ? amounts.filter(([, , , digits = ""]) => !YEAR.test(digits)) : amounts;
  if (!only || others.length > 0) return { grade: "wrong", reason: "It does not give one number." };
  const [, sign, innerSign, digits = "", word = ""] = only;
  const written = (approximate(digits) ?? Number.NaN) * (sign || innerSign || FALLS.test(answer) ? -1 : 1);
  const unit = SCALES[scale] ?? 1;
  const stated = SCALES[word.toLowerCase()];
  // The data gives no scale for some answers that have one.
  const readings = stated && scale ? [(written * stated) / unit] : [written, (written * (stated ?? 1)) / unit];
  const halfUnit = 0.5 * 10 ** -(expected.split(".")[1]?.length ?? 0);
  return readings.some((value) => Math.abs(value - Number(expected)) <= halfUnit * (1 + 1e-9))
    ? { grade: "correct", reason: "It has the expected value." }
    : { grade: "wrong", reason: "They differ." };
}
