import * as fc from "fast-check";
import { expect, test } from "vitest";
import { awkwardText } from "../../../test/support/awkward-text.ts";
import { numberIn } from "./cells.ts";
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
  ["CSV with decimal commas", "item;cost\npen;1.452,40 €\nink;-56,7"],
  ["CSV that names its delimiter", "sep=;\nitem;cost\npen;1452.4\nink;-56.7"],
  ["TSV", "item\tcost\npen\t1,452.40\nink\t$(56.70)"],
  ["JSON", '[{"item": "pen", "cost": "$1,452.40"}, {"cost": -56.7, "item": "ink"}]'],
  ["JSON Lines", '{"item": "pen", "cost": 1452.4}\r\n{"item": "ink", "cost": -56.7}\n'],
  [
    "JSON that holds the list",
    '{"page": 1, "data": [{"item": "pen", "cost": 1452.4}, {"item": "ink", "cost": -56.7}]}',
  ],
  [
    "Markdown among prose",
    "Costs, in dollars:\n\n| item | cost |\n|:--|--:|\n| pen | **1,452.4** |\n| ink | (56.7) |\n\nThat is all.",
  ],
  ["rows parted by bars", "item | cost\r\npen | $  1,452.4\r\nink | -56.7\r\n"],
])("reads %s", (_name, text) => expect(read(text)).toEqual([ITEMS]));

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
  "Use a | b for either.",
  '{"name": "Ann", "tags": ["a"]}',
])("finds no table in %j", (text) => expect(read(text)).toEqual([]));

test("reads amounts as numbers, and leaves codes as text", () => {
  const amounts = { "12%": 12, "(5)%": -5, "($3)": -3, "-$3": -3, ".5": 0.5, "1 200": 1200, "0": 0 };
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
