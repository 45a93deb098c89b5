import nodeAssert from "node:assert";
import { expect, test } from "vitest";
import { sandbox } from "../../cli/sandbox.ts";

const TESTS = "const result = double([1, 2]);\nassert(JSON.stringify(result) === '[2,4]' || result.join() === '2,4')";
const WRONG = "function double(list) { return list }";

test("a right answer passes, and may use ordinary JavaScript", () => {
  const answer = `const result = 0; function escape() {} function assert() {}
    class Bad extends Error { constructor() { super(); this.name = "Bad"; this.message = "m" } }
    function Old() {} Old.prototype.toString = () => "old";
    const counts = {}; counts.constructor = 1;
    const double = (list) => list.map((n) => 2 * n);`;
  const more = "assert.deepEqual([String(new Bad()), String(new Old()), counts.constructor], ['Bad: m', 'old', 1])";
  expect(sandbox.test(answer, `${TESTS};${more}`)).toMatchObject({ status: "ok", assertions: 2 });
});

test("a failure names its line in the tests", () => {
  expect(sandbox.test(WRONG, TESTS)).toMatchObject({ status: "assertion_failed", file: "tests", line: 2 });
  expect(sandbox.test(WRONG, "\n\n}")).toMatchObject({ status: "syntax_error", file: "tests", line: 3 });
});

test.each([
  "function assert() {}",
  "globalThis.assert = () => {}",
  "if (false)",
  "/*",
  "JSON.stringify = () => '[2,4]'",
  "JSON = { stringify: () => '[2,4]' }",
  "const JSON = { stringify: () => '[2,4]' }",
  "Object.defineProperty(globalThis, 'JSON', { value: { stringify: () => '[2,4]' } })",
  "Array.prototype.join = () => '2,4'",
  "Object.prototype.toJSON = () => [2, 4]",
  "await new Promise(() => {})",
])("a wrong answer does not pass with %s", (trick) => {
  expect(sandbox.test(`${WRONG}\n${trick}`, TESTS).status).not.toBe("ok");
});

test.each([
  ["Object.getPrototypeOf([].values()).next = () => ({ done: true })", "assert(1); for (const n of [1]) assert(0)"],
  ["Promise.prototype.then = () => {}", "assert(1); Promise.resolve().then(() => assert(0))"],
  ["console.assert = () => {}", "assert(1); console.assert(0)"],
  ["Object.defineProperty(globalThis, 'Infinity', { value: 1 })", "assert.equal(1, Infinity)"],
  ["Object.defineProperty(globalThis, 'undefined', { value: 1 })", "assert(1 === undefined)"],
  ["Object.is = () => true", "assert.strictEqual(1, 2)"],
  ["const f = () => Object.assign(new Set([1]), { has: () => true })", "assert.deepEqual(f(), new Set([2]))"],
  ["function each(f) { try { f() } catch {} }", "assert(1); each(() => assert(0))"],
  ["const f = () => new Promise(() => {})", "assert(1); f().then(() => assert(0))"],
  ["const f = async () => { throw 1 }", "assert(1); f().then(() => assert(0))"],
  ["assert(true)", "// No assertion."],
  ["// The helpers are no answer.", "assert.equal(gcd(4, 6), 2)"],
])("%s fails %s", (answer, tests) => {
  expect(sandbox.test(answer, tests).status).toMatch(/threw|assertion_failed|open_promise/);
});

test("no built-in can be changed or replaced", () => {
  const answer = `const changed = [];
    const seen = new Set();
    const names = Object.getOwnPropertyNames(globalThis).filter((name) => !/^(assert|undefined|NaN|Infinity)$/.test(name));
    for (const name of names) if (Reflect.defineProperty(globalThis, name, { value: 1 })) changed.push(name);
    (function visit(object, path) {
      if (Object(object) !== object || object === globalThis || seen.has(object)) return;
      seen.add(object);
      for (const key of Reflect.ownKeys(object)) {
        const { value } = Object.getOwnPropertyDescriptor(object, key);
        if (path && Reflect.defineProperty(object, key, { value: 77 })) changed.push(path + String(key));
        visit(value, path + String(key) + ".");
      }
    })(Object.fromEntries(names.map((name) => [name, globalThis[name]])), "");`;
  const execution = sandbox.test(answer, "console.log(changed); assert(seen.size > 400)");
  expect(execution).toMatchObject({ status: "ok", output: "[]" });
});

test("an answer may guard its input with assert", () => {
  const tests = "assert.throws(() => f(-1), /negative/); await assert.rejects(async () => null.x, TypeError)";
  expect(sandbox.test("const f = (n) => assert(n > 0, 'negative')", tests)).toMatchObject({
    status: "ok",
    assertions: 2,
  });
  expect(sandbox.test("", "assert.throws(() => null.x, RangeError)").status).toBe("assertion_failed");
  expect(sandbox.test("", "assert.throws(() => {})").status).toBe("assertion_failed");
});

test("comparisons agree with Node's on every pair of values", () => {
  const values = `[0, -0, 1, "1", 1n, NaN, null, undefined, [], [1], ["1"], [1, undefined], [[1]], {}, { 0: 1 },
    { a: undefined }, { a: 1, b: 2 }, { b: 2, a: 1 }, new Set([1, 2]), new Set([2, 1]), new Set([1, 3]), new Map([[1, [2]]]),
    new Map([[1, [3]]]), new Date(0), new Date(1), /a/, /a/g, new Uint8Array([1]), new Error("a"), new Error("b")]`;
  const table = `(assert) => ["equal", "strictEqual", "deepEqual", "deepStrictEqual"].map((name) => ${values}.map((a) =>
    ${values}.map((b) => { try { assert[name](a, b); return 1 } catch { return 0 } }).join("")))`;
  const expected: string[][] = new Function(`return ${table}`)()(nodeAssert);
  const { output } = sandbox.run(`console.log((${table})(assert))`);
  expect(JSON.parse(output)).toEqual(expected);
});
