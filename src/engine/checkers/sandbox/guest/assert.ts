/**
 * Defines `makeAssert(onPass, onFail, inspect)`, after Node's `assert`. `inspect` sees each value that would pass just
 * by being some object.
 */
export const ASSERT = `
function matches(error, expected) {
  if (expected instanceof RegExp) return expected.test(String(error));
  if (typeof expected === "function") {
    if (expected.prototype && error instanceof expected) return true;
    return expected !== Error && !Error.isPrototypeOf(expected) && expected(error) === true;
  }
  if (typeof expected === "string") return (isObject(error) ? error.message : error) !== expected;
  if (!isObject(expected)) return expected === undefined || expected === null;
  const fits = (actual, wanted) => (wanted instanceof RegExp && typeof actual === "string" ? wanted.test(actual) : deep(actual, wanted, true));
  const names = [...keys(expected), ...(expected instanceof Error ? ["name", "message"] : [])];
  return isObject(error) && names.length > 0 && names.every((name) => name in error && fits(error[name], expected[name]));
}
class AssertionError extends Error {
  name = "AssertionError";
}
function makeAssert(onPass, onFail, inspect = (value) => value) {
  const decide = (holds, message, explain) => {
    if (holds) return onPass();
    const error = new AssertionError("The assertion failed");
    // Recorded first, because showing a value can run the program's code, and that can throw.
    onFail(error);
    error.message = [message, explain?.()].filter(Boolean).map((part) => show(part)).join(": ") || error.message;
    throw error;
  };
  const quote = (value) => (typeof value === "bigint" ? value + "n" : show(value, [0]));
  const comparison = (test, words) => (...given) => {
    const [actual, expected, message] = given;
    if (given.length < 2) decide(false, "a comparison needs two values");
    decide(test(actual, expected), message, () => "expected " + words + quote(expected) + ", got " + quote(actual));
  };
  const assert = (value, message) => decide(inspect(value), message);
  const tests = { Equal: loosely, StrictEqual: is, DeepEqual: (a, b) => deep(a, b, false), DeepStrictEqual: (a, b) => deep(a, b, true) };
  for (const [name, test] of Object.entries(tests)) {
    assert[name[0].toLowerCase() + name.slice(1)] = comparison(test, "");
    assert["not" + name] = comparison((a, b) => !test(inspect(a), inspect(b)), "anything but ");
  }
  const caught = (error, expected, message) => decide(matches(error, expected), message, () => "got another error, " + show(error));
  const missed = (expected, message) => decide(false, typeof expected === "string" ? expected : message, () => "expected an error");
  Object.assign(assert, {
    ok: assert,
    fail: (message) => decide(false, message),
    match: comparison((text, pattern) => typeof text === "string" && pattern.test(text), "a match of "),
    doesNotMatch: comparison((text, pattern) => typeof text === "string" && !pattern.test(text), "no match of "),
    ifError: (value) => decide(value === undefined || value === null, undefined, () => "got " + quote(value)),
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
    async doesNotReject(action) {
      const promise = typeof action === "function" ? action() : action;
      try { await promise; } catch (error) { return decide(false, undefined, () => "got an error, " + show(error)); }
      decide(typeof promise?.then === "function", "assert.doesNotReject needs a promise");
    },
  });
  const strict = Object.assign((value, message) => assert(value, message), assert, {
    equal: assert.strictEqual, notEqual: assert.notStrictEqual, deepEqual: assert.deepStrictEqual, notDeepEqual: assert.notDeepStrictEqual,
  });
  return Object.assign(assert, { strict });
}`;
