import * as fc from "fast-check";
import { expect, test } from "vitest";
import { sandbox } from "../../cli/sandbox.ts";
import { codeChecker, HELPERS_HINT, SANDBOX_LIMITS } from "../../src/engine/checkers/sandbox/index.ts";
import { checkCases } from "../cases/checks.ts";
import { RUNAWAYS } from "../cases/runaways.ts";

function resultOf(source: string): string | undefined {
  const execution = sandbox.run(source);
  return execution.status === "ok" ? execution.result?.text : execution.reason;
}

test.each(checkCases("code"))("$check.source is $verdict", ({ check, verdict }) => {
  expect(verdict).toContain(codeChecker(sandbox).check({ source: String(check.source) }).verdict);
});

test.each(RUNAWAYS)("%s is stopped for %s", (source, limit) => {
  expect(sandbox.run(source)).toMatchObject({ status: "stopped", limit });
});

test.each([
  ["1 + 1", { text: "2", from: "completion" }],
  ["const answer = 2n ** 64n; 5", { text: "18446744073709551616", from: "named_variable", variable: "answer" }],
  ["const n = 1, [total] = [7]; const f = () => { const n = 2 }", { text: "7", variable: "total" }],
  ["let count = 0; for (const n of [1, 2]) count++", { text: "2", from: "last_variable", variable: "count" }],
  ["async function main() { return await 3 } main()", { text: "3", from: "completion" }],
  ["await 1; ({ a: [1n, 'x'], b: new Set([null]) })", { text: '{a: [1, "x"], b: Set {null}}' }],
  ["const gcd = 3; class Fraction {} function lcm() {} frac(2, 4)", { text: "1/2" }],
  ["const depth = (n) => (n ? depth(n - 1) + 1 : 0); depth(1000)", { text: "1000" }],
  ["new Date(0).toString()", { text: "Thu Jan 01 1970 00:00:00 GMT+0000" }],
  ["{ const p = Promise.reject(1); p.catch(() => {}); p }", { text: "[Promise]" }],
  ["console.log(1)", undefined],
])("the result of %s", (source, result) => {
  expect(sandbox.run(source, { variable: "answer" })).toMatchObject({ status: "ok", result });
});

test.each([
  ["1;\nlet x = ;", { status: "syntax_error", line: 2 }],
  ["console.log('a', 1);\n\nnull.x", { status: "threw", line: 3, output: "a 1" }],
  ["assert(1);\ntry { assert.equal(1, 2) } catch {}", { status: "assertion_failed", line: 2, assertions: 1 }],
  ["console.assert(false, 'why')", { status: "assertion_failed", reason: expect.stringContaining("why") }],
  ["(async () => { throw 'lost' })(); 1", { status: "threw", reason: "lost" }],
  ["(async () => { await new Promise(() => {}) })(); 1", { status: "open_promise" }],
  ["throw undefined", { status: "threw" }],
  ["await import('fs')", { status: "threw" }],
  [`${" ".repeat(SANDBOX_LIMITS.sourceCharacters)}1`, { status: "stopped" }],
])("failure %#", (source, failure) => {
  expect(sandbox.run(source)).toMatchObject(failure);
});

test("nothing is left from one run to the next, and Math.random repeats", () => {
  const source = "globalThis.runs = (globalThis.runs ?? 0) + 1; [runs, Math.random()]";
  expect(resultOf(source)).toMatch(/^\[1, 0\.\d+]$/);
  expect(sandbox.run(source)).toEqual(sandbox.run(source));
});

test("output is cut at the limit", () => {
  const { status, output } = sandbox.run("for (let i = 0; i < 1e4; i++) console.log(i)");
  expect([status, output.length, output.at(-1)]).toEqual(["ok", SANDBOX_LIMITS.outputCharacters, "…"]);
});

test.each([
  ["[frac(0.1).add('0.2'), frac(-7, 2).floor(), frac(2, -3).pow(-3), frac('1e-3')]", "[3/10, -4, -27/8, 1/1000]"],
  ["[frac(1, 3) < frac(1, 2), frac(1, 3).mul(3).equals(1), 'p = ' + new Fraction('2/6')]", '[true, true, "p = 1/3"]'],
  ["[gcd(12, -18), lcm(4, 6, 10), [4, 6].reduce(lcm), binomial(5, 2) + 1, binomial(2, 5)]", "[6, 60, 12, 11, 0]"],
  ["[factorial(20), typeof factorial(18), typeof gcd(2n, 4)]", '[2432902008176640000, "number", "bigint"]'],
  ["[1, 2, 1849, 3215031751, 2n ** 61n - 1n].filter(isPrime)", "[2, 2305843009213693951]"],
  ["[factorize(360), divisors(12), factorize(1)]", "[[2, 2, 2, 3, 3, 5], [1, 2, 3, 4, 6, 12], []]"],
  ["[modPow(-2, 101, 7), modInverse(3, 7), isqrt(0), isqrt(10n ** 20n - 1n)]", "[3, 5, 0, 9999999999]"],
  ["frac(1, 0)", "RangeError: Division by zero (line 1 of the program)"],
  ["gcd(2 ** 60, 2)", expect.stringContaining("not an exact integer")],
])("helpers: %s", (source, text) => {
  expect(resultOf(source)).toEqual(text);
});

test("every helper is in the hint", () => {
  const source = "Object.keys(globalThis).filter((name) => !/assert|console|Fraction/.test(name))";
  const names: string[] = JSON.parse(resultOf(source) ?? "");
  expect(names).toContain("gcd");
  for (const name of names) expect(HELPERS_HINT).toContain(name);
});

test.each([
  ["const check = async (problem, answer) => ({ sum: problem.a + answer })", { status: "ok", value: { sum: 3 } }],
  ["function check() {}", { status: "ok", value: undefined }],
  ["function check() {\nthrow new Error('short') }", { status: "threw", line: 2 }],
  ["function check( {", { status: "syntax_error" }],
  ["const check = 1", { status: "no_function" }],
  ["const check = () => new Promise(() => {})", { status: "open_promise" }],
  ["function check() { return check() + 1 }", { status: "stopped", limit: "stack" }],
  ["const check = () => 'x'.repeat(1e5)", { status: "stopped" }],
])("calling %s", (source, expected) => {
  expect(sandbox.call(source, "check", [{ a: 1 }, 2])).toMatchObject(expected);
});

test("compiling runs nothing", () => {
  expect(sandbox.compile("console.log(1); for (;;);")).toEqual({ status: "ok", output: "", assertions: 0 });
  expect(sandbox.compile("{")).toMatchObject({ status: "syntax_error" });
});

test("any JSON goes in and comes back, and any text gets a status", async () => {
  const property = fc.property(fc.jsonValue({ stringUnit: "binary" }), fc.string({ unit: "binary" }), (value, text) => {
    const execution = sandbox.call("const same = (value) => value", "same", [value]);
    expect(execution).toMatchObject({ status: "ok", value: JSON.parse(JSON.stringify(value)) });
    expect(["ok", "syntax_error", "threw"]).toContain(sandbox.run(text).status);
  });
  await fc.assert(property, { seed: 1, numRuns: 40 });
});

test.each([
  ["let n = 0; for (let i = -9; i <= 1e5; i++) if (isPrime(i)) n++; n", "9592"],
  ["let n = 0; for (let i = 1; i <= 1e5; i++) if (gcd(-i, 1e5) === 1) n++; n", "40000"],
  [
    "const out = new Uint8Array(1e6); let n = 0; for (let i = 2; i < 1e6; i++) if (!out[i]) { n++; for (let j = i * i; j < 1e6; j += i) out[j] = 1; } n",
    "78498",
  ],
])("an ordinary search fits: %s", (source, result) => {
  expect(resultOf(source)).toBe(result);
});

test("doesNotThrow fails on an error, and only then", () => {
  expect(sandbox.run("assert.doesNotThrow(() => 1)").status).toBe("ok");
  expect(sandbox.run("assert.doesNotThrow(() => null.x)").status).toBe("assertion_failed");
});
