import { choicesSchema, LETTERS, withChoices } from "../../engine/domain/choices.ts";
import type { Task } from "../../engine/domain/task.ts";
import { isJsonObject, type JsonObject } from "../../lib/json.ts";
import type { DecimalMarks } from "./answers/decimal-mark.ts";
import type { ChoiceNotations } from "./answers/right-choice.ts";
import { withTexts, writtenAnswer } from "./answers/written.ts";
import { isBlank, spelled } from "./cells.ts";
import { normalName } from "./column-names.ts";
import { badFile, quoted } from "./files/row.ts";
import { plain, scalarAsText } from "./files/typed-json.ts";
import type { LaidOut } from "./lay-out.ts";
import { badChoices, type Choices, choicesIn } from "./row-choices.ts";
import type { Note } from "./row-notes.ts";
import { problemOf } from "./row-problem.ts";
import type { NewItem, ReadOptions, Split } from "./schemas.ts";
import { readSplit } from "./splits.ts";

const METADATA_NAMES = new Map([
  ["level", "level"],
  ["difficulty", "level"],
  ["subject", "subject"],
]);

/** What a row says by itself. What its answer means can depend on the other rows. */
export interface Draft {
  problem: unknown;
  choices: Choices | undefined;
  expected: unknown;
  /** The expected answer's numbers are to stay as they are written. */
  isVerbatim: boolean;
  metadata: JsonObject;
}

/** What holds for a whole file. */
export interface Conventions {
  decimals: DecimalMarks;
  notations: ChoiceNotations;
  /** The columns that hold a part of the problem in any row. */
  parts: Set<string>;
}

export function draftOf(row: LaidOut, task: Task, options: ReadOptions, note: Note): Draft {
  const { columns } = row;
  const metadata = metadataOf(row);
  const { problem, reply } = problemOf(row, columns, task);
  const cell = columns.expected === undefined ? reply : row.cells.get(columns.expected);
  const expected = writtenAnswer(cell, { row, problem, options, metadata, note });
  const choices = row.isExport ? undefined : (choicesIn(row, columns.choices) ?? ownChoices(problem));
  return { problem, choices, expected, isVerbatim: row.isExport || options.verbatim === true, metadata };
}

export function itemOf(row: LaidOut, draft: Draft, task: Task, conventions: Conventions, note: Note): NewItem {
  const { problem, choices, expected, isVerbatim, metadata } = draft;
  const rest = { split: splitIn(row), metadata };
  if (!choices) {
    const withPoint = (text: string): string => {
      const number = conventions.decimals.read(text, note);
      if (number !== text) metadata.written_answer ??= text;
      return number;
    };
    return { problem, expected: isVerbatim ? expected : withTexts(expected, withPoint), ...rest };
  }
  if (Array.isArray(expected)) {
    throw badChoices("The expected answer is a list. Name one choice, or set alternatives if any of them is right.");
  }
  const { text, ...fields } = isJsonObject(problem) ? problem : { text: scalarAsText(problem) };
  const right = (answer: string): number => conventions.notations.read(answer, choices, note);
  if (task.choices) {
    const letter = (answer: string): string => LETTERS[right(answer)] ?? "";
    return { problem: { text, ...fields, choices: choices.texts }, expected: withTexts(expected, letter), ...rest };
  }
  // Other tasks know nothing of choices, so these join the text, and both forms of the answer are listed.
  const either = (answer: string): string[] => [LETTERS, choices.texts].map((forms) => forms[right(answer)] ?? "");
  if (typeof text !== "string" || isBlank(text)) throw badChoices("Choices need a problem in words.");
  return { problem: withChoices(text, choices.texts), expected: withTexts(expected, either), ...rest };
}

function ownChoices(problem: unknown): Choices | undefined {
  const texts = isJsonObject(problem) && problem.choices ? choicesSchema.safeParse(problem.choices).data : undefined;
  return texts && { texts, labels: LETTERS.slice(0, texts.length) };
}

function splitIn({ cells, columns }: LaidOut): Split | undefined {
  const value = columns.split === undefined ? undefined : cells.get(columns.split);
  if (isBlank(value)) return undefined;
  const text = typeof value === "string" ? value : JSON.stringify(plain(value));
  const split = readSplit(text);
  if (split) return split;
  throw badFile(`${quoted([text])} is no split. Write train, val or test, or set split_column to none.`);
}

function metadataOf(row: LaidOut): JsonObject {
  const entries: [string, unknown][] = [];
  for (const name of row.columns.leftOut) {
    const value = row.cells.get(name);
    if (isBlank(value)) continue;
    const normal = normalName(name);
    const inner = normal === "metadata" ? plain(spelled(row, value)) : undefined;
    const key = METADATA_NAMES.get(normal) ?? name;
    if (isJsonObject(inner)) entries.push(...Object.entries(inner));
    else entries.push([row.cells.has(key) ? name : key, plain(value)]);
  }
  return Object.fromEntries(entries);
}
