import type { Task } from "../../engine/domain/task.ts";
import { PAUSE, type Paced } from "../../lib/pause.ts";
import { ServiceError } from "../common/errors.ts";
import { fromCsvCell } from "../common/write-csv.ts";
import { type Columns, chooseColumns, needsExpected, normalName, rateHeader } from "./columns.ts";
import { EXPORT_COLUMNS } from "./export.ts";
import { readRows } from "./files/index.ts";
import { badFile, quoted, type Row } from "./files/row.ts";
import { type PreparedItem, prepareItem } from "./prepare.ts";
import { itemOf } from "./row-item.ts";
import type { BySplit, ReadOptions, Split, UsedColumns } from "./schemas.ts";

/** Columns that a model would need to see, in the benchmarks that have them. */
const PARTS_OF_A_PROBLEM = /^(context|passage|options|choices|instruction|premises?|system)$/;

export interface ItemReading {
  task: Task;
  shares: BySplit;
  options: ReadOptions;
  /** Filled in as the items are read. */
  warnings: Set<string>;
  /** Set once the first item is read. */
  columns?: UsedColumns;
}

/** A file's items, one at a time. The first bad row ends it, with an error that names the row. */
export function* readItems(bytes: Uint8Array, reading: ItemReading): Paced<PreparedItem> {
  const { task, options, warnings } = reading;
  const rows = readRows(bytes, {
    sheet: options.sheet,
    warnings,
    rateHeader: (names) => rateHeader(names, task, options),
  });
  const read = rowReader(reading);
  const splitsOfFamilies = new Map<string, Split>();
  let divided: string | undefined;
  for (const row of rows) {
    if (row === PAUSE) {
      yield row;
      continue;
    }
    const item = naming(row, () => read(row));
    const earlier = splitsOfFamilies.get(item.family);
    if (earlier === undefined) splitsOfFamilies.set(item.family, item.split);
    else if (!item.pinned) item.split = earlier;
    else if (item.split !== earlier) divided ??= row.place;
    yield item;
  }
  if (splitsOfFamilies.size === 0) throw badFile("The file has no items. It needs a header and at least one row.");
  if (divided) {
    warnings.add(
      `${divided}: The file puts it in another split than an equal or related problem, which inflates scores.`,
    );
  }
}

function rowReader(reading: ItemReading): (row: Row) => PreparedItem {
  const { task, shares, options, warnings } = reading;
  let last: { signature: string; columns: Columns } | undefined;
  let firstExpected: string | undefined;
  return (row) => {
    const names = [...row.cells.keys()];
    const signature = names.join();
    if (last?.signature !== signature) {
      last = { signature, columns: chooseColumns(names, task, options) };
      warnOfUnseen(names, last.columns, warnings);
      reading.columns ??= usedColumns(last.columns);
    }
    const { columns } = last;
    // Undoes what the CSV export did to formulas and to null.
    if (row.isText && signature === EXPORT_COLUMNS.join()) {
      for (const [name, cell] of row.cells) row.cells.set(name, cell === "" ? null : fromCsvCell(String(cell)));
    }
    // A row that lacks `answer` must not pass with its `solution`.
    firstExpected ??= columns.expected;
    if (columns.expected !== undefined && normalName(columns.expected) !== normalName(firstExpected ?? "")) {
      throw badFile(`It has no ${quoted([firstExpected ?? ""])}, as the rows before it do.`);
    }
    const item = itemOf(row, columns, task, warnings);
    const prepared = prepareItem(task, shares, item);
    if (item.expected !== null || !needsExpected(task, options)) return prepared;
    if (row.cells.get("expected") === null) {
      warnings.add("Some items have no expected answer, so only a version's own check can grade them.");
      return prepared;
    }
    if (columns.expected !== undefined)
      throw badFile(`${quoted([columns.expected])} is empty. Fill it in, or remove the row.`);
    throw badFile(
      `No column is known to hold the expected answer. The columns found are ${quoted(names)}. ` +
        "Name one with expected_column, or set it to none.",
      "expected_column",
    );
  };
}

function usedColumns({ problem, fields, expected, split }: Columns): UsedColumns {
  const parts = [problem, ...fields.values()].filter((name) => name !== undefined);
  return { problem: parts, expected: expected ?? null, split: split ?? null };
}

function warnOfUnseen(names: string[], { problem, expected, fields }: Columns, warnings: Set<string>): void {
  const used = [problem, expected, ...fields.values()];
  for (const name of names.filter((name) => !used.includes(name)).map(normalName)) {
    if (!PARTS_OF_A_PROBLEM.test(name)) continue;
    warnings.add(`The column "${name}" went to metadata, which no model sees. If it is needed, put it in the problem.`);
  }
}

function naming<Result>({ place }: Row, read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof ServiceError)) throw error;
    throw new ServiceError(error.code, `${place}: ${error.message}`, error.details);
  }
}
