import * as fc from "fast-check";
import { expect, it } from "vitest";
import { sandbox } from "../../../../cli/sandbox.ts";
import { runInProcess, scriptedModel } from "../../../../test/support/engine.ts";
import { fenced } from "../../prompting/replies/code-blocks.ts";

async function solve(text: string, tests: string[], source: string) {
  const model = scriptedModel([`Answer: ${fenced(source)}`]);
  return (await runInProcess({ task: "code", strategy: "direct", problem: { text, tests }, model })).result;
}

const IS_FUNCTION = "assert.equal(typeof add, 'function')";
const ADD = "function add(a, b) { if (a < 0) throw new RangeError('negative'); return a + b; }";
const STOPS = "function add(a, b) { if (a) throw new Error('stop'); return 0; }";
const NEVER_EVEN = "async function isEven(n) { return false; }";

it.each([
  [
    [IS_FUNCTION, "function testAdd() { assert.equal(add(1, 2), 3); }"],
    "function add(a, b) { return 0; }",
    "never ran",
  ],
  [
    ["assert.equal(add(0, 0), 0)", "try { assert.equal(add(1, 2), 3) } catch (error) { console.log(error) }"],
    STOPS,
    "never ran",
  ],
  [["assert(isEven(2))", "assert.ok(isEven(10))"], NEVER_EVEN, "does not await"],
  [
    ["assert([1, 2, 3].every(async (n) => (await double(n)) === 2 * n))"],
    "async function double(n) { return 0; }",
    "does not await",
  ],
])("%j refutes %s", async (tests, source, reason) => {
  expect(await solve("Write it.", tests, source)).toMatchObject({
    answer: null,
    verification: "none",
    gaps: [expect.stringContaining(reason)],
  });
});

it.each([
  ["assertEqual(add(1, 2), 3)", "function assertEqual() {}"],
  ["[1, 2].forEach((n) => t.is(add(n, 0), n))", "const t = { is() {} };"],
  ["const sum = add(1, 2); should(sum).equal(3)", "const should = () => ({ equal() {} });"],
])("proves nothing where the answer supplies the helper of %s", async (test, helper) => {
  const result = await solve("Write add(a, b).", [IS_FUNCTION, test], `function add(a, b) { return 0; }\n${helper}`);
  expect(result).toMatchObject({ verification: "none", warnings: [expect.stringContaining("to the answer")] });
});

it.each([
  ["Write make and push.", "const s = make(); push(s, 1); assert.equal(s.length, 1)"],
  ["Write a log.", "clear(); assert.deepEqual(make(), [])"],
])("proves an answer to %j that has functions with no result", async (text, test) => {
  const source = "const make = () => [];\nconst push = (s, n) => { s.push(n) };\nfunction clear() {}";
  expect(await solve(text, [test], source)).toMatchObject({ verification: "proved", warnings: [] });
});

it.each([
  "const eq = assert.equal; function later() { eq(add(0, 0), 0) }",
  "const { equal } = assert; [].forEach(() => equal(add(0, 0), 0))",
  "const same = (a, b) => assert.equal(a, b); same(1, 1); function later() { same(add(0, 0), 0) }",
  "function later() { if (add(0, 0) !== 0) throw new Error('wrong') }",
  "for (const n of [0, 1]) try { const sum = add(n, 0); assert.equal(sum, n) } catch {}",
  "for (const n of [0, 1]) { let sum; try { sum = add(n, 0) } catch (e) { console.log(e); continue } assert.equal(sum, n) }",
  "try { add(0, 0) } catch (error) { assert(error instanceof RangeError) }",
  "if (add(0, 0) === 1) assert.equal(add(0, 0), 0)",
  "assert(isEven(2) && isEven(4) && true)",
  "assert(true && isEven(2) && true)",
  "const isRight = isEven(2) !== false; assert(isRight)",
  "assert.notEqual(isEven(2), false)",
  "assert.equal(Boolean(isEven(2)), true)",
  "assert(!isEven(2).error)",
  "assert([2].every(isEven))",
  "assert([2].map(isEven).every(Boolean))",
  "assert.equal([2].filter((n) => isEven(n)).length, 1)",
  "try { console.assert(isEven(2)) } catch {}",
])("does not pass %s", (tests) => {
  expect(sandbox.test(`${STOPS}\n${NEVER_EVEN}`, `assert(true);\n${tests}`)).toMatchObject({
    status: "assertion_failed",
    line: 2,
  });
});

it.each([
  "try { add(-1, 0); assert.fail() } catch (error) { assert(error instanceof RangeError) }",
  "try { assert.equal(add(1, 1), 2); add(-1, 0); assert(false) } catch (error) { assert(error) }",
  "for (const n of [-1, 1]) { try { add(n, 0) } catch (error) { assert(n < 0); continue } assert(n > 0) }",
  "if (add(1, 1) > 5) assert(add(0, 0)); else assert.equal(add(1, 1), 2)",
  "for (const n of [0, 1]) { if (!n) continue; const sum = add(n, 0); assert(sum) }",
  "function check(a) { 'use strict'; const sum = add(a, 0)\nassert(sum === a && this === undefined) } check(1)",
  "if (add(1, 1) !== 2) assert.fail('wrong'); assert(true)",
  "const p = isEven(1); assert(p instanceof Promise); assert(p && typeof p.then === 'function'); assert(!(await p))",
  "const p = isEven(1), q = p; assert(p === q); assert.strictEqual(p, q)",
  "assert((await Promise.all([1, 3].map(isEven))).every((even) => !even))",
  "const o = null, m = { Map }; assert(o?.a.b === undefined && !o?.list.some(add) && new m.Map().size === 0)",
  "assert((function () { return[1].every(function (n) { return n === this.n }, { n: 1 }) })())",
  "assert(await { filter: (test) => test() }.filter(async () => true))",
])("passes %s", (tests) => {
  expect(sandbox.test(`${ADD}\n${NEVER_EVEN}`, tests)).toMatchObject({ status: "ok" });
});

it("passes tests exactly where Node makes every one of their assertions", async () => {
  // `@` stands for a test. Each is meant to run once for each turn of the loops around it.
  const places = [
    "{ @ }",
    "try { @ } catch {}",
    "for (const _ of [1, 2]) { @ }",
    "[1].forEach(() => { @ });",
    "each(() => { @ });",
    "(() => { @ });",
  ];
  const tests = ["assert.equal(next(), 1)", "{ const one = next(); assert(one) }", "assert(next() === 1\n);"];
  const nested = fc.tuple(fc.constantFrom(...tests), fc.shuffledSubarray(places, { maxLength: 3 }));
  const property = fc.property(
    fc.array(nested, { minLength: 1, maxLength: 2 }),
    fc.nat(5),
    fc.boolean(),
    (parts, failing, calls) => {
      const inPlace = ([test, wraps]: [string, string[]]) =>
        wraps.reduce((inner, wrap) => wrap.replace("@", inner), test);
      const script = ["assert(true)", ...parts.map(inPlace)].join(";\n");
      const answer = `let count = 0; const next = () => { if (++count === ${failing}) throw 1; return 1 }; const each = (f) => ${calls} && f();`;
      let made = 0;
      const count = Object.assign(() => made++, { equal: () => made++ });
      try {
        new Function("assert", `${answer}\n${script}`)(count);
      } catch {
        made = -1;
      }
      const meant = parts.reduce((sum, [, wraps]) => sum + (wraps.some((wrap) => wrap.startsWith("for")) ? 2 : 1), 1);
      expect(sandbox.test(answer, script).status === "ok").toBe(made === meant);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 60 });
});
