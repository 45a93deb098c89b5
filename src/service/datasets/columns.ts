import type { Task } from "../../engine/domain/task.ts";
import { trimAny } from "../../lib/text.ts";
import { badFile, quoted } from "./files/row.ts";
import type { ReadOptions } from "./schemas.ts";

/** The usual names, in ranks: a later rank counts only where no earlier one is found. Two of one rank are ambiguous. */
const USUAL_NAMES = {
  problem_column: [
    ["problem", "question", "input", "prompt", "puzzle", "query", "message"],
    ["text", "instruction"],
  ],
  expected_column: [
    ["expected", "expected_answer", "expected_output", "ideal", "gold", "ground_truth", "correct_answer"].concat([
      "final_answer",
      "answer",
      "target",
      "label",
    ]),
    ["solution", "output", "reference", "result", "response", "completion"],
  ],
  split_column: [["split"]],
};
type Option = keyof typeof USUAL_NAMES;
const NONE = "none";

/** Which columns hold what, by their names in the file. */
export interface Columns {
  problem: string | undefined;
  /** From a field of the task's own object to its column. */
  fields: Map<string, string>;
  expected: string | undefined;
  split: string | undefined;
}

/** `Premises-FOL`, `premises fol` and `premisesFol` are one name. */
export function normalName(name: string): string {
  return trimAny(name.replace(/(?<=\p{Ll})(?=\p{Lu})|[^\p{L}\p{N}]+/gu, "_").toLowerCase(), "_");
}

function matching(names: readonly string[], option: Option, options: ReadOptions): string[] {
  const given = options[option];
  if (given !== undefined) {
    const exact = names.filter((name) => name.trim() === given);
    return exact.length > 0 ? exact : names.filter((name) => normalName(name) === normalName(given));
  }
  const singulars = names.map((name) => normalName(name).replace(/s$/, ""));
  const ranks = USUAL_NAMES[option].map((rank) => names.filter((_, index) => rank.includes(singulars[index] ?? "")));
  return ranks.find((found) => found.length > 0) ?? [];
}

function fieldsAmong(names: readonly string[], task: Task): Map<string, string> {
  const fields = task.rows?.fields.filter((field) => field !== "text") ?? [];
  return new Map(names.map((name) => [normalName(name), name] as const).filter(([field]) => fields.includes(field)));
}

export function rateHeader(names: readonly string[], task: Task, options: ReadOptions): number {
  const hasProblem = matching(names, "problem_column", options).length > 0 || fieldsAmong(names, task).size > 0;
  return hasProblem ? 1 + Math.sign(matching(names, "expected_column", options).length) : 0;
}

export function chooseColumns(names: readonly string[], task: Task, options: ReadOptions): Columns {
  const refuse = (option: Option, fault: string): never => {
    const orNone = option === "problem_column" ? "" : `, or set it to ${NONE}`;
    throw badFile(`${fault} The columns found are ${quoted(names)}. Name one with ${option}${orNone}.`, option);
  };
  const taken = new Set([options.problem_column, options.expected_column, options.split_column]);
  const choose = (option: Option, what: string): string | undefined => {
    const given = options[option];
    if (given === NONE && option !== "problem_column") return undefined;
    const free = names.filter((name) => name === given || !taken.has(name));
    const [found, ...others] = matching(free, option, options);
    if (found === undefined && given !== undefined) refuse(option, `There is no column ${quoted([given])}.`);
    if (found !== undefined && others.length > 0)
      refuse(option, `${quoted([found, ...others])} could each be ${what}.`);
    taken.add(found);
    return found;
  };

  const problem = choose("problem_column", "the problem");
  const free = names.filter((name) => !taken.has(name));
  let fields = fieldsAmong(free, task);
  if (problem !== undefined && fields.size > 0 && !task.rows?.fields.includes("text")) {
    if (options.problem_column === undefined) {
      refuse("problem_column", `Either ${quoted([problem])} or ${quoted(fields.values())} could be the problem.`);
    }
    fields = new Map();
  }
  if (problem === undefined && fields.size === 0) refuse("problem_column", "No column is known to hold the problem.");
  for (const name of fields.values()) taken.add(name);
  return {
    problem,
    fields,
    expected: choose("expected_column", "the expected answer"),
    split: choose("split_column", "the split"),
  };
}

export function needsExpected(task: Task, options: ReadOptions): boolean {
  return !task.rows?.gradedByCheck && options.expected_column !== NONE;
}
