import { decodeText } from "../../../lib/decode-text.ts";
import { csvRows } from "./csv.ts";
import { isJson, jsonRows } from "./json.ts";
import { badFile, type Reading, type Row } from "./row.ts";
import { xlsxRows } from "./xlsx.ts";

const ZIP = [0x50, 0x4b, 0x03, 0x04];
const OLD_OFFICE = [0xd0, 0xcf, 0x11, 0xe0];

const startsWith = (bytes: Uint8Array, prefix: number[]): boolean => prefix.every((byte, at) => bytes[at] === byte);

/** A file's rows, read as they are asked for. Its content tells its format, since names and Content-Types often lie. */
export function readRows(bytes: Uint8Array, reading: Reading): Iterable<Row> {
  if (startsWith(bytes, ZIP)) return xlsxRows(bytes, reading);
  if (startsWith(bytes, OLD_OFFICE)) {
    throw badFile("The file is an xls workbook, or has a password. Save it as xlsx or CSV, without one.");
  }
  if (reading.sheet !== undefined) throw badFile("Only an xlsx file has sheets. Leave sheet out.", "sheet");
  const { text, encoding } = decodeText(bytes);
  if (text.includes("\0")) {
    throw badFile(
      "The file is not text, or has a NUL character. Send CSV, TSV, JSON, JSON Lines or xlsx, uncompressed.",
    );
  }
  if (encoding === "Windows-1252") {
    reading.warnings.add("The file is not UTF-8, so it was read as Windows-1252. Check its accents and symbols.");
  } else if (text.includes("\uFFFD")) {
    reading.warnings.add("Some characters could not be read, and appear as \uFFFD. Save the file as UTF-8.");
  }
  if (text.startsWith("```")) throw badFile("Line 1: Remove the ``` lines around the file's content.");
  return isJson(text) ? jsonRows(text, reading) : csvRows(text, reading);
}
