import type { Run } from "../../client/index.ts";
import type { Document } from "../../src/engine/domain/document.ts";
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

/** The fields that the console shows in their own way. The server has checked their shapes. */
interface Parts {
  text?: string;
  choices?: string[];
  documents?: Document[];
  answer_schema?: object;
}

export function partsOf(problem: Problem): Parts {
  return typeof problem === "string" ? { text: problem } : problem;
}

/** A follow-up keeps the documents, unless it brings its own. Choices and a schema belonged to the earlier question. */
export function followUpTo(earlier: Problem, typed: string): Problem {
  const problem = readProblem(typed);
  const { documents } = partsOf(earlier);
  return documents ? { documents, ...partsOf(problem) } : problem;
}

/** The start of a problem, to name its run by. */
export function excerptOf(problem: Problem): string {
  return asText(typeof problem === "string" ? problem : (problem.text ?? problem)).slice(0, 240);
}
