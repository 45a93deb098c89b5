import type { Task } from "../../engine/domain/task.ts";
import { PAUSE, type Paced, type Pause } from "../../lib/pause.ts";
import { ServiceError } from "../common/errors.ts";
import { DecimalMarks } from "./answers/decimal-mark.ts";
import { ChoiceNotations } from "./answers/right-choice.ts";
import { textsOf } from "./answers/written.ts";
import { isBlank } from "./cells.ts";
import { needsExpected, rateHeader } from "./columns.ts";
import { readRows } from "./files/index.ts";
import { badFile, quoted, type Reading, type Row } from "./files/row.ts";
import { type LaidOut, layOutRows, nameableColumns } from "./lay-out.ts";
import { MAX_COLUMNS, MAX_ITEMS } from "./limits.ts";
import { type PreparedItem, prepareItem } from "./prepare.ts";
import { itemReviewer } from "./review.ts";
import { type Conventions, draftOf, itemOf } from "./row-item.ts";
import { type Note, RowNotes } from "./row-notes.ts";
import type { BySplit, FileReading, ReadOptions, Split } from "./schemas.ts";
import { ColumnTally } from "./used-columns.ts";

export interface ItemReading {
  task: Task;
  shares: BySplit;
  options: ReadOptions;
  /** How the dataset's first file was read, which settles what this one leaves open. */
  earlier?: FileReading | null;
  /** Set once the first row is read. */
  fileColumns?: string[];
  /** Set once the last item is read. */
  result?: FileReading;
}

/** A file's items, one at a time. The first bad row ends it, with an error that names the row. */
export function* readItems(bytes: Uint8Array, reading: ItemReading): Paced<PreparedItem> {
  const { task, shares, options } = reading;
  const file: Reading = {
    sheet: options.sheet,
    warnings: new Set(),
    rateHeader: (names) => rateHeader(names, task, options),
  };
  const rows = readRows(bytes, file);
  const conventions = yield* survey(rows, file, reading);
  const [layOut, review] = [layOutRows(task, options), itemReviewer(task)];
  const [notes, tally] = [new RowNotes(), new ColumnTally()];
  const splitsOfFamilies = new Map<bigint, Split>();
  for (const given of rows) {
    if (given === PAUSE) {
      yield given;
      continue;
    }
    reading.fileColumns ??= nameableColumns(given);
    const note = notes.of(given.place);
    const item = naming(given, () => {
      const row = layOut(given);
      const values = itemOf(row, draftOf(row, task, options, note), task, conventions, note);
      const prepared = prepareItem(task, shares, values);
      if (values.expected === null && needsExpected(task, options)) withoutExpected(row, note);
      noteEmptyParts(row, conventions.parts, note);
      tally.add(row);
      return prepared;
    });
    review(item, note);
    // As text, a key would take several times the memory.
    const family = BigInt(`0x${item.family}`);
    const earlier = splitsOfFamilies.get(family);
    if (earlier === undefined) splitsOfFamilies.set(family, item.split);
    else if (!item.pinned) item.split = earlier;
    else if (item.split !== earlier) {
      note("The file puts it in another split than an equal or related problem, which inflates scores.");
    }
    yield item;
  }
  if (splitsOfFamilies.size === 0) throw badFile("The file has no items. It needs a header and at least one row.");
  reading.result = {
    ...tally.result(),
    decimal_mark: conventions.decimals.chosen,
    choice_answers: conventions.notations.chosen,
    options,
    warnings: [...file.warnings, ...tally.warnings(), ...notes.warnings()],
  };
}

/** Goes through the file once to learn what holds for all of it. It keeps only counts and names. */
function* survey(
  rows: Iterable<Row | Pause>,
  file: Reading,
  { task, options, earlier }: ItemReading,
): Paced<never, Conventions> {
  const [decimals, notations] = [new DecimalMarks(), new ChoiceNotations()];
  const layOut = layOutRows(task, options);
  const parts = new Set<string>();
  let count = 0;
  try {
    for (const row of rows) {
      if (row === PAUSE) {
        yield row;
        continue;
      }
      if (++count > MAX_ITEMS) break;
      const laidOut = layOut(row);
      for (const name of partsOf(laidOut)) if (parts.size < MAX_COLUMNS) parts.add(name);
      const { choices, expected, isVerbatim } = draftOf(laidOut, task, options, () => {});
      for (const text of textsOf(expected)) {
        if (choices) notations.see(text, choices);
        else if (!isVerbatim) decimals.see(text);
      }
    }
  } catch (error) {
    // The second reading meets this fault too, and names any earlier one first.
    if (!(error instanceof ServiceError)) throw error;
  }
  decimals.decide({ given: options.decimal_mark, earlier: earlier?.decimal_mark, delimiter: file.delimiter });
  notations.decide(options.choice_answers, earlier?.choice_answers);
  return { decimals, notations, parts };
}

/** The columns that a question may need beside it. Of the columns of choices, the first stands for all. */
function partsOf({ columns: { problem, question, choices } }: LaidOut): string[] {
  const beside = problem.length > 1 ? problem.filter((name) => name !== question) : [];
  return [...beside, ...choices.slice(0, 1)];
}

function noteEmptyParts({ cells }: LaidOut, parts: Set<string>, note: Note): void {
  const empty = [...parts].filter((name) => isBlank(cells.get(name)));
  if (empty.length > 0) note(`There is nothing in ${quoted(empty)}. Check that the problem is whole without it.`);
}

/** Only an item's own `"expected": null` may go without an answer. */
function withoutExpected({ cells, columns }: LaidOut, note: Note): void {
  if (cells.get("expected") === null) {
    note("It has no expected answer, so only a version's own check can grade it.");
  } else if (columns.expected !== undefined) {
    throw badFile(`${quoted([columns.expected])} is empty. Fill it in, or remove the row.`);
  } else {
    throw badFile(
      `No column is known to hold the expected answer. The columns found are ${quoted(cells.keys())}. ` +
        "Name one with expected_column, or set it to none.",
      "expected_column",
    );
  }
}

function naming<Result>(row: Row, read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof ServiceError)) throw error;
    const details = { ...error.details, fileColumns: nameableColumns(row) };
    throw new ServiceError(error.code, `${row.place}: ${error.message}`, details);
  }
}
