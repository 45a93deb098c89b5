import nodeAssert from "node:assert";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { sandbox } from "../../cli/sandbox.ts";
import { codeChecker } from "../../src/engine/checkers/sandbox/index.ts";

const verdictOn = (source: string): string => codeChecker(sandbox).check({ source }).verdict;
const inNode = (expression: string): unknown => new Function("assert", `return ${expression}`)(nodeAssert);

/** Works each expression out in Node and in one sandbox. */
function expectAsInNode(expressions: string[]): void {
  const list = `[${expressions.join(",\n")}]`;
  const { output, ...ending } = sandbox.run(`console.log(JSON.stringify(${list}))`);
  const paired = (values: unknown) => (values as unknown[]).map((value, index) => [expressions[index], value]);
  expect(output, JSON.stringify(ending)).not.toBe("");
  expect(paired(JSON.parse(output))).toEqual(paired(inNode(list)));
}
const passes = (statement: string): string => `(() => { try { ${statement}; return 1 } catch { return 0 } })()`;

test.each([
  [
    "assert.deepStrictEqual(new DataView(new Uint8Array([1, 2]).buffer), new DataView(new Uint8Array([3, 4]).buffer))",
    "invalid",
  ],
  ["const k = Symbol('k'); assert.deepStrictEqual({[k]: 1}, {[k]: 2})", "invalid"],
  ["assert.deepStrictEqual(new Error('x', {cause: 1}), new Error('x', {cause: 2}))", "invalid"],
  ["assert((1234.5).toLocaleString('en-US', {minimumFractionDigits: 2}) === '1,234.50')", "valid"],
  ["const a = {}; a.a = a; const b = {}; b.a = b; assert.deepStrictEqual(a, b)", "valid"],
  ["const a = {}; a.a = a; const b = {a: {}}; b.a.a = b; assert.deepStrictEqual(a, b)", "unknown"],
  ["assert.deepEqual(new Set([0, '0']), new Set([false, '']))", "unknown"],
  ["try { (1234.5).toLocaleString('de-DE') } catch {}", "unknown"],
  ["(0.5).toLocaleString('en-US', {style: 'percent'})", "unknown"],
  ["new Date(0).toLocaleDateString('en-GB')", "unknown"],
  ["new Intl.DateTimeFormat('en-US')", "unknown"],
  ["'é'.localeCompare('f')", "unknown"],
  ["'a2'.localeCompare('a10', 'en', {numeric: true})", "unknown"],
  ["'I'.toLocaleLowerCase('tr')", "unknown"],
])("%s is %s", (source, verdict) => {
  expect(verdictOn(source)).toBe(verdict);
});

/** Values within a family differ in one detail. */
const FAMILIES = [
  ["0", "-0", "'0'", "NaN", "null", "undefined", "0n"],
  ["[]", "[,]", "[undefined]", "{}", "Object.create(null)", "(function () { return arguments })()"],
  ["[0]", "[-0]", "[NaN]", "[1]"].map((items) => `new Float64Array(${items})`),
  ["[1]", "[2]", "[1, 1]"].flatMap((items) => [`new Uint8Array(${items})`, `new Uint8Array(${items}).buffer`]),
  ["0, 1", "1, 1", "2, 1", "0, 2"].map((place) => `new DataView(new Uint8Array([1, 1, 2]).buffer, ${place})`),
  ["0", "1"].map((byte) => `new Uint8Array(new SharedArrayBuffer(1)).fill(${byte}).buffer`),
  ["new WeakMap()", "new WeakSet()", "Promise.resolve(1)", "new WeakRef(Math)", "[].values()"],
  ["/a/g", "/a/", "Object.assign(/a/g, {lastIndex: 1})"],
  ["new Date(0)", "new Date(1)", "new Date(NaN)"],
  ["0", "-0", "NaN", "'0'", "''", "false", "0n", "Symbol.for('a')", "Symbol.for('b')"].map((each) => `Object(${each})`),
  ["new Error('x')", "new TypeError('x')", "new Error('y')", "new Error('x', {cause: undefined})"],
];
const WRAPPERS = [
  "@",
  "[@]",
  "{a: @}",
  "{[Symbol.for('k')]: @}",
  "new Set([@])",
  "new Map([[@, 1]])",
  "new Map([[1, @]])",
  "new Error('x', {cause: @})",
  "new AggregateError([@])",
  "Object.assign([], {a: @})",
  "Object.defineProperty({}, 'a', {value: @})",
];

test("deep comparisons agree with Node's", async () => {
  const pair = fc
    .constantFrom(...FAMILIES)
    .chain((family) => fc.tuple(fc.constantFrom(...family), fc.constantFrom(...family)));
  const name = fc.constantFrom("deepEqual", "deepStrictEqual", "notDeepStrictEqual");
  const cases = await fc.sample(fc.tuple(name, pair, fc.array(fc.constantFrom(...WRAPPERS), { maxLength: 2 })), {
    seed: 1,
    numRuns: 2000,
  });
  const expressions = cases.map(([name, pair, wrappers]) => {
    const sides = pair.map((value) => wrappers.reduce((inner, wrapper) => wrapper.replace("@", inner), value));
    return passes(`assert.${name}(${sides.join(", ")})`);
  });
  for (let start = 0; start < expressions.length; start += 250) expectAsInNode(expressions.slice(start, start + 250));
});

test("the other assertions agree with Node's", () => {
  const thrown = ["new TypeError('bad')", "'bad'", "Object.assign(new Error('bad'), {code: 12})"];
  const wanted = [
    "TypeError",
    "/bad/",
    "{}",
    "{code: /1/}",
    "{code: 12}",
    "{other: undefined}",
    "'bad'",
    "'why'",
    "5",
    "() => 1",
  ];
  expectAsInNode([
    ...thrown.flatMap((error) => wanted.map((each) => passes(`assert.throws(() => { throw ${error} }, ${each})`))),
    ...[
      "equal(undefined)",
      "notEqual(1)",
      "strict.equal(1, '1')",
      "strict(1)",
      "doesNotMatch('a', /b/)",
      "ifError(0)",
      "ifError(null)",
    ].map((call) => passes(`assert.${call}`)),
  ]);
});

test("numbers are formatted as in Node", async () => {
  const decimal = fc
    .tuple(fc.integer(), fc.integer({ min: -9, max: 14 }))
    .map(([digits, power]) => `${digits}e${power}`);
  const value = fc.oneof(decimal, fc.constantFrom("-0", "NaN", "-Infinity", "1.005", "999.9995", "10n ** 22n"));
  const options = fc.record(
    {
      minimumFractionDigits: fc.integer({ min: 0, max: 2 }),
      maximumFractionDigits: fc.integer({ min: 2, max: 6 }),
      useGrouping: fc.boolean(),
    },
    { requiredKeys: [] },
  );
  const style = fc.constantFrom({}, { style: "currency", currency: "USD" });
  const all = fc.oneof(options, fc.record({ maximumFractionDigits: fc.nat(1) }));
  const form = fc.constantFrom(
    "(@).toLocaleString(#)",
    "[@, null].toLocaleString(#)",
    "new Intl.NumberFormat(#).format(@)",
  );
  const cases = await fc.sample(fc.tuple(form, value, all, style), { seed: 1, numRuns: 250 });
  expectAsInNode(
    cases.map(([form, value, options, style]) =>
      form.replace("@", value).replace("#", `"en-US", ${JSON.stringify({ ...options, ...style })}`),
    ),
  );
});

test("dates in digits are formatted as in Node", async () => {
  const style = fc.constantFrom("numeric", "2-digit");
  const cases = await fc.sample(fc.tuple(fc.integer({ min: -1e12, max: 4e12 }), style, style), {
    seed: 1,
    numRuns: 100,
  });
  expectAsInNode(
    cases.map(([time, month, day]) => {
      const options = JSON.stringify({ month, day, year: "numeric", timeZone: "UTC" });
      return `new Date(${time}).toLocaleDateString("en-US", ${options})`;
    }),
  );
});

test("ASCII is ordered as in Node", async () => {
  const all = "Array.from({length: 95}, (_, code) => String.fromCharCode(32 + code)).concat([...'\\t\\n\\v\\f\\r'])";
  const text = fc.string({ unit: fc.constantFrom(..."aAbB -1"), maxLength: 3 }).map((each) => JSON.stringify(each));
  expectAsInNode([
    `${all}.sort((a, b) => a.localeCompare(b, "en")).join("")`,
    ...(await fc.sample(fc.tuple(text, text), { seed: 1, numRuns: 1000 })).map(
      ([a, b]) => `${a}.localeCompare(${b}, "en")`,
    ),
  ]);
});
