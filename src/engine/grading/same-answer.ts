import { isJsonObject, tryParseJson } from "../../lib/json.ts";
import { type Grader, gradeAnswer } from "./grade-answer.ts";

export type { Grader };

/** Whether two answers are the same, where neither is the expected one. */
export function sameAnswer(grader: Grader, a: string, b: string): boolean {
  // A grader compares only the fields that the expected object has, so objects must match in both directions.
  const areObjects = [a, b].every((answer) => isJsonObject(tryParseJson(answer)));
  return areObjects ? matches(grader, a, b) && matches(grader, b, a) : eitherMatches(grader, a, b);
}

/** A grader reads its two sides differently, so each answer takes a turn as the expected one. */
export function eitherMatches(grader: Grader, a: string, b: string): boolean {
  return matches(grader, a, b) || matches(grader, b, a);
}

function matches(grader: Grader, answer: string, expected: string): boolean {
  return answer === expected || gradeAnswer(grader, answer, expected).verdict === "valid";
}
