import { eachOf, PAUSE, type Paced, type Pause } from "../../../lib/pause.ts";
import { MAX_ROW_BYTES, MAX_UNZIPPED_BYTES } from "../limits.ts";
import { formatCode, isDateFormat, showNumber } from "./cell-format.ts";
import { badFile, type Line } from "./row.ts";
import { SharedStrings } from "./shared-strings.ts";
import { damaged, tooLarge, WorkbookZip, type XmlEvent } from "./workbook-zip.ts";

/** The parts that are held in memory whole. */
const MAX_STRINGS_BYTES = 30 * 2 ** 20;
const MAX_INDEX_BYTES = 8 * 2 ** 20;
/** A sheet's last column is XFD. */
const SHEET_COLUMNS = 16_384;

type Paths = Map<string | undefined, string>;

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
  #strings = new SharedStrings(0);
  /** By a cell's style. */
  readonly #formats: string[] = [];
  #date1904 = false;
  /** Characters and cells in the rows so far. A few bytes of XML can stand for a long text or a wide row. */
  #shown = 0;
  #unzippedAtStart: number | undefined;

  private constructor(bytes: Uint8Array) {
    this.#zip = new WorkbookZip(bytes);
  }

  static *open(bytes: Uint8Array): Paced<never, Workbook> {
    const workbook = new Workbook(bytes);
    const paths = yield* workbook.#readPaths();
    yield* workbook.#readSheets(paths);
    yield* workbook.#readStrings(paths.get("sharedStrings") ?? "xl/sharedStrings.xml");
    yield* workbook.#readFormats(paths.get("styles") ?? "xl/styles.xml");
    return workbook;
  }

  /** Begins a pass over the rows. Each has the same room under the limits. */
  startOver(): void {
    this.#unzippedAtStart ??= this.#zip.unzipped;
    this.#zip.unzipped = this.#unzippedAtStart;
    this.#shown = 0;
    this.hasDates = false;
  }

  *lines(sheet: Sheet): Paced<Line> {
    let line: Line = { number: 0, cells: [] };
    let cell: Record<string, string> = {};
    let [column, text, length, pausedAt] = [-1, "", 0, this.#shown];
    for (const event of withoutPhonetics(this.#zip.read(sheet.path))) {
      if (event === PAUSE || this.#shown - pausedAt > MAX_ROW_BYTES) {
        pausedAt = this.#shown;
        yield PAUSE;
      }
      if (event === PAUSE) continue;
      const { name, attributes, text: more = "" } = event;
      if (name === "row" && attributes) {
        line = { number: Number(attributes.r) || line.number + 1, cells: [] };
        [column, length] = [-1, 0];
      } else if (name === "row") yield line;
      else if (name === "c" && attributes)
        [cell, text, column] = [attributes, "", columnOf(attributes.r) ?? column + 1];
      else if (name === "v" || name === "t") text += more;
      else if (name === "c" && text !== "") {
        if (column >= SHEET_COLUMNS) throw damaged();
        const shown = this.#show(cell, text);
        this.#shown += shown.length + Math.max(0, column - line.cells.length);
        if (this.#shown > MAX_UNZIPPED_BYTES) throw tooLarge();
        while (line.cells.length < column) line.cells.push("");
        line.cells[column] = shown;
        [text, length] = ["", length + shown.length];
      }
      if (length + text.length > MAX_ROW_BYTES) throw badFile(`Row ${line.number}: It is longer than 1 MB.`);
    }
  }

  #show({ t: type = "n", s: style = "0" }: Record<string, string>, stored: string): string {
    if (type === "s") return unescaped(this.#strings.at(Number(stored)));
    if (type === "b") return /^(1|true)$/.test(stored) ? "TRUE" : "FALSE";
    // A formula's error, such as #DIV/0!, is no value.
    if (type === "e") return "";
    if (type === "d") return stored.replace(/T00:00:00(\.0+)?Z?$/, "");
    if (type !== "n") return unescaped(stored);
    const format = this.#formats[Number(style)] ?? "General";
    this.hasDates ||= isDateFormat(format);
    return showNumber(stored, format, this.#date1904);
  }

  /** The parts' paths, by their id and by their type. */
  *#readPaths(): Paced<never, Paths> {
    const paths: Paths = new Map();
    yield* eachOf(this.#zip.read("xl/_rels/workbook.xml.rels", MAX_INDEX_BYTES), ({ attributes }) => {
      const { Id, Type = "", Target } = attributes ?? {};
      if (!Target) return;
      const path = Target.startsWith("/") ? Target.slice(1) : `xl/${Target}`;
      paths.set(Id, path).set(Type.split("/").at(-1), path);
    });
    return paths;
  }

  *#readSheets(paths: Paths): Paced<never> {
    yield* eachOf(this.#zip.read("xl/workbook.xml", MAX_INDEX_BYTES), ({ name, attributes }) => {
      if (!attributes) return;
      if (name === "workbookPr") this.#date1904 ||= /^(1|true)$/.test(attributes.date1904 ?? "");
      if (name !== "sheet") return;
      const path = paths.get(Object.entries(attributes).find(([key]) => key.endsWith(":id"))?.[1]);
      if (path)
        this.sheets.push({ name: attributes.name ?? "", isHidden: /hidden/i.test(attributes.state ?? ""), path });
    });
    if (this.sheets.length === 0) throw damaged();
  }

  *#readStrings(path: string): Paced<never> {
    this.#strings = new SharedStrings(this.#zip.sizeOf(path, MAX_STRINGS_BYTES));
    yield* eachOf(withoutPhonetics(this.#zip.read(path)), ({ name, text }) => {
      if (text === undefined) return;
      if (name === "t") this.#strings.append(text);
      if (name === "si") this.#strings.endText();
    });
  }

  *#readFormats(path: string): Paced<never> {
    const custom = new Map<number, string>();
    let section = "";
    yield* eachOf(this.#zip.read(path, MAX_INDEX_BYTES), ({ name, attributes }) => {
      if (name === "numFmts" || name === "cellXfs") section = attributes ? name : "";
      if (!attributes) return;
      const id = Number(attributes.numFmtId);
      if (section === "numFmts" && name === "numFmt") custom.set(id, attributes.formatCode ?? "General");
      if (section === "cellXfs" && name === "xf") this.#formats.push(formatCode(id, custom));
    });
  }
}

function columnOf(reference: string | undefined): number | undefined {
  const letters = /^[A-Z]{1,3}/.exec(reference ?? "")?.[0];
  return letters ? [...letters].reduce((column, letter) => column * 26 + letter.charCodeAt(0) - 64, 0) - 1 : undefined;
}

/** Japanese workbooks store a text's pronunciation beside it. */
function* withoutPhonetics(events: Iterable<XmlEvent | Pause>): Paced<XmlEvent> {
  let isInside = false;
  for (const event of events) {
    if (event === PAUSE) yield event;
    else if (event.name === "rPh") isInside = event.attributes !== undefined;
    else if (!isInside) yield event;
  }
}

function unescaped(text: string): string {
  return text
    .replace(/_x([\dA-F]{4})_/gi, (_escape, code: string) => String.fromCharCode(Number.parseInt(code, 16)))
    .replaceAll("\r\n", "\n");
}
