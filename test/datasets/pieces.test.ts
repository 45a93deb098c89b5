import * as fc from "fast-check";
import { strToU8, unzipSync, Zip, ZipDeflate, ZipPassThrough } from "fflate";
import { expect, test } from "vitest";
import { PAUSE, withoutPauses } from "../../src/lib/pause.ts";
import { readRows } from "../../src/service/datasets/files/index.ts";
import { jsonRows } from "../../src/service/datasets/files/json.ts";
import type { Reading } from "../../src/service/datasets/files/row.ts";
import { type File, jsonLines, pairs, xlsx } from "./files.ts";

const HEADER = ["question", "answer"];
const PIECE_BYTES = 32 * 1024;
const reading = (): Reading => ({
  sheet: undefined,
  warnings: new Set(),
  rateHeader: (names) => Number(names.includes("question")),
});

test("JSON gives the same rows or the same error wherever its pieces end", async () => {
  const outcome = (text: string, size: number): unknown => {
    const pieces = Array.from({ length: Math.ceil(text.length / size) }, (_, n) => text.substr(n * size, size));
    try {
      return [...withoutPauses(jsonRows(() => pieces, reading()))];
    } catch (error) {
      return String(error);
    }
  };
  const rows = fc.array(fc.record({ question: fc.string({ unit: "binary" }), answer: fc.jsonValue() }), {
    minLength: 1,
  });
  const layouts = fc.constantFrom<(rows: object[]) => string>(
    jsonLines,
    (rows) => JSON.stringify(rows, null, 1),
    (rows) => JSON.stringify({ tags: [1], train: rows, canary: "c", test: rows }, null, 1),
  );
  const property = fc.property(rows, layouts, fc.integer({ min: 1, max: 9 }), fc.nat(), (rows, write, size, at) => {
    const text = write(rows);
    expect(outcome(text, text.length)).toBeInstanceOf(Array);
    for (const file of [text, text.slice(0, at % text.length) + text.slice((at % text.length) + 1)]) {
      expect(outcome(file, size)).toEqual(outcome(file, file.length));
    }
  });
  await fc.assert(property, { seed: 21, numRuns: 60 });
});

test.each([-3, -2, -1, 0, 1])("a character %i bytes from the end of a piece is read in each encoding", (shift) => {
  const before = (length: number): string => "question,answer\nQ,".padEnd(length, "x");
  const answerOf = (file: File): unknown => String(pairs(file)[0]?.[1]).replaceAll("x", "");
  expect(answerOf(`${before(PIECE_BYTES + shift)}😀!`)).toBe("😀!");
  expect(answerOf(Buffer.from(`${before(2 * PIECE_BYTES + shift)}é!`, "latin1"))).toBe("é!");
  expect(answerOf(Buffer.from(`\uFEFF${before(PIECE_BYTES / 2 + shift)}😀!`, "utf16le"))).toBe("😀!");
});

test.each([ZipDeflate, ZipPassThrough])("a workbook that was zipped as a stream is read", (Part) => {
  const rows = [
    ["\uFEFFQué?", "漢字 😀"],
    ["A_x000D_B", "1"],
  ];
  const chunks: Uint8Array[] = [];
  const zip = new Zip((_error, chunk) => chunks.push(chunk));
  for (const [name, bytes] of Object.entries(unzipSync(xlsx({ Sheet: [HEADER, ...rows] })))) {
    const part = new Part(name);
    zip.add(part);
    part.push(bytes, true);
  }
  zip.end();
  expect(pairs(Buffer.concat(chunks))).toEqual([rows[0], ["A\rB", "1"]]);
});

test("a workbook cannot repeat one long text without end", () => {
  const rows = '<row><c t="s"><v>0</v></c></row>'.repeat(200);
  const file = xlsx({ Sheet: [["x".repeat(900_000)]] }, { "xl/worksheets/sheet0.xml": `<a>${rows}</a>` });
  expect(() => {
    for (const _row of readRows(file, reading()));
  }).toThrow("too large once unzipped");
});

test.each<[string, File]>([
  ["short rows", `question,answer\n${"a,1\n".repeat(2_000)}`],
  ["empty lines", `question,answer\n${" ".repeat(99).concat("\n").repeat(3_000)}a,1`],
  ["JSON before the list", JSON.stringify({ notes: Array(3_000).fill("x".repeat(99)), items: [{ question: "a" }] })],
  ["a workbook's texts", xlsx({ Sheet: [HEADER, ...Array(180).fill([Array(4_000).keys().toArray().join(), "1"])] })],
])("reading pauses among %s", (_, file) => {
  const bytes = typeof file === "string" ? strToU8(file) : file;
  const pauses = [...readRows(bytes, reading())].filter((row) => row === PAUSE);
  expect(pauses.length).toBeGreaterThanOrEqual(9);
});
