import type { Task } from "../../engine/domain/task.ts";
import {
  choiceLists,
  choiceSeries,
  isInInput,
  isWholePart,
  normalName,
  ownName,
  partColumns,
  usualColumns,
} from "./column-names.ts";
import { badFile, quoted } from "./files/row.ts";
import type { ReadOptions } from "./schemas.ts";

export const COLUMN_OPTIONS = [
  "problem_column",
  "expected_column",
  "split_column",
  "documents_column",
  "choices_column",
] as const;
type Option = (typeof COLUMN_OPTIONS)[number];
const NONE = "none";

/** Which columns hold what, by their names in the file. */
export interface Columns {
  /** The parts of the problem's text, in the order that they are joined. */
  problem: string[];
  /** The one of those that asks, if a name tells. */
  question: string | undefined;
  /** From a field of the task's own object to its column. */
  fields: Map<string, string>;
  /** One column that lists the choices, or a column for each. */
  choices: string[];
  expected: string | undefined;
  split: string | undefined;
  leftOut: string[];
}

export function rateHeader(names: readonly string[], task: Task, options: ReadOptions): number {
  const has = (given: string | undefined, usual: () => boolean): boolean =>
    given === undefined ? usual() : listed(names, given).some((each) => called(names, each).length > 0);
  const isProblem = (): boolean => usualColumns(names, "question").length > 0 || names.some(isWholePart);
  if (!has(options.problem_column, isProblem) && fieldsAmong(names, task).size === 0) return 0;
  if (has(options.expected_column, () => usualColumns(names, "expected").length > 0)) return 2;
  // A lone "Questions" is a title, since a header would also name the answers. Messages can hold their own.
  const [only, ...others] = names.filter((name) => name.trim() !== "");
  return others.length === 0 && needsExpected(task, options) && !/message/i.test(only ?? "") ? 0 : 1;
}

export function needsExpected(task: Task, options: ReadOptions): boolean {
  return !task.rows?.gradedByCheck && options.expected_column !== NONE;
}

export function chooseColumns(names: readonly string[], task: Task, options: ReadOptions): Columns {
  const pool = new Pool(names);
  const named = Object.fromEntries(COLUMN_OPTIONS.map((option) => [option, pool.takeNamed(option, options[option])]));
  const one = (option: Option, what: string, usual: (free: string[]) => string[]): string | undefined =>
    pool.takeOne(option, what, named[option] ?? usual(pool.free));

  const question = named.problem_column
    ? undefined
    : one("problem_column", "the problem", (free) => usualColumns(free, "question"));
  const hasText = question !== undefined || pool.free.some(isWholePart);
  const parts = named.problem_column ?? (hasText ? pool.take(partColumns(pool.free)) : []);

  let fields = fieldsAmong(pool.free, task);
  const [words] = question === undefined ? parts : [question];
  if (words !== undefined && fields.size > 0 && !task.rows?.fields.includes("text")) {
    const fault = `Either ${quoted([words])} or ${quoted(fields.values())} could be the problem.`;
    if (!named.problem_column) pool.refuse("problem_column", fault);
    fields = new Map();
  }
  if (named.documents_column) {
    fields.delete("documents");
    const documents = one("documents_column", "the documents", () => []);
    if (documents !== undefined && !task.documentSet) throw notFor("documents_column", "documents");
    if (documents !== undefined) fields.set("documents", documents);
  }
  pool.take([...fields.values()]);

  const expected = one("expected_column", "the expected answer", (free) => usualColumns(free, "expected"));
  const split = one("split_column", "the split", (free) => usualColumns(free, "split"));
  const mayChoose = !task.rows?.gradedByCheck && (words !== undefined || pool.free.some(isInInput));
  if (named.choices_column?.length && !mayChoose) throw notFor("choices_column", "choices");
  const list = mayChoose && !named.choices_column ? one("choices_column", "the choices", choiceLists) : undefined;
  const choices = named.choices_column ?? (list ? [list] : pool.take(mayChoose ? choiceSeries(pool.free) : []));

  // All of an input was meant for the model, whatever its fields are called.
  const isOpen = !named.problem_column && (fields.size === 0 || task.rows?.fields.includes("text"));
  const problem = [...parts, ...pool.take(isOpen ? pool.free.filter(isInInput) : []), ...(question ? [question] : [])];
  if (problem.length === 0 && fields.size === 0)
    pool.refuse("problem_column", "No column is known to hold the problem.");
  return { problem, question, fields, choices, expected, split, leftOut: pool.free };
}

/** The columns that an option lists. A column whose own name has the comma wins. */
export function listed(names: readonly string[], given: string): string[] {
  return names.some((name) => name.trim().toLowerCase() === given.toLowerCase())
    ? [given]
    : given.split(",").map((name) => name.trim());
}

function called(names: readonly string[], given: string): string[] {
  const exact = names.filter((name) => name.trim() === given);
  return exact.length > 0 || given === "" ? exact : names.filter((name) => normalName(name) === normalName(given));
}

function fieldsAmong(names: readonly string[], task: Task): Map<string, string> {
  const fields = task.rows?.fields.filter((field) => field !== "text") ?? [];
  const all = names.map((name) => [normalName(ownName(name)), name] as const);
  return new Map(all.filter(([field]) => fields.includes(field)));
}

function notFor(option: Option, what: string): Error {
  return badFile(`These problems cannot have ${what}. Use the task general, or leave ${option} out.`, option);
}

/** A row's columns, each of which can be taken for one purpose. */
class Pool {
  readonly #names: readonly string[];
  free: string[];

  constructor(names: readonly string[]) {
    this.#names = names;
    this.free = [...names];
  }

  take(names: string[]): string[] {
    this.free = this.free.filter((name) => !names.includes(name));
    return names;
  }

  takeOne(option: Option, what: string, found: string[]): string | undefined {
    if (found.length > 1) this.refuse(option, `${quoted(found)} could each be ${what}.`);
    return this.take(found)[0];
  }

  /** Undefined where the option is left out, so that the usual names count. */
  takeNamed(option: Option, given: string | undefined): string[] | undefined {
    if (given === undefined) return undefined;
    if (given === NONE && option !== "problem_column") return [];
    const maySeveral = option === "problem_column" || option === "choices_column";
    return (maySeveral ? listed(this.#names, given) : [given]).flatMap((name) => {
      const found = this.takeOne(option, quoted([name]), called(this.free, name));
      if (found !== undefined) return found;
      const inner = this.free.filter((each) => isInInput(each) && called([each.split(".")[0] ?? ""], name).length > 0);
      if (inner.length > 0) return this.take(inner);
      const isTaken = called(this.#names, name).length > 0;
      return this.refuse(
        option,
        isTaken ? `${quoted([name])} is named twice.` : `There is no column ${quoted([name])}.`,
      );
    });
  }

  refuse(option: Option, fault: string): never {
    const or = option === "problem_column" ? ", or several with commas between" : `, or set it to ${NONE}`;
    throw badFile(`${fault} The columns found are ${quoted(this.#names)}. Name one with ${option}${or}.`, option);
  }
}
