import { MAX_ROW_BYTES } from "../limits.ts";
import { formatCode, isDateFormat, showNumber } from "./cell-format.ts";
import { badFile, type Line } from "./row.ts";
import { damaged, WorkbookZip, type XmlEvent } from "./workbook-zip.ts";

/** The parts that are held in memory whole. */
const MAX_STRINGS_BYTES = 30 * 2 ** 20;
const MAX_INDEX_BYTES = 8 * 2 ** 20;
/** A sheet's last column is XFD. */
const SHEET_COLUMNS = 16_384;

export interface Sheet {
  name: string;
  isHidden: boolean;
  path: string;
}

/**
 * An xlsx file's sheets, with every cell as text, a row at a time.
 * SheetJS and read-excel-file hold a whole sheet, and for a 15 MB file that is more than a Worker's 128 MB.
 */
export class Workbook {
  readonly sheets: Sheet[] = [];
  /** Whether a cell that was read held a date. */
  hasDates = false;
  readonly #zip: WorkbookZip;
  readonly #strings: string[] = [];
  /** By a cell's style. */
  readonly #formats: string[] = [];
  #date1904 = false;

  constructor(bytes: Uint8Array) {
    this.#zip = new WorkbookZip(bytes);
    const paths = new Map<string | undefined, string>();
    for (const { attributes } of this.#zip.read("xl/_rels/workbook.xml.rels", MAX_INDEX_BYTES)) {
      const { Id, Type = "", Target } = attributes ?? {};
      if (!Target) continue;
      const path = Target.startsWith("/") ? Target.slice(1) : `xl/${Target}`;
      paths.set(Id, path).set(Type.split("/").at(-1), path);
    }
    for (const { name, attributes } of this.#zip.read("xl/workbook.xml", MAX_INDEX_BYTES)) {
      if (!attributes) continue;
      if (name === "workbookPr") this.#date1904 ||= /^(1|true)$/.test(attributes.date1904 ?? "");
      if (name !== "sheet") continue;
      const path = paths.get(Object.entries(attributes).find(([key]) => key.endsWith(":id"))?.[1]);
      if (path)
        this.sheets.push({ name: attributes.name ?? "", isHidden: /hidden/i.test(attributes.state ?? ""), path });
    }
    if (this.sheets.length === 0) throw damaged();
    this.#readStrings(paths.get("sharedStrings") ?? "xl/sharedStrings.xml");
    this.#readFormats(paths.get("styles") ?? "xl/styles.xml");
  }

  *lines(sheet: Sheet): Generator<Line> {
    let line: Line = { number: 0, cells: [] };
    let cell: Record<string, string> = {};
    let [column, text, length] = [-1, "", 0];
    for (const { name, attributes, text: more = "" } of withoutPhonetics(this.#zip.read(sheet.path))) {
      if (name === "row" && attributes) {
        line = { number: Number(attributes.r) || line.number + 1, cells: [] };
        [column, length] = [-1, 0];
      } else if (name === "row") yield line;
      else if (name === "c" && attributes)
        [cell, text, column] = [attributes, "", columnOf(attributes.r) ?? column + 1];
      else if (name === "v" || name === "t") text += more;
      else if (name === "c" && text !== "") {
        if (column >= SHEET_COLUMNS) throw damaged();
        while (line.cells.length < column) line.cells.push("");
        const shown = this.#show(cell, text);
        line.cells[column] = shown;
        [text, length] = ["", length + shown.length];
      }
      if (length + text.length > MAX_ROW_BYTES) throw badFile(`Row ${line.number}: It is longer than 1 MB.`);
    }
  }

  #show({ t: type = "n", s: style = "0" }: Record<string, string>, stored: string): string {
    if (type === "s") return this.#strings[Number(stored)] ?? "";
    if (type === "b") return /^(1|true)$/.test(stored) ? "TRUE" : "FALSE";
    // A formula's error, such as #DIV/0!, is no value.
    if (type === "e") return "";
    if (type === "d") return stored.replace(/T00:00:00(\.0+)?Z?$/, "");
    if (type !== "n") return unescaped(stored);
    const format = this.#formats[Number(style)] ?? "General";
    this.hasDates ||= isDateFormat(format);
    return showNumber(stored, format, this.#date1904);
  }

  #readStrings(path: string): void {
    let string = "";
    for (const { name, text } of withoutPhonetics(this.#zip.read(path, MAX_STRINGS_BYTES))) {
      if (name === "t") string += text ?? "";
      if (name !== "si" || text === undefined) continue;
      this.#strings.push(unescaped(string));
      string = "";
    }
  }

  #readFormats(path: string): void {
    const custom = new Map<number, string>();
    let section = "";
    for (const { name, attributes } of this.#zip.read(path, MAX_INDEX_BYTES)) {
      if (name === "numFmts" || name === "cellXfs") section = attributes ? name : "";
      if (!attributes) continue;
      const id = Number(attributes.numFmtId);
      if (section === "numFmts" && name === "numFmt") custom.set(id, attributes.formatCode ?? "General");
      if (section === "cellXfs" && name === "xf") this.#formats.push(formatCode(id, custom));
    }
  }
}

function columnOf(reference: string | undefined): number | undefined {
  const letters = /^[A-Z]{1,3}/.exec(reference ?? "")?.[0];
  return letters ? [...letters].reduce((column, letter) => column * 26 + letter.charCodeAt(0) - 64, 0) - 1 : undefined;
}

/** Japanese workbooks store a text's pronunciation beside it. */
function* withoutPhonetics(events: Iterable<XmlEvent>): Generator<XmlEvent> {
  let isInside = false;
  for (const event of events) {
    if (event.name === "rPh") isInside = event.attributes !== undefined;
    else if (!isInside) yield event;
  }
}

function unescaped(text: string): string {
  return text
    .replace(/_x([\dA-F]{4})_/gi, (_escape, code: string) => String.fromCharCode(Number.parseInt(code, 16)))
    .replaceAll("\r\n", "\n");
}
