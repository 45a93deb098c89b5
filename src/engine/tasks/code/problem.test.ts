import * as fc from "fast-check";
import { expect, it } from "vitest";
import { sandbox } from "../../../../cli/sandbox.ts";
import { grade } from "./answers.ts";
import { codeProblem } from "./problem.ts";
import { BUILT_INS } from "./tests.ts";

const read = (tests: unknown) => codeProblem.safeParse({ text: "Write f.", tests });

it("refuses text alone, and says what to send", () => {
  expect(codeProblem.safeParse("Write f.").error?.issues[0]?.message).toContain("needs tests");
});

it.each([
  [undefined, "needs tests"],
  [[1], "needs tests"],
  ["", "no assertion"],
  [[], "no assertion"],
  ["f(1); // assert(f(1))", "no assertion"],
  ["f('assert(1)')", "no assertion"],
  ["assert(f(1) ===", "does not compile"],
  ["assert(f(1)); return;", "does not compile"],
  [["assert(f(1))", "if (false)", "assert(f(2))"], "Test 2 does not compile"],
  [["assert(f(1))", "f(2) === 4"], "Test 2 holds a comparison"],
  ["assert(() => f(1) === 2)", "always true"],
  ["for (const n of [1]) assert.ok([f(n) === 2])", "always true"],
  ["assert(f(1), 2)", "nothing is compared"],
  ["assert.ok(f(1), [2])", "nothing is compared"],
  ["assert(1 + 1 === 2)", "no function of the answer"],
  ["function f() { return 1 }\nassert(f())", "no function of the answer"],
  ["const assert = require('assert'); assert(f(1))", "use require"],
  ["const assert = () => {}; assert(f(1))", "their own assert"],
  ["assert(f(0)); it('works', () => assert(f(1)))", "use it"],
  ["assert(f(0)); test('works', () => assert(f(1)))", "use test"],
  ["assert(f(0)); setInterval(() => assert(f(1)))", "use setInterval"],
  [`assert(f${".b".repeat(20_000)})`, "nested more than 1000 deep"],
  ["assert(f(0)); setTimeout(() => assert(f(1)))", "use setTimeout"],
  [`assert(${"(".repeat(20_000)}f${")".repeat(20_000)})`, "does not compile"],
])("refuses the tests of case %#", (tests, words) => {
  expect(read(tests).error?.issues).toMatchObject([{ path: ["tests"], message: expect.stringContaining(words) }]);
});

it.each([
  ["console.assert(f(1).size === Math.max(1, g))", ["f", "g"]],
  ["for (const [n, { a = 1 }] of [[1, { a: 2 }]]) assert.equal(test(n), a)", ["test"]],
  ["try { new Stack().pop() } catch (error) { assert(error) }", ["Stack"]],
  [["const r = f(1); assert(r)", "const r = f(2); assert(r)"], ["f"]],
  [["const n = 1", "[n].forEach((each) => assert(f(each)))"], ["f"]],
])("finds what %j wants of the answer", (tests, wanted) => {
  const { data } = read(tests);
  expect(data?.wanted.sort()).toEqual(wanted);
  expect(sandbox.compile(data?.script ?? "(").status).toBe("ok");
});

it("knows every global of the sandbox", () => {
  const { output } = sandbox.test("", "console.log(Object.getOwnPropertyNames(globalThis).join())");
  expect(output.split(",").sort()).toEqual(BUILT_INS.toSorted());
});

it("reads or refuses any tests", async () => {
  const pieces = fc.constantFrom(
    "assert",
    "(",
    ")",
    "f",
    ";",
    "\n",
    "=>",
    "{",
    "}",
    "`",
    "/",
    "1n",
    "class ",
    "#a",
    ",",
  );
  const tests = fc.array(pieces).map((each) => each.join(""));
  await fc.assert(
    fc.property(fc.array(tests), (list) => {
      const { data } = read(["assert(g())", ...list]);
      expect(data?.wanted ?? ["g"]).toContain("g");
    }),
    { seed: 1, numRuns: 500 },
  );
});

it.each([
  ['const f = (n) => {\n  // Twice.\n  return n * 2n + "a";\n};', "valid"],
  ["const f = (n) => { return n * 3n + 'a' }", "unknown"],
  ["const f = (n) => { return\nn * 2n + 'a' }", "unknown"],
  ["I do not know.", "invalid"],
])("grades %j as %s", (answer, verdict) => {
  expect(grade(answer, "const f = n => { return n * 2n + 'a' }").verdict).toBe(verdict);
});

it("grades code that is nested too deeply to walk", () => {
  expect(grade(`a${".b".repeat(20_000)}`, "a").verdict).toBe("invalid");
});
