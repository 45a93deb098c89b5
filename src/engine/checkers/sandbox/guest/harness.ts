import { ASSERT } from "./assert.ts";
import { DEEP_EQUAL } from "./deep-equal.ts";
import { FREEZE } from "./freeze.ts";
import { LOCALE } from "./locale.ts";
import { SHOW } from "./show.ts";
import { WATCH } from "./watch.ts";

/**
 * A script whose value is `(send) => (name) => operation`. Only the host holds these: no global leads to them.
 * A message is one letter and then JSON, which carries any string.
 */
export const HARNESS = `(send) => {
"use strict";
// Kept, because a program may declare a global of the same name.
const { Object, Array, ArrayBuffer, Uint8Array, Map, Set, Date, RegExp, Error, Promise, String, Number, BigInt, Math } = globalThis;
const { parse, stringify } = JSON;
// Ends the run with no verdict, where any result could differ from Node's.
const giveUp = (what) => send("?" + stringify(what));
${SHOW}
${DEEP_EQUAL}
${ASSERT}
${LOCALE}
${FREEZE}
${WATCH}
const cut = (text) => (text.length > LONGEST ? text.slice(0, LONGEST) : text);
let failure, completion, printed, testsAssert;
const counted = (inspect) => makeAssert(() => send("+"), (error) => { failure ??= error; send("-"); }, inspect);
function log(...values) {
  // In console.log("Total:", total, "pears"), the words are not the result.
  const data = values.filter((value) => typeof value !== "string");
  printed = data.length > 1 ? data : data.length ? data[0] : values.at(-1);
  send("o" + stringify(cut(values.map((value) => show(value)).join(" "))));
}
function plain(key, value) {
  if (typeof value === "bigint") return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
  if (value instanceof Map) return Object.fromEntries(value);
  return value instanceof Set || ArrayBuffer.isView(value) ? [...value] : value;
}
function makeConsole(assert) {
  const printers = ["log", "info", "warn", "error", "debug", "table"].map((name) => [name, log]);
  return { ...Object.fromEntries(printers), assert(value, message) { try { assert(value, message); } catch {} } };
}
function install(assert) {
  installLocale();
  globalThis.assert = assert;
  globalThis.console = makeConsole(assert);
}
const operations = {
  prepareProgram: () => install(counted()),
  prepareAnswer() {
    install(makeAssert(() => {}, () => {}));
    freezeBuiltIns();
  },
  startTests(tests) {
    testsAssert = counted(watch.settled);
    tests(testsAssert, makeConsole(testsAssert), watch);
  },
  counts: () => stringify([begun, ended]),
  startCall(callee, args) {
    (async () => {
      const value = await callee(...parse(args));
      const exact = (key, item) => (typeof item === "bigint" ? String(item) : item);
      send("v" + cut(stringify(value, exact) ?? ""));
    })();
  },
  watchScript(promise) {
    (async () => { completion = (await promise).value; })();
  },
  awaitCompletion() {
    (async () => { completion = await completion; })();
  },
  completion: () => completion,
  printed: () => printed,
  failure: () => failure,
  show: (value) => (value === undefined || typeof value === "function" ? "" : operations.describe(value)),
  showAnswer(value) {
    try {
      const isData = isObject(value) && !(value instanceof Promise) && !value.toJSON;
      return operations.show(isData ? stringify(value, plain) : value);
    } catch {
      return operations.show(value);
    }
  },
  describe: (value) => stringify(cut("" + show(value))),
  trace: (error) => (typeof error?.stack === "string" ? cut(error.stack) : ""),
};
return (name) => operations[name];
}`;
