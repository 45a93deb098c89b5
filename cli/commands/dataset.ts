import { readFileSync, statSync, writeFileSync } from "node:fs";
import { parse } from "node:path";
import { type Command, Option } from "commander";
import type { Dataset, FileReading, Imported, ImportPreview, ItemPatch } from "../../client/index.ts";
import { LEVELS, type Level } from "../../evals/generators/index.ts";
import { GENERATORS, STARTER_COUNT, type StarterTask, starterSet } from "../../evals/generators/starter-set.ts";
import type { TaskName } from "../../src/engine/tasks/index.ts";
import { isJsonObject, tryParseJson } from "../../src/lib/json.ts";
import { describeReading } from "../../src/service/datasets/describe-reading.ts";
import { MAX_FILE_BYTES, MAX_ITEMS } from "../../src/service/datasets/limits.ts";
import type { ExportQuery, Split, SplitOrAll } from "../../src/service/datasets/schemas.ts";
import { connect } from "../connect.ts";
import { type FileOptions, namingFlags, readingFile, readOptions, withFlags } from "../datasets/file-options.ts";
import { addCommand, type CommonOptions, parseCount, parseSeed } from "../options.ts";
import { print, shorten, table } from "../output.ts";
import { UserError } from "../user-error.ts";

type NewOptions<Task> = { task: Task; name?: string; splits?: string };

function readFile(path: string): Uint8Array {
  if (path === "-") return readFileSync(0);
  if (statSync(path).size > MAX_FILE_BYTES)
    throw new UserError(`${path} is over 20 MB. Import a part, and append the rest.`);
  return readFileSync(path);
}

function summary({ name, task, item_count, splits: { train, val, test } }: Dataset): string {
  return `${name} (${task}) has ${item_count} items: ${train} train, ${val} val, ${test} test.`;
}

function printImported(options: CommonOptions, imported: Imported): void {
  const lines = [`Added ${imported.added}. ${summary(imported)}`, ...readingLines(imported.reading, imported.warnings)];
  print(options, imported, lines.join("\n"));
}

function printPreview(options: CommonOptions, preview: ImportPreview): void {
  const { item_count, splits, reading, warnings, items } = preview;
  const shown = items.map(({ problem, expected }) => `\n${asText(problem)}\nExpected: ${asText(expected)}`);
  const counts = `The file has ${item_count} items: ${splits.train} train, ${splits.val} val, ${splits.test} test.`;
  print(options, preview, [`Nothing was stored. ${counts}`, ...readingLines(reading, warnings), ...shown].join("\n"));
}

const asText = (value: unknown): string => (typeof value === "string" ? value : JSON.stringify(value, null, 2));

/** An older server says nothing of how it read a file. */
function readingLines(reading: FileReading | null | undefined, warnings: string[]): string[] {
  return [...(reading ? [describeReading(reading)] : []), ...warnings.map((each) => `Warning: ${withFlags(each)}`)];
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
  const [{ datasets }, file] = [connect(options), readFile(path)];
  if (options.dryRun) printPreview(options, await datasets.preview(query, file).catch(namingFlags));
  else printImported(options, await datasets.import(query, file).catch(namingFlags));
}

async function append(name: string, path: string, options: FileOptions): Promise<void> {
  const [{ datasets }, file, query] = [connect(options), readFile(path), readOptions(options)];
  if (options.dryRun) printPreview(options, await datasets.previewAppend(name, file, query).catch(namingFlags));
  else printImported(options, await datasets.append(name, file, query).catch(namingFlags));
}

async function generate(
  options: CommonOptions & NewOptions<StarterTask> & { count: number; seed: number; level?: Level },
): Promise<void> {
  const { task, splits, level, name = `${task}-${level ?? "starter"}` } = options;
  if (options.count > MAX_ITEMS) throw new UserError(`A dataset may have ${MAX_ITEMS} items.`);
  try {
    printImported(options, await connect(options).datasets.import({ name, task, splits }, starterSet(task, options)));
  } catch (error) {
    throw error instanceof RangeError ? new UserError(error.message) : error;
  }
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
  const lines = [
    summary(dataset),
    feedbackLine(dataset),
    ...readingLines(dataset.reading, dataset.reading?.warnings ?? []),
  ];
  print(options, dataset, lines.join("\n"));
}

function feedbackLine({ accepts_feedback }: Dataset): string {
  return accepts_feedback
    ? "Any key with the scope run can add items through feedback."
    : "Only a key that also has the scope manage can add items through feedback.";
}

async function setFeedback(name: string, accepts_feedback: boolean, options: CommonOptions): Promise<void> {
  const dataset = await connect(options).datasets.update(name, { accepts_feedback });
  print(options, dataset, feedbackLine(dataset));
}

interface EditOptions extends CommonOptions {
  problem?: string;
  object?: boolean;
  expected?: string;
  split?: Split;
}

async function edit(name: string, id: string, options: EditOptions): Promise<void> {
  const { problem, expected, split } = options;
  if ((problem ?? expected ?? split) === undefined) throw new UserError("Give --problem, --expected or --split.");
  const patch: ItemPatch = { problem, expected, split };
  if (options.object) {
    const parsed = tryParseJson(problem ?? "");
    if (!isJsonObject(parsed)) throw new UserError("With --object, --problem must be a JSON object.");
    patch.problem = parsed;
  }
  const item = await connect(options).datasets.editItem(name, id, patch);
  print(options, item, `Changed ${id}, which is in ${item.split}.${heldBy(item.held_by)}`);
}

function heldBy(versions: { program: string; version: number }[]): string {
  const holders = versions.map(({ program, version }) => `${program}@${version}`).join(", ");
  return holders && ` These versions still have demos made from it: ${holders}.`;
}

async function items(name: string, options: CommonOptions & { split?: SplitOrAll; limit: number }): Promise<void> {
  const found = await connect(options).datasets.items(name, options.split, options.limit);
  const rows = found.map(({ id, split, problem, expected, added_by }) => [
    id,
    split,
    shorten(problem, 60),
    shorten(expected ?? "", 24),
    added_by ?? "",
  ]);
  print(options, found, table([["ID", "SPLIT", "PROBLEM", "EXPECTED", "ADDED BY"], ...rows]));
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
  print(options, { name, item, deleted: true, held_by }, `Deleted ${item ?? name}.${heldBy(held_by)}`);
}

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
    .option("--count <n>", "how many problems", parseCount, STARTER_COUNT)
    .option("--seed <n>", "the same seed gives the same problems", parseSeed, 1)
    .option("--name <name>", "the dataset's name (default: TASK-starter, or TASK-LEVEL)")
    .option(...SPLITS_OPTION)
    .action(generate);
  addCommand(dataset, "list", "list the datasets").action(list);
  addCommand(dataset, "show <name>", "show a dataset's splits, and how its file was read").action(show);
  addCommand(dataset, "items <name>", "list a dataset's first items")
    .option(...SPLIT_OPTION)
    .option("--limit <n>", "how many", parseCount, 20)
    .action(items);
  addCommand(dataset, "edit <name> <id>", "change an item")
    .option("--problem <text>", "its problem")
    .option("--object", "the problem is the task's own JSON object")
    .option("--expected <answer>", "its expected answer")
    .option("--split <split>", "train, val or test")
    .action(edit);
  addCommand(dataset, "close <name>", "let only manage keys add items through feedback").action((name, options) =>
    setFeedback(name, false, options),
  );
  addCommand(dataset, "open <name>", "let any key that runs add items through feedback").action((name, options) =>
    setFeedback(name, true, options),
  );
  addCommand(dataset, "export <name> [file]", "write the items to a file, or to stdout")
    .option(...SPLIT_OPTION)
    .option("--format <format>", "csv or jsonl (default: by the file's name, else csv)")
    .action(exportTo);
  addCommand(dataset, "delete <name>", "delete a dataset, or one of its items")
    .option("--item <id>", "delete only this item")
    .action(remove);
}
