import { type Command, Option } from "commander";
import { CairnError } from "../../client/index.ts";
import { CHOICE_NOTATIONS, DECIMAL_MARKS, type ReadOptions } from "../../src/service/datasets/schemas.ts";
import type { CommonOptions } from "../options.ts";

export interface FileOptions extends CommonOptions, Pick<ReadOptions, "sheet" | "alternatives" | "verbatim"> {
  problemColumn?: string;
  expectedColumn?: string;
  splitColumn?: string;
  documentsColumn?: string;
  choicesColumn?: string;
  choiceAnswers?: ReadOptions["choice_answers"];
  decimalMark?: ReadOptions["decimal_mark"];
  dryRun?: boolean;
}

/** The flags that say how a file is read. */
export const readingFile = (command: Command): Command =>
  command
    .option("--dry-run", "show how the file is read, and store nothing")
    .option("--problem-column <names>", "the columns with the problem, with commas between")
    .option("--expected-column <name>", "the column with the expected answer, or none")
    .option("--split-column <name>", "the column with the split, or none")
    .option("--documents-column <name>", "the column with the documents, or none")
    .option("--choices-column <names>", "the column that lists the choices, a column for each, or none")
    .addOption(new Option("--choice-answers <how>", "how the right choice is named").choices(CHOICE_NOTATIONS))
    .addOption(new Option("--decimal-mark <mark>", "that of the expected answers").choices(DECIMAL_MARKS))
    .option("--alternatives", "any one item of an expected list is right")
    .option("--verbatim", "keep each expected answer as it is written")
    .option("--sheet <name>", "the workbook's sheet");

export function readOptions(options: FileOptions): ReadOptions {
  return {
    problem_column: options.problemColumn,
    expected_column: options.expectedColumn,
    split_column: options.splitColumn,
    documents_column: options.documentsColumn,
    choices_column: options.choicesColumn,
    choice_answers: options.choiceAnswers,
    decimal_mark: options.decimalMark,
    alternatives: options.alternatives,
    verbatim: options.verbatim,
    sheet: options.sheet,
  };
}

/** The server's messages name query parameters, which are flags here. */
export function withFlags(message: string): string {
  return message.replace(
    /(?<!")\b(?:(?:problem|expected|split|documents|choices)_column|choice_answers|decimal_mark|(?<=set )(?:alternatives|verbatim)|(?<=with )sheet)\b/g,
    (name) => `--${name.replace("_", "-")}`,
  );
}

export function namingFlags(error: unknown): never {
  if (error instanceof CairnError) error.message = withFlags(error.message);
  throw error;
}
