import { strToU8, zipSync } from "fflate";
import { Random } from "../../../src/lib/random.ts";
import { MAX_FILE_BYTES, MAX_ITEMS } from "../../../src/service/datasets/limits.ts";

const WORDS = "Add the crates that arrived on Monday to those already in the store and say how many are".split(" ");
const MB = 2 ** 20;

interface Row {
  question: string;
  answer: number;
}

/** Files with the most items and nearly the most bytes that an import may have. */
export const LARGE_FILES = {
  csv: () => strToU8(csv(rows(405))),
  "csv, Windows-1252": () => Buffer.from(csv(rows(407)).replaceAll("€", "\x80"), "latin1"),
  "csv, UTF-16": () => Buffer.from(`\uFEFF${csv(rows(198))}`, "utf16le"),
  jsonl: () => strToU8(rows(385).reduce((text, row) => `${text}${JSON.stringify(row)}\n`, "")),
  json: () => strToU8(JSON.stringify({ name: "large", items: rows(385) })),
  xlsx: () => workbook(rows(590)),
} satisfies Record<string, () => Uint8Array>;

/** Each has a euro sign, since one character outside Latin-1 doubles what a string takes in memory. */
function rows(length: number): Row[] {
  const random = new Random(1);
  return Array.from({ length: MAX_ITEMS }, (_, index) => {
    const story = Array.from({ length: length / 50 }, () => random.shuffled(WORDS).join(" ")).join(" ");
    return { question: `What is €${index} + 1? ${story}`.slice(0, length), answer: index + 1 };
  });
}

function csv(all: Row[]): string {
  return `question,answer\n${all.map(({ question, answer }) => `"${question}",${answer}\n`).join("")}`;
}

/** At each of a workbook's limits at once: 30 MB of texts, 100 MB unzipped, and a picture that fills the file. */
function workbook(all: Row[]): Uint8Array {
  const texts = ["question", "answer", ...all.map(({ question }) => question)];
  const text = (index: number): string => `<c t="s"><v>${index}</v></c>`;
  const row = ({ answer }: Row, index: number): string => {
    const styledBlanks = Array.from({ length: 56 }, (_, column) => `<c r="${reference(column)}${index + 2}" s="0"/>`);
    return `<row r="${index + 2}">${text(index + 2)}<c><v>${answer}</v></c>${styledBlanks.join("")}</row>`;
  };
  const xml = {
    "xl/workbook.xml": '<workbook><sheet name="Items" r:id="r1"/></workbook>',
    "xl/_rels/workbook.xml.rels": '<Relationships><Relationship Id="r1" Target="sheet.xml"/></Relationships>',
    "xl/sheet.xml": `<worksheet><row>${text(0)}${text(1)}</row>${all.map(row).join("")}</worksheet>`,
    "xl/sharedStrings.xml": `<sst>${texts.map((each) => `<si><t>${each}</t></si>`).join("")}</sst>`,
  };
  const parts = Object.fromEntries(Object.entries(xml).map(([path, each]) => [path, strToU8(each)]));
  const picture = new Uint8Array(MAX_FILE_BYTES - zipSync(parts, { level: 1 }).length - MB / 10);
  return zipSync({ "xl/media/image.bmp": [picture, { level: 0 }], ...parts }, { level: 1 });
}

function reference(column: number): string {
  return String.fromCharCode(65 + Math.floor(column / 26), 65 + (column % 26));
}
