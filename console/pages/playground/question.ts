import type { NewRun, Run } from "../../../client/index.ts";
import type { Document } from "../../../src/engine/domain/document.ts";
import { asText } from "../../lib/format.ts";
import { optionalNumber } from "../../lib/optional.ts";
import { partsOf, readProblem } from "../../run/problem.ts";
import type { Example } from "./examples.ts";

/** The Playground's form, as it was typed. An optional field is null until it is added. */
export interface Question {
  problem: string;
  documents: Document[];
  choices: string | null;
  schema: string | null;
  draft: string | null;
  program: string;
  /** Empty for the live one. */
  version: string;
  /** Empty for the version's own. */
  strategy: string;
}

export type Change = (changes: Partial<Question>) => void;

export const BLANK: Question = {
  problem: "",
  documents: [],
  choices: null,
  schema: null,
  draft: null,
  program: "general",
  version: "",
  strategy: "cr",
};

export function questionOf({ problem, program }: Example): Omit<Question, "strategy"> {
  const { strategy, ...blank } = BLANK;
  const { text = "", documents } = partsOf(problem);
  return { ...blank, program, ...(documents ? { problem: text, documents } : { problem: asText(problem, 2) }) };
}

export function hasDraft({ draft }: Question): boolean {
  return Boolean(draft?.trim());
}

/** Only the task `general` has documents, choices and a schema. A key that only runs cannot tell a program's task. */
export function takesParts(task: string | undefined): boolean {
  return task === undefined || task === "general";
}

export function requestFor(question: Question, task: string | undefined): NewRun {
  const { program, version, strategy, draft } = question;
  return {
    program,
    version: optionalNumber(version),
    problem: problemOf(question, task),
    ...(hasDraft(question) ? { draft } : { strategy: (strategy as Run["strategy"]) || undefined }),
  };
}

function problemOf({ problem, documents, choices, schema, program }: Question, task?: string): NewRun["problem"] {
  const typed = readProblem(problem);
  const parts = {
    ...(documents.length > 0 && { documents: documents.map(({ id, text }) => ({ id: id.trim(), text })) }),
    ...(choices?.trim() && { choices: choices.split("\n").flatMap((line) => line.trim() || []) }),
    ...(schema?.trim() && { answer_schema: readSchema(schema) }),
  };
  const names = Object.keys(parts);
  if (names.length === 0) return typed;
  if (!takesParts(task)) {
    throw new Error(`The program ${program} takes no documents, choices or schema. Remove them, or choose general.`);
  }
  if (typeof typed === "string") return { text: typed, ...parts };
  const twice = names.find((name) => name in typed);
  if (twice) throw new Error(`The problem's JSON has "${twice}", and so does a field below it. Keep one of the two.`);
  return { ...typed, ...parts };
}

function readSchema(typed: string): unknown {
  try {
    return JSON.parse(typed);
  } catch (error) {
    throw new Error(`The answer schema is not JSON: ${(error as SyntaxError).message}`);
  }
}
