import { isJsonObject, tryParseJson } from "../../../lib/json.ts";
import { clip } from "../../../lib/text.ts";
import { type CheckResult, invalid, unknown, valid, type Work, withinWork } from "../../domain/checker.ts";
import { GRADING_STEPS, gradeWithin, MAX_REPLY_LENGTH } from "./index.ts";
import { listsTheSame } from "./listing.ts";
import { statedAnswer } from "./stated.ts";

const MAX_DEPTH = 64;
const SAME = valid("They have the same value.");

/**
 * Grades an answer that may be JSON. Of an object, only `fields` count: paths such as `payout.amount`, by default every
 * field that the expected answer has. Anything else is graded as text.
 */
export function gradeStructured(answer: string, expected: string, fields: readonly string[] | null): CheckResult {
  return withinWork(GRADING_STEPS, (work) => gradeWhole(work, answer, expected, fields));
}

function gradeWhole(work: Work, answer: string, expected: string, fields: readonly string[] | null): CheckResult {
  const [given, wanted] = [tryParseJson(answer), tryParseJson(expected)];
  const [text, json] = given === undefined ? [answer, wanted] : [expected, wanted === undefined ? given : undefined];
  if (!fields && json && text.length <= MAX_REPLY_LENGTH && listsTheSame(statedAnswer(text), json)) return SAME;
  if (isJsonObject(wanted)) {
    const paths = fields?.map((field) => field.split(".")) ?? Object.keys(wanted).map((name) => [name]);
    if (paths.length === 0) return compare(work, given, wanted, 0);
    return worstOf(paths, (path) => gradeField(work, given, path, valueAt(wanted, path)));
  }
  // A dataset may hold the one graded field as a plain column.
  const [only, ...others] = fields ?? [];
  if (isJsonObject(given) && only !== undefined && others.length === 0) {
    return gradeField(work, given, only.split("."), wanted === undefined ? expected : wanted);
  }
  if (isJsonObject(given)) return unknown("The answer is a JSON object, and the expected one is not.");
  return Array.isArray(given) && Array.isArray(wanted)
    ? compare(work, given, wanted, 0)
    : gradeWithin(work, answer, expected);
}

function gradeField(work: Work, given: unknown, path: readonly string[], wanted: unknown): CheckResult {
  const name = clip(path.join("."), 100);
  if (wanted === undefined) return unknown(`The expected answer has no ${name}.`);
  const { verdict, reason } = compare(work, valueAt(given, path), wanted, 0);
  return { verdict, reason: `${name}: ${reason}` };
}

function valueAt(value: unknown, path: readonly string[]): unknown {
  return path.reduce((at, name) => (isJsonObject(at) && Object.hasOwn(at, name) ? at[name] : undefined), value);
}

function compare(work: Work, given: unknown, wanted: unknown, depth: number): CheckResult {
  if (given === wanted) return SAME;
  if (depth > MAX_DEPTH) return unknown("It is nested too deeply.");
  if (Array.isArray(given) && Array.isArray(wanted) && given.length === wanted.length) {
    return worstOf([...wanted.keys()], (index) => compare(work, given[index], wanted[index], depth + 1));
  }
  if (isJsonObject(given) && isJsonObject(wanted) && Object.keys(given).length === Object.keys(wanted).length) {
    return worstOf(Object.keys(wanted), (name) => compare(work, valueAt(given, [name]), wanted[name], depth + 1));
  }
  const both = [given, wanted];
  const areScalars = both.every((value) => value !== undefined && typeof value !== "object");
  const asText = areScalars && both.some((value) => typeof value === "string");
  return asText ? gradeWithin(work, String(given), String(wanted)) : invalid("They differ.");
}

function worstOf<Part>(parts: readonly Part[], grade: (part: Part) => CheckResult): CheckResult {
  let undecided: CheckResult | undefined;
  for (const part of parts) {
    const result = grade(part);
    if (result.verdict === "invalid") return result;
    if (result.verdict === "unknown") undecided ??= result;
  }
  return undecided ?? SAME;
}
