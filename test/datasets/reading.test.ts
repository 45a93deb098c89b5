import { gzipSync } from "node:zlib";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { GENERATORS, type StarterTask, starterSet } from "../../evals/generators/starter-set.ts";
import { ServiceError } from "../../src/service/common/errors.ts";
import { csvLine } from "../../src/service/common/write-csv.ts";
import { EXPORT_COLUMNS } from "../../src/service/datasets/schemas.ts";
import { type File, jsonLines, pairs, read, xlsx } from "./files.ts";

const SEEDED = { seed: 7, numRuns: 40 };
const WANTED = [
  ['Café, "€5"\nor less?', "007"],
  ["Big", "9007199254740993"],
];
const CSV = 'question,answer\n"Café, ""€5""\nor less?",007\nBig,9007199254740993\n';
const withDelimiter = (delimiter: string): string => CSV.replace(/,(?! )/g, delimiter);
const ROWS = WANTED.map(([question, answer]) => ({ question, answer }));
const HEADER = ["Question", "Answer"];

describe("the same two items", () => {
  test.each<[string, File]>([
    ["CSV", CSV],
    ["BOM and CRLF", `\uFEFF${CSV.replaceAll("\n", "\r\n")}`],
    ["CR", CSV.replaceAll("\n", "\r")],
    ["semicolons", withDelimiter(";")],
    ["sep=", `sep=^\r\n${withDelimiter("^")}`],
    ["UTF-16 TSV", Buffer.from(`\uFEFF${withDelimiter("\t")}`, "utf16le")],
    ["UTF-16BE", Buffer.from(`\uFEFF${CSV}`, "utf16le").swap16()],
    ["Windows-1252", Buffer.from(CSV.replace("€", "\x80"), "latin1")],
    ["titles and empty rows", `Questions\nBy Ann; Bo; and Cy, 2025\n,\n\n${CSV.replace("Big", ",\n\nBig")},\n`],
    ["other letter case", CSV.replace("question,answer", " PROMPT ,Expected Answer")],
    ["a space after each comma", CSV.replace(/,(?! )/g, ", ")],
    ["a repeated header", CSV.replace("Big", "question,answer\nBig")],
    ["JSON Lines with a bare number", `${jsonLines(ROWS).replace(/"(9\d+)"/, "$1")}\r\n\r\n`],
    ["a JSON list", JSON.stringify(ROWS, null, 2)],
    ["a list in an object", JSON.stringify({ name: "quiz", tags: ["a"], questions: ROWS })],
    ["xlsx under a title", xlsx({ Notes: [["Read me"]], Quiz: [["Quiz"], [], HEADER, ...WANTED, []] })],
  ])("from %s", (_, file) => expect(pairs(file)).toEqual(WANTED));
});

describe("a file in which no column has a usual name", () => {
  const refusal = (file: string): unknown => {
    try {
      return read(file);
    } catch (error) {
      return error instanceof ServiceError && error.details.fileColumns;
    }
  };

  test("lists its real columns, whatever other separators its values hold", async () => {
    const words = fc.array(fc.constantFrom("Was", " ist", ",", "1,5", ";", "|"), { minLength: 1, maxLength: 9 });
    const rows = fc.array(fc.tuple(words, words), { minLength: 1, maxLength: 6 });
    const property = fc.property(fc.constantFrom(";", "\t", "|", ","), rows, (delimiter, cells) => {
      const cell = (parts: string[]): string =>
        parts.join("").includes(delimiter) ? `"${parts.join("")}"` : parts.join("");
      const file = [["Frage", "Antwort"], ...cells.map((row) => row.map((parts) => cell(["x", ...parts])))];
      expect(refusal(file.map((row) => row.join(delimiter)).join("\n"))).toEqual(["Frage", "Antwort"]);
    });
    await fc.assert(property, { ...SEEDED, numRuns: 200 });
  });

  test.each([
    ["under a title", "Quiz, Teil 1\nFrage;Antwort\nWas ist 1,5 + 2,5?;4,0", ["Frage", "Antwort"]],
    ["beside an index with no name", ";Frage;Antwort\n0;Wer?;Ann", ["Frage", "Antwort", "column 1"]],
    ["with the fields of an object", '{"f": "Wer?", "a": {"text": "Ann"}}', ["f", "a", "a.text"]],
  ])("lists them %s", (_, file, columns) => expect(refusal(file)).toEqual(columns));
});

describe.each([
  ["Café", "Caf\xe9"],
  ["It’s", "It\x92s"],
  ["€5", "\x805"],
  ["½", "\xbd"],
])("a small file whose only special character is in %s", (word, inWindows1252) => {
  const csv = (answer: string): string => `question,answer\nQ,${answer}`;
  const utf16 = (text: string): Buffer => Buffer.from(text, "utf16le");
  test.each<[string, File]>([
    ["UTF-8", csv(word)],
    ["UTF-8 with a BOM", `\uFEFF${csv(word)}`],
    ["UTF-16LE", utf16(`\uFEFF${csv(word)}`)],
    ["UTF-16BE", utf16(`\uFEFF${csv(word)}`).swap16()],
    ["UTF-16LE with no BOM", utf16(csv(word))],
    ["Windows-1252", Buffer.from(csv(inWindows1252), "latin1")],
  ])("is read from %s", (_, file) => expect(pairs(file)).toEqual([["Q", word]]));
});

test.each<[string, string]>([
  ["its first accent comes late", `question,answer\n${`${"x".repeat(100_000)},1\n`.repeat(5)}Café,1`],
  ["it starts as a bitmap does", "BMI,question,answer\n20,Café,1"],
  ["it names another encoding", 'question,answer\n<meta charset="windows-1252">,1\nCafé,1'],
])("UTF-8 is read as UTF-8 though %s", (_, file) => {
  expect(read(file).warnings.filter((warning) => !warning.includes("went to metadata"))).toEqual([]);
  expect(pairs(file).at(-1)).toEqual(["Café", "1"]);
});

test("a file that may have been misread gets a warning", () => {
  const mixed = Buffer.concat([Buffer.from("question,answer\nCafé,1\n"), Buffer.from("Thé,2", "latin1")]);
  expect(read(mixed).warnings).toEqual([expect.stringContaining("read as Windows-1252")]);
  const cutShort = Buffer.from("\uFEFFquestion,answer\nQ,12", "utf16le").subarray(0, -1);
  expect(read(cutShort).warnings).toEqual([expect.stringContaining("could not be read")]);
});

test.each([
  ["JSON", '{"problem": {"text": "Why?", "documents": null}, "expected": "So"}'],
  ["CSV", 'problem,expected\n"{""text"": ""Why?"", ""documents"": null}",So'],
])("a null field of a problem in %s counts as left out, as in a run", (_, file) => {
  expect(pairs(file)).toEqual([[{ text: "Why?" }, "So"]]);
});

test("beside other fields, a text that is null or a list is refused", () => {
  const row = (text: unknown): string => JSON.stringify({ text, documents: [], answer: "So" });
  for (const text of [null, ["Why?"], [{ toString: 0 }]]) expect(() => read(row(text))).toThrow(ServiceError);
  expect(pairs(row(7))).toMatchObject([[{ text: "7" }, "So"]]);
});

test("a number in JSON keeps its digits at any depth", () => {
  const file = '{"problem": 1.50, "expected": {"id": 9007199254740993, "price": 2.50}, "Difficulty": 3}';
  expect(read(file).items).toMatchObject([
    { problem: "1.50", expected: { id: "9007199254740993", price: 2.5 }, metadata: { level: 3 } },
  ]);
});

test.each([
  ["7", "000", "007"],
  ["0.30000000000000004", "General", "0.3"],
  ["9007199254740993", "0", "9007199254740993"],
  ["2.5", "0.00", "2.50"],
  ["3.14159", "0.00", "3.14159"],
  ["-1234.5", '"$"#,##0_);[Red]("$"#,##0)', "-1234.5"],
  ["0.125", "0%", "12.5%"],
  ["0.33333333333333331", "# ?/?", "1/3"],
  ["45351", "d/m/yy", "2024-02-29"],
  ["45351.5", "m/d/yy h:mm", "2024-02-29 12:00:00"],
  ["0.75", "h:mm AM/PM", "18:00"],
])("a cell that holds %s as %s is %s", (stored, format, shown) => {
  expect(pairs(xlsx({ Sheet: [HEADER, ["Q", [stored, format]]] }))).toEqual([["Q", shown]]);
});

test("several sheets need a choice, unless they are splits", () => {
  const [first, second] = [
    [HEADER, ["A", "1"]],
    [HEADER, ["B", "2"]],
  ];
  expect(() => read(xlsx({ Old: first, New: second }))).toThrow('"Old" has "Question", "Answer"; "New" has');
  expect(pairs(xlsx({ Old: first, New: second }), "general", { sheet: "new" })).toEqual([["B", "2"]]);
  expect(read(xlsx({ Test: first, Dev: second })).items.map(({ split }) => split)).toEqual(["test", "val"]);
});

test("a zip bomb is refused, whatever size it claims", () => {
  const bomb = Buffer.from(xlsx({ Sheet: [] }, { "xl/worksheets/sheet0.xml": `<a>${"<row/>".repeat(1e6)}</a>` }));
  expect(() => read(bomb)).toThrow("too large once unzipped");
  bomb.writeUInt32LE(100, bomb.indexOf("PK\x01\x02", 0, "latin1") + 24);
  expect(() => read(bomb)).toThrow("too large once unzipped");
});

test("messages are one problem, and a last reply or an ideal is the expected answer", () => {
  const asked = [
    { role: "system", content: "Be brief." },
    { role: "user", content: [{ type: "text", text: "2 + 2?" }] },
  ];
  for (const row of [
    { messages: asked, ideal: "4" },
    { input: asked, ideal: [4, "four"] },
    { messages: [...asked, { role: "assistant", content: "4" }] },
  ]) {
    expect(pairs(jsonLines([row]))).toEqual([["Be brief.\n\n2 + 2?", "4"]]);
  }
});

test("a task's own fields may be columns", () => {
  expect(pairs("Documents,Question,Answer\nAnn is 7.,Age?,7")).toEqual([
    [{ text: "Age?", documents: [{ id: "doc1", text: "Ann is 7." }] }, "7"],
  ]);
  expect(pairs("Prompt,Tests\nWrite one().,assert(one() === 1)", "code")).toEqual([
    [{ text: "Write one().", tests: "assert(one() === 1)" }, null],
  ]);
  expect(pairs("Numbers,Target\n1 2 3 4,10", "game24")).toEqual([["Make 10 from 1 2 3 4", null]]);
  expect(pairs('Premises,Conclusion-FOL,Label\n"[""P""]",P,True', "logic")).toEqual([
    [{ premises: ["P"], conclusion_fol: "P" }, "True"],
  ]);
});

test.each<[File, string]>([
  ["a,b\n1,2", 'The columns found are "a", "b". Name one with problem_column'],
  ["question,answer,label\nQ,1,2", '"answer", "label" could each be the expected answer'],
  ["question,answer,answer\nQ,1,2", "could each be the expected answer"],
  ["question,notes\nQ,1", 'The columns found are "question", "notes". Name one with expected_column'],
  ['Title\n\nquestion,answer\n"Two\nlines",1\nQ,', 'Row 5: "answer" is empty'],
  ["question,answer\nOne, two,3", "Row 2: It has 3 cells"],
  ['question,answer\nA,1\n"B,2\nC,3', "Row 3: A quoted value is not closed"],
  ["question,answer,split\nA,1,holdout", 'Row 2: "holdout" is no split'],
  ['{"question": "A", "answer": 1}\n\n{"question": "B"\n{"question": "C"}', "Line 3: It is not JSON"],
  ['{"question": "A", "answer": 1}\n{"question": "B", "solution": "So…"}', 'Line 2: It has no "answer"'],
  ['[{"question": "A", "answer": 1},\n{"question": "", "answer": 1}]', "Row 2 (line 2): problem: The problem is empty"],
  ['[{"question": "A", "answer": 1},', "cut short"],
  ['{"examples": [{"question": "A", "answer": 1}]', "cut short"],
  [`{"question": "A", "answer": ${"[".repeat(99)}${"]".repeat(99)}}`, "Line 1: JSON may nest 64"],
  [gzipSync(CSV), "The file is not text"],
  [`${CSV}A\0B,1`, "has a NUL character"],
  [xlsx({ Sheet: [HEADER, [], ["Q"]] }), 'Row 3: "Answer" is empty'],
  [xlsx({ Sheet: [HEADER] }).subarray(0, 200), "no readable xlsx"],
  ["question,answer\n", "no items"],
  ["", "no items"],
  ['// Quiz\n{"question": "A", "answer": 1}', "Line 1: It is not JSON"],
  [`\`\`\`csv\n${CSV}\`\`\``, "Line 1: Remove the ```"],
])("refusal %#: names its cause", (file, message) => expect(() => read(file)).toThrow(message));

test.each(Object.keys(GENERATORS) as StarterTask[])("the starter set of %s imports as generated", (task) => {
  const generated = starterSet(task, { count: 60 });
  expect(read(JSON.stringify(generated), task).items).toMatchObject(generated);
});

test("named columns settle an ambiguous file", () => {
  const file = "a,answer,label,part\nQ,1,2,Validation";
  expect(read(file, "general", { problem_column: "A", expected_column: "label", split_column: "part" }).items).toEqual([
    { problem: "Q", expected: "2", split: "val", metadata: { answer: "1" } },
  ]);
  expect(pairs("question\nQ", "general", { expected_column: "none" })).toEqual([["Q", null]]);
});

test("warnings tell of what may spoil an evaluation", () => {
  expect(read("hint,question,answer,split\nC,Q,1,train\nC,q,1,test").warnings).toEqual([
    expect.stringContaining('"hint" went to metadata'),
    expect.stringContaining("Row 3: The file puts it in another split"),
  ]);
});

test("splits follow the shares, and hold related problems together", () => {
  const numbers = Array.from({ length: 2_000 }, (_, index) => index);
  const splits = (rows: object[], task?: "logic" | "game24"): string[] =>
    read(jsonLines(rows), task).items.map(({ split }) => split);
  const plain = splits(numbers.map((n) => ({ problem: `Is ${n} odd?`, expected: "?" })));
  expect(plain.filter((split) => split === "train").length / 2_000).toBeCloseTo(0.6, 1);
  expect(plain.filter((split) => split === "test").length / 2_000).toBeCloseTo(0.2, 1);
  expect(splits(numbers.toReversed().map((n) => ({ text: ` is  ${n} ODD?`, answer: "!" }))).reverse()).toEqual(plain);

  const few = numbers.slice(0, 30);
  expect(
    splits(
      few.map((n) => ({ premises: [`Ann is ${n}.`, "Bo is old."], conclusion: "X", label: "True" })),
      "logic",
    ),
  ).toEqual(
    splits(
      few.map((n) => ({ problem: `Premises:\nBo is old.\nAnn is ${n}.\nConclusion: Y`, label: "False" })),
      "logic",
    ),
  );
  expect(
    splits(
      few.map((n) => ({ numbers: [n, 2, 3, 4] })),
      "game24",
    ),
  ).toEqual(
    splits(
      few.map((n) => ({ puzzle: `4 3 2 ${n}` })),
      "game24",
    ),
  );
});

test("any text comes back from JSON and from an exported CSV, across the pieces that a file is read in", async () => {
  const unit = fc.constantFrom(...`ab1 ,;\t\n"'=+-@\\[]{}é😀`);
  const text = fc.string({ unit, minLength: 1 }).filter((value) => value.trim() !== "");
  const property = fc.property(fc.array(fc.tuple(text, text), { minLength: 1 }), fc.nat(200), (tail, shift) => {
    const rows = [["x".repeat(65_300 + shift), "1"], ...tail];
    const csv = [EXPORT_COLUMNS, ...rows.map((row) => ["", "", ...row, {}])].map(csvLine).join("");
    expect(pairs(csv)).toEqual(rows);
    expect(pairs(JSON.stringify(rows.map(([problem, expected]) => ({ problem, expected }))))).toEqual(rows);
  });
  await fc.assert(property, SEEDED);
});

test("a damaged file is read or refused, and never crashes the importer", async () => {
  const files = [
    Buffer.from(CSV),
    Buffer.from(JSON.stringify({ examples: ROWS })),
    xlsx({ Sheet: [HEADER, ...WANTED] }),
  ];
  const property = fc.property(fc.constantFrom(...files), fc.nat(2_000), fc.nat(255), (file, at, byte) => {
    try {
      expect(read(Uint8Array.from(file).with(at % file.length, byte)).items.length).toBeGreaterThan(0);
    } catch (error) {
      expect(error).toBeInstanceOf(ServiceError);
    }
  });
  await fc.assert(property, { ...SEEDED, numRuns: 600 });
});
