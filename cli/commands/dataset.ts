import { readFileSync, statSync, writeFileSync } from "node:fs";
import { parse } from "node:path";
import { type Command, Option } from "commander";
import { CairnError, type Dataset, type Imported } from "../../client/index.ts";
import { LEVELS, type Level } from "../../evals/generators/index.ts";
import type { TaskName } from "../../src/engine/tasks/index.ts";
import { describeColumns } from "../../src/service/datasets/describe-columns.ts";
import { MAX_FILE_BYTES, MAX_ITEMS } from "../../src/service/datasets/limits.ts";
import type { ExportQuery, ReadOptions, SplitOrAll } from "../../src/service/datasets/schemas.ts";
import { connect } from "../connect.ts";
import { GENERATORS, type StarterTask, starterSet } from "../datasets/starter-set.ts";
import { addCommand, type CommonOptions, parseCount, parseSeed } from "../options.ts";
import { print, shorten, table } from "../output.ts";
import { UserError } from "../user-error.ts";

type FileOptions = CommonOptions &
  Partial<Record<"problemColumn" | "expectedColumn" | "splitColumn" | "sheet", string>>;
type NewOptions<Task> = { task: Task; name?: string; splits?: string };

function readFile(path: string): Uint8Array {
  if (path === "-") return readFileSync(0);
  if (statSync(path).size > MAX_FILE_BYTES)
    throw new UserError(`${path} is over 20 MB. Import a part, and append the rest.`);
  return readFileSync(path);
}

function readOptions({ problemColumn, expectedColumn, splitColumn, sheet }: FileOptions): ReadOptions {
  return { problem_column: problemColumn, expected_column: expectedColumn, split_column: splitColumn, sheet };
}

/** The server's messages name query parameters, which are flags here. */
function withFlags(error: unknown): never {
  if (error instanceof CairnError) {
    error.message = error.message
      .replace(/\b(problem|expected|split)_column\b/g, "--$1-column")
      .replace("with sheet", "with --sheet");
  }
  throw error;
}

function summary({ name, task, item_count, splits: { train, val, test } }: Dataset): string {
  return `${name} (${task}) has ${item_count} items: ${train} train, ${val} val, ${test} test.`;
}

function printImported(options: CommonOptions, imported: Imported): void {
  const columns = imported.columns ? [describeColumns(imported.columns)] : [];
  const warnings = imported.warnings.map((warning) => `Warning: ${warning}`);
  print(options, imported, [`Added ${imported.added}. ${summary(imported)}`, ...columns, ...warnings].join("\n"));
}

async function importFile(path: string, options: FileOptions & NewOptions<TaskName>): Promise<void> {
  const {
    task,
    splits,
    name = parse(path)
      .name.replace(/[^\w.-]+/g, "-")
      .replace(/^[_.-]+/, "")
      .slice(0, 64),
  } = options;
  if (name === "") throw new UserError("Name the dataset with --name.");
  const query = { name, task, splits, ...readOptions(options) };
  printImported(options, await connect(options).datasets.import(query, readFile(path)).catch(withFlags));
}

async function append(name: string, path: string, options: FileOptions): Promise<void> {
  printImported(
    options,
    await connect(options).datasets.append(name, readFile(path), readOptions(options)).catch(withFlags),
  );
}

async function generate(
  options: CommonOptions & NewOptions<StarterTask> & { count: number; seed: number; level?: Level },
): Promise<void> {
  const { task, splits, level, name = `${task}-${level ?? "starter"}` } = options;
  if (options.count > MAX_ITEMS) throw new UserError(`A dataset may have ${MAX_ITEMS} items.`);
  printImported(options, await connect(options).datasets.import({ name, task, splits }, starterSet(task, options)));
}

async function list(options: CommonOptions): Promise<void> {
  const datasets = await connect(options).datasets.list();
  const rows = datasets.map(({ name, task, item_count, splits }) => [
    name,
    task,
    item_count,
    splits.train,
    splits.val,
    splits.test,
  ]);
  print(options, datasets, table([["NAME", "TASK", "ITEMS", "TRAIN", "VAL", "TEST"], ...rows]));
}

async function show(name: string, options: CommonOptions): Promise<void> {
  const dataset = await connect(options).datasets.get(name);
  print(options, dataset, summary(dataset));
}

async function items(name: string, options: CommonOptions & { split?: SplitOrAll; limit: number }): Promise<void> {
  const found = await connect(options).datasets.items(name, options.split, options.limit);
  const rows = found.map(({ id, split, problem, expected }) => [
    id,
    split,
    shorten(problem, 60),
    shorten(expected ?? "", 24),
  ]);
  print(options, found, table([["ID", "SPLIT", "PROBLEM", "EXPECTED"], ...rows]));
}

async function exportTo(
  name: string,
  path: string | undefined,
  options: CommonOptions & Partial<ExportQuery>,
): Promise<void> {
  const wantsLines = path === undefined ? options.json : /\.(jsonl?|ndjson)$/i.test(path);
  const { split, format = wantsLines ? "jsonl" : "csv" } = options;
  const file = await connect(options).datasets.export(name, { split, format });
  if (path === undefined) {
    process.stdout.write(file);
    return;
  }
  writeFileSync(path, file);
  print(options, { name, path, format }, `Wrote ${name} to ${path}.`);
}

async function remove(name: string, options: CommonOptions & { item?: string }): Promise<void> {
  const { datasets } = connect(options);
  const { item } = options;
  const { held_by } = await (item === undefined ? datasets.delete(name) : datasets.deleteItem(name, item));
  const holders = held_by.map(({ program, version }) => `${program}@${version}`).join(", ");
  const held = holders && ` These versions still have demos made from it: ${holders}.`;
  print(options, { name, item, deleted: true, held_by }, `Deleted ${item ?? name}.${held}`);
}

const readingFile = (command: Command): Command =>
  command
    .option("--problem-column <name>", "the column with the problem")
    .option("--expected-column <name>", "the column with the expected answer, or none")
    .option("--split-column <name>", "the column with the split, or none")
    .option("--sheet <name>", "the workbook's sheet");

const SPLITS_OPTION = ["--splits <shares>", "percentages for train, val and test (default: 60,20,20)"] as const;
const SPLIT_OPTION = ["--split <split>", "train, val, test or all (default: all)"] as const;

export function addDataset(cairn: Command): void {
  const dataset = cairn.command("dataset").description("manage the examples that programs are evaluated on");
  readingFile(addCommand(dataset, "import <file>", "make a dataset of a CSV, TSV, JSON, JSON Lines or xlsx file"))
    .option("--task <task>", "the problems' task", "general")
    .option("--name <name>", "the dataset's name (default: the file's)")
    .option(...SPLITS_OPTION)
    .action(importFile);
  readingFile(addCommand(dataset, "append <name> <file>", "add a file's items to a dataset")).action(append);
  addCommand(dataset, "generate", "make a starter dataset of generated problems")
    .addOption(new Option("--task <task>", "the problems' task").choices(Object.keys(GENERATORS)).default("general"))
    .addOption(new Option("--level <level>", "one level of difficulty (default: each in turn)").choices(LEVELS))
    .option("--count <n>", "how many problems", parseCount, 60)
    .option("--seed <n>", "the same seed gives the same problems", parseSeed, 1)
    .option("--name <name>", "the dataset's name (default: TASK-starter, or TASK-LEVEL)")
    .option(...SPLITS_OPTION)
    .action(generate);
  addCommand(dataset, "list", "list the datasets").action(list);
  addCommand(dataset, "show <name>", "show a dataset's task and splits").action(show);
  addCommand(dataset, "items <name>", "list a dataset's first items")
    .option(...SPLIT_OPTION)
    .option("--limit <n>", "how many", parseCount, 20)
    .action(items);
  addCommand(dataset, "export <name> [file]", "write the items to a file, or to stdout")
    .option(...SPLIT_OPTION)
    .option("--format <format>", "csv or jsonl (default: by the file's name, else csv)")
    .action(exportTo);
  addCommand(dataset, "delete <name>", "delete a dataset, or one of its items")
    .option("--item <id>", "delete only this item")
    .action(remove);
}
