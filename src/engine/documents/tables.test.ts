import * as fc from "fast-check";
import { expect, test } from "vitest";
import { awkwardText } from "../../../test/support/awkward-text.ts";
import { numberIn } from "./cells.ts";
import { tableCutShort } from "./long-tables.ts";
import { outlineOf } from "./outline.ts";
import { tablesOf } from "./tables.ts";

const read = (text: string) => tablesOf([{ id: "d", text }]).map(({ id, columns, rows }) => ({ id, columns, rows }));
const ITEMS = {
  id: "d",
  columns: ["item", "cost"],
  rows: [
    ["pen", 1452.4],
    ["ink", -56.7],
  ],
};

test.each([
  ["CSV", 'item,cost\npen,"$1,452.40"\nink,(56.7)\n'],
  ["CSV from a spreadsheet", "\uFEFFCosts in 2026,\r\n,\r\nitem,cost\r\npen,1452.4\r\n\r\nink,-56.7\r\n"],
  ["CSV with spaces", "item, cost\npen, 1452.40\nink, −56.7"],
  ["CSV with spaces before its quotes", 'item, cost\npen, "1,452.40"\nink, "-56.7"'],
  ["CSV whose rows end in a delimiter", "item,cost\npen,1452.4,\nink,-56.7,"],
  ["CSV with an exponent and a country's dollar", "Account 7,\n,\nitem,cost\npen,1.4524E+03\nink,-US$56.70"],
  ["what psql prints", " item | cost\n------+------\n pen  | 1452.4\n ink  | -56.7\n(2 rows)"],
  ["what mysql prints", "+---+---+\n| item | cost |\n+---+---+\n| pen | 1452.4 |\n| ink | -56.7 |\n+---+---+"],
  ["CSV with decimal commas", "item;cost\npen;1.452,40 €\nink;-56,7"],
  ["CSV that names its delimiter", "sep=;\nitem;cost\npen;1452.4\nink;-56.7"],
  ["TSV", "item\tcost\npen\t1,452.40\nink\t$(56.70)"],
  ["JSON", '[{"item": "pen", "cost": "$1,452.40"}, {"cost": -56.7, "item": "ink"}]'],
  ["JSON Lines", '{"item": "pen", "cost": 1452.4}\r\n{"item": "ink", "cost": -56.7}\n'],
  [
    "JSON that holds the list",
    '{"errors": [], "data": [{"item": "pen", "cost": 1452.4}, {"item": "ink", "cost": -56.7}]}',
  ],
  [
    "Markdown among prose",
    "Costs, in dollars:\n\n| item | cost |\n|:--|--:|\n| pen | **1,452.4** |\n| ink | (56.7) |\n\nThat is all.",
  ],
  ["rows parted by bars", "item | cost\r\npen | $  1,452.4\r\nink | -56.7\r\n"],
])("reads %s", (_name, text) => expect(read(text)).toEqual([ITEMS]));

test.each([
  ["Account:,12,\nPeriod:,May,\n,,\na,b,c\nx,y,1\nx,y,2\nx,y,3", ["a", "b", "c"], ["x", "y", 1]],
  ['"Sales report, March 2026"\nitem,amount\na,10\nb,20', ["item", "amount"], ["a", 10]],
  ["name, team, score\nAnn,red,\nBo,blue,4\nCy,red,5", ["name", "team", "score"], ["Ann", "red", ""]],
  ["a,b,\nx,1,p\ny,2,q", ["a", "b", "column 3"], ["x", 1, "p"]],
  ["a,b,note\nx,1\ny,2\nz,3,late", ["a", "b", "note"], ["x", 1, ""]],
  ["Name:,Amount:\nx,1\ny,2", ["Name:", "Amount:"], ["x", 1]],
  ["kg\n1,5\n2,25", ["kg"], [1.5]],
  ["a;kg\nx;1,250\ny;2,500", ["a", "kg"], ["x", 1.25]],
  ["Filiale;Umsatz\nNord;1.250 €\nSüd;980 €\nWest;12.400 €", ["Filiale", "Umsatz"], ["Nord", 1250]],
  ["wine;density\nx;1.001\ny;0.997", ["wine", "density"], ["x", 1.001]],
  ["price;version\n1,5;1.2\n2,25;3.4", ["price", "version"], [1.5, 1.2]],
])("finds the header and the first row of %j", (text, columns, first) => {
  expect(read(text).map((table) => [table.columns, table.rows[0]])).toEqual([[columns, first]]);
});

test("a quote that is never closed is a fault, though it swallows most rows", () => {
  const [table] = tablesOf([{ id: "d", text: 'a,b\nx,1\n"y,2\nz,3\nw,4' }]);
  expect(table?.fault).toContain("Row 3: A quoted value is not closed.");
});

test("an outline shows a row of totals, however far down it is", () => {
  const [table] = tablesOf([{ id: "d", text: `a,b\n${"x,1\n".repeat(50)}Grand Total,50` }]);
  expect(table && outlineOf({ parts: [table], passages: [] }).text).toMatch(
    /totals of others:\n{"a":"Grand Total","b":50}$/,
  );
});

test.each([
  ["sales.csv", "Are refunds paid on sales?", "sales.csv"],
  ["fund", "When are refunds paid?", undefined],
])("whether the table %s is named in %j", (id, question, found) => {
  const documents = [
    { id: "policy", text: "Refunds are paid when we can." },
    { id, text: `a,b\n${"x,1\n".repeat(500)}` },
  ];
  expect(tableCutShort({ documents, tokens: 250 }, question, 250)?.parts[0].id).toBe(found);
});

test("gives each column and each table a name of its own", () => {
  expect(read(" | a | a | a 2\nx | 1 | 2 | 3\n\nNext:\nb | c\n1 \\| 2 | -")).toEqual([
    { id: "d", columns: ["column 1", "a", "a 3", "a 2"], rows: [["x", 1, 2, 3]] },
    { id: "d#2", columns: ["b", "c"], rows: [["1 | 2", "-"]] },
  ]);
  expect(read("amount\n1.5\n2")).toEqual([{ id: "d", columns: ["amount"], rows: [[1.5], [2]] }]);
});

test.each([
  "Refunds take 5 days, or 10 by post.\nFees are kept, unless we erred.",
  "Dear Ann,\nThanks for writing.\nYours, Bo",
  "If you cancel, we refund $10.\nIf you stay, we refund $0.\nIf not, so be it.",
  "1.\tRefunds take five days.\n2.\tFees are kept.\n3.\tSo are gifts.",
  "Our terms, in short\nYou pay, we deliver, and all is well\nWe refund\nYou sign, we file",
  "Use a | b for either.",
  '{"name": "Ann", "tags": ["a"]}',
])("finds no table in %j", (text) => expect(read(text)).toEqual([]));

test("reads amounts as numbers, and leaves codes as text", () => {
  const amounts = {
    "12%": 12,
    "(5)%": -5,
    "($3)": -3,
    "-$3": -3,
    ".5": 0.5,
    "1 200": 1200,
    "₹1,23,456": 123456,
    "0": 0,
  };
  for (const [cell, number] of Object.entries(amounts)) expect(numberIn(cell, "."), cell).toBe(number);
  for (const cell of ["007", "12E45", "2026-01-02", "1.2.3", "(3", "1,23", "12345678901234567", "—", ""]) {
    expect(numberIn(cell, "."), cell).toBeUndefined();
  }
});

test("keeps every row of a quoted CSV file, whatever its cells hold", async () => {
  const cell = fc.string({ unit: fc.constantFrom(...'ab ,;"\n\t') }).map((text) => `x${text}x`);
  await fc.assert(
    fc.property(
      fc.array(fc.tuple(cell, fc.integer(), cell), { minLength: 1 }),
      fc.constantFrom(",", ";", "\t"),
      (rows, mark) => {
        const quoted = rows.map((row) => row.map((each) => `"${String(each).replaceAll('"', '""')}"`).join(mark));
        expect(read([["a", "b", "c"].join(mark), ...quoted].join("\n"))).toEqual([
          { id: "d", columns: ["a", "b", "c"], rows },
        ]);
      },
    ),
    { seed: 1, numRuns: 200 },
  );
});

test("gives every row a cell for each column, in any text", async () => {
  await fc.assert(
    fc.property(fc.array(fc.oneof(awkwardText, fc.constantFrom("|", ",", "\n", "\n\n", "---", "[{}]"))), (parts) => {
      for (const { columns, rows } of read(parts.join(""))) {
        for (const row of rows) expect(row).toHaveLength(new Set(columns).size);
      }
    }),
    { seed: 1, numRuns: 300 },
  );
});
