import { strToU8, zipSync } from "fflate";
import { sandbox } from "../../cli/sandbox.ts";
import { type GradedItem, gradeRun } from "../../src/engine/grade-run.ts";
import { TASKS, type TaskName } from "../../src/engine/tasks/index.ts";
import { withoutPauses } from "../../src/lib/pause.ts";
import { type ItemReading, readItems } from "../../src/service/datasets/read-items.ts";
import type { FileReading, ImportPreview, ReadOptions } from "../../src/service/datasets/schemas.ts";

export type File = string | Uint8Array;

/** The importer without the database. */
export function read(
  file: File,
  task: TaskName = "general",
  options: ReadOptions = {},
): { items: ImportPreview["items"]; warnings: string[]; reading: FileReading | undefined } {
  const bytes = typeof file === "string" ? strToU8(file) : file;
  const setting: ItemReading = { task: TASKS[task], shares: { train: 60, val: 20, test: 20 }, options };
  const prepared = readItems(bytes, setting);
  const items = Array.from(withoutPauses(prepared), ({ problem, expected, metadata, split }) => ({
    problem: JSON.parse(problem),
    expected: JSON.parse(expected),
    metadata: JSON.parse(metadata),
    split,
  }));
  return { items, warnings: setting.result?.warnings ?? [], reading: setting.result };
}

export function pairs(...args: Parameters<typeof read>): unknown[][] {
  return read(...args).items.map(({ problem, expected }) => [problem, expected]);
}

/** Whether an evaluation would count this answer as right. */
export function isRight(task: TaskName, item: GradedItem, answer: string): boolean {
  const ending = { status: "completed", stop_reason: "answered", error: null, answer } as const;
  return gradeRun(TASKS[task], {}, item, ending, sandbox).grade === "correct";
}

export const jsonLines = (rows: object[]): string => rows.map((row) => JSON.stringify(row)).join("\n");

/** Text, or a number as it is stored with its format. */
type Cell = string | [stored: string, format: string];

/** A workbook as Excel writes one: shared strings, and no element for an empty cell. */
export function xlsx(sheets: Record<string, Cell[][]>, otherParts: Record<string, string> = {}): Uint8Array {
  const [strings, formats]: [string[], string[]] = [[], []];
  const escaped = (text: string): string => text.replace(/[&<"]/g, (character) => `&#${character.charCodeAt(0)};`);
  const each = <Value>(values: Value[], write: (value: Value, index: number) => string): string =>
    values.map(write).join("");
  const cell = (value: Cell, reference: string): string => {
    if (typeof value !== "string") return `<c r="${reference}" s="${formats.push(value[1])}"><v>${value[0]}</v></c>`;
    return value === "" ? "" : `<c r="${reference}" t="s"><v>${strings.push(value) - 1}</v></c>`;
  };
  const row = (cells: Cell[], index: number): string =>
    `<row r="${index + 1}">${each(cells, (value, column) => cell(value, `${"ABCDEF"[column]}${index + 1}`))}</row>`;
  const names = Object.keys(sheets);
  const parts = {
    ...Object.fromEntries(
      Object.values(sheets).map((rows, index) => [
        `xl/worksheets/sheet${index}.xml`,
        `<worksheet><sheetData>${each(rows, row)}</sheetData></worksheet>`,
      ]),
    ),
    "xl/workbook.xml": `<workbook>${each(names, (name, id) => `<sheet name="${name}" r:id="r${id}"/>`)}</workbook>`,
    "xl/_rels/workbook.xml.rels": `<Relationships>${each(names, (_, id) => `<Relationship Id="r${id}" Target="worksheets/sheet${id}.xml"/>`)}</Relationships>`,
    "xl/sharedStrings.xml": `<sst>${each(strings, (text) => `<si><t>${escaped(text)}</t></si>`)}</sst>`,
    "xl/styles.xml": `<styleSheet><numFmts>${each(formats, (code, id) => `<numFmt numFmtId="${164 + id}" formatCode="${escaped(code)}"/>`)}</numFmts>
      <cellXfs><xf numFmtId="0"/>${each(formats, (_, id) => `<xf numFmtId="${164 + id}"/>`)}</cellXfs></styleSheet>`,
    ...otherParts,
  };
  return zipSync(Object.fromEntries(Object.entries(parts).map(([path, xml]) => [path, strToU8(xml)])));
}
