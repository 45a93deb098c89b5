/** Defines `makeAssert(onPass, onFail)`, after Node's `assert`. Contents are read through built-ins, never an object's own methods. */
export const ASSERT = `
const { getPrototypeOf, is, keys } = Object;
const tagOf = (value) => Object.prototype.toString.call(value);
const isObject = (value) => typeof value === "object" && value !== null;
const loosely = (a, b) => a == b || is(a, b);
const CONTENTS = [
  [Map, (map) => [...Map.prototype.entries.call(map)], "unordered"],
  [Set, (set) => [...Set.prototype.values.call(set)], "unordered"],
  [ArrayBuffer, (buffer) => [...new Uint8Array(buffer)]],
  [RegExp, (pattern) => [pattern.source, pattern.flags]],
  [Error, (error) => [error.name, error.message]],
  ...[Date, Number, String, Boolean, BigInt].map((type) => [type, (boxed) => [type.prototype.valueOf.call(boxed)]]),
];
function deep(a, b, strict, parents = []) {
  if (!isObject(a) || !isObject(b)) return strict ? is(a, b) : !isObject(a) && !isObject(b) && loosely(a, b);
  if (a === b || parents.some(([x, y]) => x === a && y === b)) return true;
  if (tagOf(a) !== tagOf(b) || Array.isArray(a) !== Array.isArray(b)) return false;
  if ((strict && getPrototypeOf(a) !== getPrototypeOf(b)) || (Array.isArray(a) && a.length !== b.length)) return false;
  const path = [...parents, [a, b]];
  const same = (x, y) => deep(x, y, strict, path);
  for (const [type, read, unordered] of CONTENTS) {
    if (a instanceof type !== b instanceof type) return false;
    if (!(a instanceof type)) continue;
    const [left, right] = [read(a), read(b)];
    const take = (item) => {
      const index = right.findIndex((other) => same(item, other));
      return index >= 0 && right.splice(index, 1);
    };
    if (!(unordered ? left.length === right.length && left.every(take) : same(left, right))) return false;
  }
  const [mine, theirs] = [keys(a), keys(b)];
  const has = (key) => Object.prototype.propertyIsEnumerable.call(a, key);
  return mine.length === theirs.length && theirs.every((key) => has(key) && same(a[key], b[key]));
}
function matches(error, expected) {
  if (expected instanceof RegExp) return expected.test(String(error));
  if (typeof expected === "function") {
    if (expected.prototype && error instanceof expected) return true;
    return expected !== Error && !Error.isPrototypeOf(expected) && expected(error) === true;
  }
  if (!isObject(expected)) return true;
  const fits = (actual, wanted) => (wanted instanceof RegExp ? wanted.test(actual) : deep(actual, wanted, true));
  const names = [...keys(expected), ...(expected instanceof Error ? ["name", "message"] : [])];
  return isObject(error) && names.every((name) => fits(error[name], expected[name]));
}
class AssertionError extends Error {
  name = "AssertionError";
}
function makeAssert(onPass, onFail) {
  const decide = (holds, message, explain) => {
    if (holds) return onPass();
    const error = new AssertionError("The assertion failed");
    // Recorded first, because showing a value can run the program's code, and that can throw.
    onFail(error);
    error.message = [message, explain?.()].filter(Boolean).map((part) => show(part)).join(": ") || error.message;
    throw error;
  };
  const quote = (value) => (typeof value === "bigint" ? value + "n" : show(value, [0]));
  const comparison = (test, words) => (actual, expected, message) =>
    decide(test(actual, expected), message, () => "expected " + words + quote(expected) + ", got " + quote(actual));
  const assert = (value, message) => decide(value, message);
  const tests = { Equal: loosely, StrictEqual: is, DeepEqual: (a, b) => deep(a, b, false), DeepStrictEqual: (a, b) => deep(a, b, true) };
  for (const [name, test] of Object.entries(tests)) {
    assert[name[0].toLowerCase() + name.slice(1)] = comparison(test, "");
    assert["not" + name] = comparison((a, b) => !test(a, b), "anything but ");
  }
  const caught = (error, expected, message) => decide(matches(error, expected), message, () => "got another error, " + show(error));
  const missed = (expected, message) => decide(false, typeof expected === "string" ? expected : message, () => "expected an error");
  return Object.assign(assert, {
    ok: assert,
    fail: (message) => decide(false, message),
    match: comparison((text, pattern) => typeof text === "string" && pattern.test(text), "a match of "),
    throws(action, expected, message) {
      if (typeof action !== "function") decide(false, "assert.throws needs a function");
      try { action(); } catch (error) { return caught(error, expected, message); }
      missed(expected, message);
    },
    doesNotThrow(action) {
      try { action(); } catch (error) { return decide(false, undefined, () => "got an error, " + show(error)); }
      decide(true);
    },
    async rejects(action, expected, message) {
      const promise = typeof action === "function" ? action() : action;
      try { await promise; } catch (error) { return caught(error, expected, message); }
      missed(expected, message);
    },
  });
}`;
