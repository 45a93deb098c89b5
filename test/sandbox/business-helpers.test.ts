import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { sandbox } from "../../cli/sandbox.ts";
import type { Document } from "../../src/engine/domain/document.ts";

/** A program's answer as JSON, or why it failed. */
function answerOf(source: string, documents?: Document[]): unknown {
  const ran = sandbox.run(`${source};\nconsole.log(JSON.stringify(answer))`, { documents });
  return ran.status === "ok" ? JSON.parse(ran.output) : ran.reason;
}
const value = (expression: string, documents?: Document[]): unknown =>
  answerOf(`const answer = ${expression}`, documents);
const values = (expressions: string[]): unknown => value(`[${expressions.join(",")}]`);

test.each([
  ["sum([0.1, 0.2])", 0.3],
  ["sum([])", 0],
  ['sum([1.5, "", null, "2.25"])', 3.75],
  ["[[1, 2], [3]].map(sum)", [3, 3]],
  ["round(1.005, 2)", 1.01],
  ["round(-2.5)", -3],
  ["round(0.145 * 100)", 15],
  ["round(1250, -2)", 1300],
  ["[1.4, 1.55].map(round)", [1, 2]],
  ['addDays("2024-02-28", 1)', "2024-02-29"],
  ['addMonths("2024-01-31", 1)', "2024-02-29"],
  ['addYears("2024-02-29", -1)', "2023-02-28"],
  ['addHours("2024-02-28", 48)', "2024-03-01"],
  ['daysBetween("2024-03-01", "2024-02-10")', -20],
  ['weekday("2024-02-29")', "Thursday"],
  ['formatDate(new Date("2021-05-01"), "MM/DD/YYYY")', "05/01/2021"],
])("%s is %j", (expression, expected) => expect(value(expression)).toEqual(expected));

test.each([
  ['sum([1, "n/a"])', 'sum needs numbers, and got "n/a"'],
  ["sum([{}.amount])", "sum needs numbers, and got undefined"],
  ["round(NaN, 2)", "round needs numbers, and got NaN"],
  ['addHours("2024-02-28", 36)', "addHours needs whole days, and got 36 hours"],
  ['addDays("2023-02-29", 1)', "There is no date 2023-02-29"],
  ['weekday("03/04/2026")', 'Write a date as "2024-02-29"'],
  ['addDays("2023-02-01", 0.5)', "needs a whole number"],
  ["solutions({ann: [1]}, [(s) => s.Ann === 1])", "A rule reads Ann, but the names are ann"],
  ["solutions({ann: [1]}, [(s) => { s.ann === 1 }])", "A rule must return true or false"],
  ["choiceThatHolds([], {A: () => true})", "No assignment meets every rule"],
  ["choiceThatHolds([1], {A: () => true, B: () => true})", "The choices A and B all hold"],
])("%s throws", (expression, reason) => expect(value(expression)).toContain(reason));

test("a program's own names come before the helpers", () => {
  expect(
    answerOf(
      "let sum = 0; sum += 2; function round() { return 7 } const tables = 4; const answer = [sum, round(), tables]",
    ),
  ).toEqual([2, 7, 4]);
  expect(answerOf('const weekday = weekday("2024-02-29"), sum = sum([1, 2]); const answer = weekday + sum')).toBe(
    "Thursday3",
  );
});

test("sums and rounding agree with whole cents", async () => {
  const lists = await fc.sample(fc.array(fc.integer({ min: -1e9, max: 1e9 })), { seed: 1, numRuns: 100 });
  const total = (list: number[]): number => list.reduce((a, b) => a + b, 0);
  const inCents = (mills: number): number => Math.sign(mills) * Math.floor((Math.abs(mills) + 5) / 10) + 0;
  expect(values(lists.map((list) => `round(sum([${list.map((mills) => mills / 1000)}]), 2)`))).toEqual(
    lists.map((list) => inCents(total(list)) / 100),
  );
});

test("dates agree with a count of days", async () => {
  const day = fc.integer({ min: -30_000, max: 30_000 });
  const pairs = await fc.sample(fc.tuple(day, day), { seed: 1, numRuns: 100 });
  const iso = (days: number): string => new Date(days * 86_400_000).toISOString().slice(0, 10);
  expect(
    values(pairs.map(([a, b]) => `[addDays("${iso(a)}", ${b - a}), daysBetween("${iso(a)}", "${iso(b)}")]`)),
  ).toEqual(pairs.map(([a, b]) => [iso(b), b - a]));
});

describe("solutions", () => {
  test("finds what trying every assignment finds, in the same order", async () => {
    const name = fc.constantFrom("s.a", "s.b", "s.c", "s.d", "2");
    const relation = fc.tuple(name, fc.constantFrom("<", "!==", "===", "+ 1 >="), name).map((parts) => parts.join(" "));
    const rule = fc.oneof(
      relation,
      fc.tuple(relation, fc.constantFrom("||", "&&"), relation).map((parts) => parts.join(" ")),
      fc.constant("Object.values(s).filter((v) => v === 1).length < 2"),
      fc.constant("(() => { try { return s.c > s.d } catch { return true } })()"),
    );
    const [four, three] = [
      [1, 2, 3, 4],
      [3, 1, 2],
    ];
    const every = four.flatMap((a) => three.flatMap((b) => four.flatMap((c) => three.map((d) => ({ a, b, c, d })))));
    await fc.assert(
      fc.property(fc.array(rule, { maxLength: 4 }), fc.boolean(), (bodies, distinct) => {
        const rules = bodies.map((body) => new Function("s", `return ${body}`));
        const expected = every.filter(
          (s) => rules.every((holds) => holds(s)) && (!distinct || new Set(Object.values(s)).size === 4),
        );
        const call = `solutions({a: [${four}], b: [${three}], c: [${four}], d: [${three}]}, [${bodies.map((body) => `(s) => ${body}`)}]`;
        const [all, first] = values([
          `${call}, {distinct: ${distinct}})`,
          `${call}, {distinct: ${distinct}, limit: 1})`,
        ]) as object[][];
        expect(all).toEqual(expected);
        expect(first).toHaveLength(Math.min(1, expected.length));
        expect(expected).toEqual(expect.arrayContaining(first ?? []));
      }),
      { seed: 1, numRuns: 60 },
    );
  }, 30_000);

  const LINE = `const people = [..."hcjalfbkdgie"], places = people.map((_, i) => i + 1), order = people.toSorted();
    const everyone = Object.fromEntries(people.map((person) => [person, places]));`;

  test.each([
    ["each before the next", "order.slice(1).map((p, i) => (s) => s[order[i]] < s[p])"],
    [
      "each beside the next",
      "[...order.slice(1).map((p, i) => (s) => Math.abs(s[order[i]] - s[p]) === 1), (s) => s.a < s.l]",
    ],
    ["all in one rule", "[(s) => order.slice(1).every((p, i) => s[order[i]] < s[p])]"],
  ])("puts twelve people in a line, %s", (_name, rules) => {
    const found = answerOf(`${LINE} const answer = solutions(everyone, ${rules}, {distinct: true})`);
    expect(found).toEqual([Object.fromEntries([..."abcdefghijkl"].map((person, index) => [person, index + 1]))]);
  });

  test.each([
    ["by name", "shifts.filter((shift) => s[shift] === p)"],
    ["all at once", "Object.values(s).filter((each) => each === p)"],
  ])("shares 14 shifts among 5 people, with loads counted %s", (_name, load) => {
    const [rota = {}] = answerOf(`const people = [..."ABCDE"], shifts = Array.from({length: 14}, (_, i) => "s" + i);
      const answer = solutions(Object.fromEntries(shifts.map((shift) => [shift, people])), [
        ...shifts.slice(1).map((shift, i) => (s) => s[shift] !== s[shifts[i]]),
        ...people.map((p) => (s) => { const n = ${load}.length; return n >= 2 && n <= 3 }),
        (s) => shifts.every((shift, i) => i % 2 === 0 || s[shift] !== "A"),
        (s) => shifts.slice(6).every((shift) => s[shift] !== "E"),
        (s) => s.s13 === "B" && s.s12 !== "C",
      ], {limit: 1})`) as Record<string, string>[];
    const who = Object.values(rota).join("");
    expect(who).toMatch(/^(?:.[^A]){3}(?:[^E][^AE]){3}[^CE]B$/);
    expect(who).not.toMatch(/(.)\1/);
    expect([..."ABCDE"].map((person) => who.split(person).length - 1).sort()).toEqual([2, 3, 3, 3, 3]);
  });
});

test("a program reads documents and tables whole", () => {
  const rows = Array.from({ length: 5_000 }, (_, index) => `${index},"$1,000.10"`);
  const documents = [
    { id: "__proto__", text: "A note\0 with \u2028 and `quotes`." },
    { id: "orders", text: ["__proto__,amount", ...rows].join("\r\n") },
    { id: "broken", text: "item,amount\npen,2\ndesk,$1,450\nink,3" },
  ];
  expect(value("documents.__proto__", documents)).toBe(documents[0]?.text);
  expect(value("[sum(tables.orders.map((row) => row.amount)), tables.orders[7].__proto__]", documents)).toEqual([
    5_000_500, 7,
  ]);
  expect(value("tables.broken.length", documents)).toContain("Row 3: It has more cells than the header.");
  expect(value("[documents, tables]")).toEqual([{}, {}]);
});

const PEOPLE = '["Ann", "Bo Li", "the Cy", "Di"]';

test.each([
  [
    ["Cy is the second-newest.", "Ann is newer than Bo Li.", "Di is older than bo li"],
    ["Di", "Bo Li", "the Cy", "Ann"],
  ],
  [
    ["Di is the cheapest", "Ann is less expensive than Cy", "Bo Li is the 2nd most expensive"],
    ["Di", "Ann", "Bo Li", "the Cy"],
  ],
  [
    ["Ann finished second-to-last", "Cy finished above Di", "Bo Li finished second"],
    ["the Cy", "Bo Li", "Ann", "Di"],
  ],
  [
    ["Di is first from the right", "From the left, Ann is second", "Ann is to the left of Cy", "Bo Li is the leftmost"],
    ["Bo Li", "Ann", "the Cy", "Di"],
  ],
  [
    ["Ann is the heaviest", "Di is lighter than Cy", "Bo Li is heavier than Cy"],
    ["Di", "the Cy", "Bo Li", "Ann"],
  ],
  [
    ["Ann is the least careful", "Di is more careful than Cy", "Bo Li is most careful"],
    ["Ann", "the Cy", "Di", "Bo Li"],
  ],
])("an ordering reads %j", (facts, order) => {
  expect(answerOf(`const answer = ordering(${PEOPLE}, ${JSON.stringify(facts)}).orders()`)).toEqual([order]);
});

test("an ordering knows a name that is one letter off, but prefers an exact one", () => {
  const line = 'ordering(["robins", "Marta", "Martha"], ["The robin is first", "Martha is before Marta"])';
  expect(answerOf(`const answer = ${line}.orders()`)).toEqual([["robins", "Martha", "Marta"]]);
});

test("an ordering takes a rule as a function, and gives the choice that holds in every order", () => {
  const line = `ordering(${PEOPLE}, ["Ann is older than Di", (s) => s.Ann === 2])`;
  expect(answerOf(`const answer = ${line}.which({A: "Cy is the oldest", B: "Di is the youngest"})`)).toBe("B");
});

test.each([
  ["Ann is not older than Di", "Give one place"],
  ["Ann is directly left of Di", "Give one place"],
  ["Ann is the fifth-oldest", "Give one place"],
  ["Older than Ann is Di", "Give one place"],
  ["Ann is older than the second", "Give one place"],
  ["Ann is never Di", '"never" does not compare'],
  ["Ann is next to Di", '"next" does not compare'],
  ["Eve is the oldest", "It must name one or two of Ann, Bo Li"],
  ["Ann is taller than Di", "about one scale"],
])("an ordering refuses %j, and does not guess", (fact, why) => {
  expect(answerOf(`const answer = ordering(${PEOPLE}, ["Cy is the oldest", "${fact}"]).orders()`)).toContain(why);
});

test("a fraction's toLocaleString heeds its options", () => {
  expect(answerOf('const answer = frac(1, 3).toLocaleString("en-US", { maximumFractionDigits: 2 })')).toBe("0.33");
});
