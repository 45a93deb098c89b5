import { PAUSE, type Paced } from "../../../lib/pause.ts";
import { readSplit } from "../splits.ts";
import { badFile, type Line, quoted, type Reading, type Row } from "./row.ts";
import { findHeader, type Header, rowsUnder } from "./table.ts";
import { type Sheet, Workbook } from "./workbook.ts";

const MAX_SHEETS = 50;

/** The sheet that holds items. Several are read together only where each is named after a split. */
export function* xlsxRows(bytes: Uint8Array, reading: Reading): Paced<Row> {
  const workbook = yield* Workbook.open(bytes);
  const tables: (Header & { sheet: Sheet })[] = [];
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
  workbook.hasDates = false;
  for (const { sheet, line } of chosen) {
    const where = workbook.sheets.length > 1 ? ` of sheet ${quoted([sheet.name])}` : "";
    for (const row of rowsUnder(line, workbook.lines(sheet), ({ number }: Line) => `Row ${number}${where}`)) {
      if (row !== PAUSE && chosen.length > 1) row.cells.set("split", sheet.name);
      yield row;
    }
  }
  const skipped = tables.filter((table) => !chosen.includes(table)).map(({ sheet }) => sheet.name);
  if (skipped.length > 0) reading.warnings.add(`These sheets were not imported: ${quoted(skipped)}.`);
  if (workbook.hasDates) {
    reading.warnings.add("Dates were read as YYYY-MM-DD. Check that the spreadsheet did not make one of a fraction.");
  }
}

function candidates(sheets: Sheet[], wanted: string | undefined): Sheet[] {
  const found = sheets.filter(({ name, isHidden }) =>
    wanted === undefined ? !isHidden : name.trim().toLowerCase() === wanted.trim().toLowerCase(),
  );
  if (found.length > 0 && found.length <= MAX_SHEETS) return found;
  throw badFile(`The workbook's sheets are ${quoted(sheets.map(({ name }) => name))}. Name one with sheet.`, "sheet");
}
