import { isJsonObject, tryParseJson } from "../../lib/json.ts";
import { inEnglishNotation } from "./answer/other-languages.ts";
import { type Grader, gradeAnswer } from "./grade-answer.ts";

export type { Grader };

/** Whether two answers are the same, where neither is the expected one. */
export function sameAnswer(grader: Grader, a: string, b: string): boolean {
  // A grader compares only the fields that the expected object has, so objects must match in both directions.
  const areObjects = [a, b].every((answer) => isJsonObject(tryParseJson(answer)));
  if (areObjects) return matches(grader, a, b) && matches(grader, b, a);
  return eitherMatches(grader, a, b) || statesNumber(grader, a, b) || statesNumber(grader, b, a);
}

/** A program gives a bare number, at most with its unit, whatever the language of the chain. */
function statesNumber(grader: Grader, answer: string, number: string): boolean {
  if (!/^-?\d+(?:\.\d+)?(?: \p{sc=Latin}+)?$/u.test(number)) return false;
  const rewritten = inEnglishNotation(answer);
  return rewritten !== answer && matches(grader, rewritten, number);
}

/** A grader reads its two sides differently, so each answer takes a turn as the expected one. */
export function eitherMatches(grader: Grader, a: string, b: string): boolean {
  return matches(grader, a, b) || matches(grader, b, a);
}

function matches(grader: Grader, answer: string, expected: string): boolean {
  return answer === expected || gradeAnswer(grader, answer, expected).verdict === "valid";
}
