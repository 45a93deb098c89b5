import { PAUSE, type Paced } from "../../../lib/pause.ts";
import { readSplit } from "../splits.ts";
import { badFile, type Line, quoted, type Reading, type Row } from "./row.ts";
import { findHeader, type Header, rowsUnder } from "./table.ts";
import { type Sheet, Workbook } from "./workbook.ts";

const MAX_SHEETS = 50;

type Table = Header & { sheet: Sheet };

/** The sheet that holds items. Several are read together only where each is named after a split. */
export function* openXlsx(bytes: Uint8Array, reading: Reading): Paced<never, () => Paced<Row>> {
  const workbook = yield* Workbook.open(bytes);
  const tables: Table[] = [];
  for (const sheet of candidates(workbook.sheets, reading.sheet)) {
    const header = yield* findHeader(workbook.lines(sheet), reading);
    if (header) tables.push({ sheet, ...header });
  }
  const best = Math.max(...tables.map(({ rating }) => rating));
  const chosen = tables.filter(({ rating }) => rating === best);
  if (chosen.length > 1 && !chosen.every(({ sheet }) => readSplit(sheet.name))) {
    const found = chosen.map(({ sheet, line }) => `${quoted([sheet.name])} has ${quoted(line.cells.filter(Boolean))}`);
    throw badFile(`Several sheets could hold the items: ${found.join("; ")}. Name one with sheet.`, "sheet");
  }
  const skipped = tables.filter((table) => !chosen.includes(table)).map(({ sheet }) => sheet.name);
  if (skipped.length > 0) reading.warnings.add(`These sheets were not imported: ${quoted(skipped)}.`);
  return () => rowsOf(workbook, chosen, reading);
}

function* rowsOf(workbook: Workbook, tables: Table[], { warnings }: Reading): Paced<Row> {
  workbook.startOver();
  for (const { sheet, line } of tables) {
    const where = workbook.sheets.length > 1 ? ` of sheet ${quoted([sheet.name])}` : "";
    for (const row of rowsUnder(line, workbook.lines(sheet), ({ number }: Line) => `Row ${number}${where}`)) {
      if (row !== PAUSE && tables.length > 1) row.cells.set("split", sheet.name);
      yield row;
    }
  }
  if (workbook.hasDates) {
    warnings.add("Dates were read as YYYY-MM-DD. Check that the spreadsheet did not make one of a fraction.");
  }
}

function candidates(sheets: Sheet[], wanted: string | undefined): Sheet[] {
  const found = sheets.filter(({ name, isHidden }) =>
    wanted === undefined ? !isHidden : name.trim().toLowerCase() === wanted.trim().toLowerCase(),
  );
  if (found.length > 0 && found.length <= MAX_SHEETS) return found;
  throw badFile(`The workbook's sheets are ${quoted(sheets.map(({ name }) => name))}. Name one with sheet.`, "sheet");
}
