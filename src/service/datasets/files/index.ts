import { csvRows } from "./csv.ts";
import { startsWith, toUtf8 } from "./encoding.ts";
import { isJson, jsonRows } from "./json.ts";
import { badFile, type Reading, type Row } from "./row.ts";
import { xlsxRows } from "./xlsx.ts";

const ZIP = [0x50, 0x4b, 0x03, 0x04];
const FENCE = [0x60, 0x60, 0x60];
const OLD_OFFICE = [0xd0, 0xcf, 0x11, 0xe0];

/** A file's rows, read as they are asked for. Its content tells its format, since names and Content-Types often lie. */
export function readRows(bytes: Uint8Array, reading: Reading): Iterable<Row> {
  if (startsWith(bytes, ZIP)) return xlsxRows(bytes, reading);
  if (startsWith(bytes, OLD_OFFICE)) {
    throw badFile("The file is an xls workbook, or has a password. Save it as xlsx or CSV, without one.");
  }
  if (reading.sheet !== undefined) throw badFile("Only an xlsx file has sheets. Leave sheet out.", "sheet");
  const text = toUtf8(bytes, reading.warnings);
  if (startsWith(text, FENCE)) throw badFile("Line 1: Remove the ``` lines around the file's content.");
  return isJson(text) ? jsonRows(text, reading) : csvRows(text, reading);
}
