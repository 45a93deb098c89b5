import type { Run } from "../../client/index.ts";
import { asText } from "../lib/format.ts";

type Problem = Run["problem"];

/** What was typed: the task's object if it starts as a JSON object does, and otherwise text. */
export function readProblem(typed: string): Problem {
  if (!/^\s*\{\s*"/.test(typed)) return typed;
  try {
    return JSON.parse(typed) as Problem;
  } catch (error) {
    throw new Error(`The problem starts like a JSON object, but is not one: ${(error as SyntaxError).message}`);
  }
}

/** The start of a problem, to name its run by. */
export function excerptOf(problem: Problem): string {
  return asText(typeof problem === "string" ? problem : (problem.text ?? problem)).slice(0, 240);
}
