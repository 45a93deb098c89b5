import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { UserError } from "../../../cli/user-error.ts";
import type { Task } from "../../../src/engine/domain/task.ts";
import type { GradedItem } from "../../../src/engine/grade-run.ts";
import { TASKS, type TaskName } from "../../../src/engine/tasks/index.ts";
import { isJsonObject } from "../../../src/lib/json.ts";
import { withoutPauses } from "../../../src/lib/pause.ts";
import { Random } from "../../../src/lib/random.ts";
import { ServiceError } from "../../../src/service/common/errors.ts";
import type { PreparedItem } from "../../../src/service/datasets/prepare.ts";
import { readItems } from "../../../src/service/datasets/read-items.ts";
import { familyOf } from "../../../src/service/datasets/splits.ts";

export const SPLITS = ["test", "train"] as const;
export type Split = (typeof SPLITS)[number];

interface Source {
  /** Under CAIRN_DATA. */
  file: string;
  numbers?: [first: number, last: number];
}

export interface Experiment extends Record<Split, Source> {
  what: string;
  task: TaskName;
  /** The columns that go in as documents, beside the column `question`. */
  documents?: string[];
  /** Published figures, in a sentence. */
  paper?: string;
}

export interface Item extends GradedItem {
  /** Its rank, where the file has ranks; else its place in the file, from 1. */
  number: number;
  family: string;
  /** TAT-QA's, which its expected number leaves out. */
  scale?: string | undefined;
}

export const EXPERIMENTS = {
  game24: {
    what: "The paper's Game of 24, ranks 901 to 1000",
    task: "game24",
    test: { file: "native/24.csv", numbers: [901, 1000] },
    train: { file: "native/24.csv", numbers: [801, 900] },
    paper: "The paper's figure, with GPT-4 and its own prompts, on all 100 puzzles: 98% for CR.",
  },
  folio: {
    what: "The paper's FOLIO, the curated wiki set in words",
    task: "logic",
    test: { file: "native/folio-wiki-curated.jsonl" },
    train: { file: "native/folio-validation-first100.jsonl" },
    paper: "The paper's figure, with GPT-4 and its own prompts, on all 460 problems: 98.04% for CR.",
  },
  math500: {
    what: "The paper's MATH-500",
    task: "math",
    test: { file: "native/math500-test.jsonl" },
    train: { file: "native/math-train.jsonl" },
    paper: "The paper's figure, with GPT-4 and its own prompts, on all 500 problems: 58.0% for CR with hints.",
  },
  gsm8k: {
    what: "GSM8K, the first 200 of its test set",
    task: "math",
    test: { file: "native/gsm8k-test-first300.jsonl", numbers: [1, 200] },
    train: { file: "native/gsm8k-test-first300.jsonl", numbers: [201, 300] },
  },
  tatqa: {
    what: "TAT-QA's arithmetic, on tables from financial reports",
    task: "general",
    documents: ["text", "table"],
    test: { file: "native/tatqa-arithmetic-first120.jsonl", numbers: [41, 120] },
    train: { file: "native/tatqa-arithmetic-first120.jsonl", numbers: [1, 36] },
  },
  dates: {
    what: "BIG-bench's date understanding",
    task: "general",
    test: { file: "native/dates-first180.jsonl", numbers: [63, 180] },
    train: { file: "native/dates-first180.jsonl", numbers: [1, 62] },
  },
  deduction: {
    what: "BIG-bench's logical deduction, with five or seven objects",
    task: "general",
    test: { file: "native/logical-deduction-first120.jsonl", numbers: [41, 120] },
    train: { file: "native/logical-deduction-first120.jsonl", numbers: [1, 40] },
  },
} satisfies Record<string, Experiment>;
export type ExperimentName = keyof typeof EXPERIMENTS;

/** In a fixed random order, so that the first few are a fair sample and a larger sample holds a smaller one. */
export function loadItems(name: ExperimentName, split: Split, folder: string | undefined): Item[] {
  const experiment: Experiment = EXPERIMENTS[name];
  const read = (source: Source): Item[] => readSource(experiment, source, folder);
  const reported = new Set(split === "train" ? read(experiment.test).map(({ family }) => family) : []);
  const items = read(experiment[split]).filter(({ family }) => !reported.has(family));
  if (items.length === 0) throw new UserError(`${experiment[split].file} holds no item of the ${split} split.`);
  return new Random(name, split).shuffled(items);
}

function readSource(experiment: Experiment, { file, numbers }: Source, folder: string | undefined): Item[] {
  const task: Task = TASKS[experiment.task];
  if (!folder) throw new UserError(`Set CAIRN_DATA to the folder that holds ${file}. See docs/benchmarks.md.`);
  const path = join(folder, file);
  if (!existsSync(path)) throw new UserError(`${path} does not exist. docs/benchmarks.md says where to get it.`);
  const [first, last] = numbers ?? [1, Number.POSITIVE_INFINITY];
  const reading = {
    task,
    shares: { train: 0, val: 0, test: 100 },
    options: experiment.documents ? { problem_column: "question" } : {},
  };
  try {
    const items = Array.from(withoutPauses(readItems(readFileSync(path), reading)), (item, index) =>
      readItem(experiment, item, index + 1),
    );
    return items.filter(({ number }) => number >= first && number <= last);
  } catch (error) {
    throw error instanceof ServiceError ? new UserError(`${path}: ${error.message}`) : error;
  }
}

function readItem({ task: name, documents }: Experiment, item: PreparedItem, place: number): Item {
  const task: Task = TASKS[name];
  const { Rank = place, scale, ...columns } = JSON.parse(item.metadata);
  const asked = withoutFormulas(JSON.parse(item.problem));
  const problem = documents ? { text: asked, documents: documents.map((id) => ({ id, text: columns[id] })) } : asked;
  return {
    number: Number(Rank),
    scale: documents && (scale ?? ""),
    family: familyOf(task, task.problem.parse(problem)),
    problem,
    expected: JSON.parse(item.expected),
  };
}

/** Given FOLIO's own formulas, the checker would answer and the model would go unmeasured. */
function withoutFormulas(problem: unknown): unknown {
  if (!isJsonObject(problem)) return problem;
  return Object.fromEntries(Object.entries(problem).filter(([field]) => !field.endsWith("_fol")));
}
