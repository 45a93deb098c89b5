import type { Task } from "../../engine/domain/task.ts";
import { fromCsvCell } from "../common/write-csv.ts";
import { isBlank, isRecord, spelled } from "./cells.ts";
import { isInInput, isUsualInProblem, normalName } from "./column-names.ts";
import { COLUMN_OPTIONS, type Columns, chooseColumns } from "./columns.ts";
import { badFile, quoted, type Row } from "./files/row.ts";
import { plain } from "./files/typed-json.ts";
import { MAX_COLUMNS, MAX_OPTION_CHARACTERS } from "./limits.ts";
import { isOwnObject } from "./row-problem.ts";
import { EXPORT_COLUMNS, type ReadOptions } from "./schemas.ts";

/** A row, and what each of its columns is for. */
export interface LaidOut extends Row {
  columns: Columns;
  /** It has an item's own columns, so an object in it is meant as it stands. */
  isItem: boolean;
  /** Cairn wrote it, so all of it is as it was stored. */
  isExport: boolean;
}

/** Each row of JSON has its own columns, so they are chosen again whenever they change. */
export function layOutRows(task: Task, options: ReadOptions): (row: Row) => LaidOut {
  const paths = COLUMN_OPTIONS.flatMap((option) => options[option]?.split(",") ?? []).map((name) => name.trim());
  let last: { signature: string; columns: Columns } | undefined;
  const first: Partial<Pick<Columns, "question" | "expected">> = {};
  return (given) => {
    const row = unwrapped(given, task, paths);
    const names = [...row.cells.keys()];
    const signature = JSON.stringify(names);
    if (last?.signature !== signature) {
      last = { signature, columns: chooseColumns(names, task, options) };
      assertAlike(last.columns, first);
    }
    const { columns } = last;
    const isItem = columns.question === "problem" && (columns.expected ?? "expected") === "expected";
    const id = row.cells.get("id");
    const hasExportColumns =
      names.length === EXPORT_COLUMNS.length && EXPORT_COLUMNS.every((name) => row.cells.has(name));
    const isExport = hasExportColumns && (isBlank(id) || (typeof id === "string" && id.startsWith("itm_")));
    // Undoes what the CSV export did to formulas and to null.
    if (hasExportColumns && row.isText) {
      for (const [name, cell] of row.cells) row.cells.set(name, cell === "" ? null : fromCsvCell(String(cell)));
    }
    return { ...row, columns, isItem, isExport };
  };
}

/** What an option can name in a row: its columns, and the fields of those that hold an object. */
export function nameableColumns(row: Row): string[] {
  const names = [...row.cells].flatMap(([name, cell]) => {
    const value = spelled(row, cell);
    return [name.trim(), ...Object.keys(isRecord(value) ? value : {}).map((field) => `${name}.${field}`)];
  });
  return [...new Set(names)].filter((name) => name && name.length <= MAX_OPTION_CHARACTERS).slice(0, MAX_COLUMNS);
}

/** A row that lacks `answer` must not pass with its `solution`, nor one that lacks `question` with its `text`. */
function assertAlike({ question, expected, problem }: Columns, first: Partial<Columns>): void {
  first.expected ??= expected;
  first.question ??= question;
  const lacks = (name = ""): Error => badFile(`It has no ${quoted([name])}, as the rows before it do.`);
  if (expected !== undefined && normalName(expected) !== normalName(first.expected ?? "")) throw lacks(first.expected);
  const isStory = problem.length > 0 && !problem.some((name) => isInInput(name) || /instruction/i.test(name));
  if (question === undefined && first.question !== undefined && isStory) throw lacks(first.question);
}

/** Makes columns such as `input.question` of a wrapped input, and of any object whose field an option names. */
function unwrapped(row: Row, task: Task, paths: string[]): Row {
  const cells = new Map<string, unknown>();
  for (const [name, cell] of row.cells) {
    const isNamed = paths.some((path) => path.startsWith(`${name}.`));
    const value = isNamed || isInInput(`${name}.`) ? spelled(row, cell) : undefined;
    // A table's text that merely looks like JSON stays text.
    const opens =
      isRecord(value) &&
      (isNamed || (!isOwnObject(task, plain(value)) && (!row.isText || Object.keys(value).some(isUsualInProblem))));
    if (!opens) cells.set(name, cell);
    else for (const [field, inner] of Object.entries(value)) cells.set(`${name}.${field}`, inner);
  }
  if (cells.size > MAX_COLUMNS) throw badFile(`A row may have ${MAX_COLUMNS} columns.`);
  return { ...row, cells };
}
