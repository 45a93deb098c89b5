import type { AnyNode } from "acorn";
import { compiles, isBareComparison, namesIn, nodesIn, parseScript } from "../../../lib/javascript.ts";
import { isAssert, nameOf } from "../../checkers/sandbox/assertions.ts";

/** The caller's tests, ready to run. */
export interface Suite {
  script: string;
  /** The names that the tests use and leave to the answer to define. */
  wanted: string[];
}

/** Every global that the tests find in the sandbox. */
export const BUILT_INS = `Error EvalError RangeError ReferenceError SyntaxError TypeError URIError InternalError
  AggregateError Array Object Function Iterator parseInt parseFloat isNaN isFinite decodeURI decodeURIComponent encodeURI
  encodeURIComponent Infinity NaN undefined eval Number Boolean String Math Reflect Symbol globalThis BigInt Date RegExp
  JSON Proxy Map Set WeakMap WeakSet ArrayBuffer SharedArrayBuffer Uint8ClampedArray Int8Array Uint8Array Int16Array
  Uint16Array Int32Array Uint32Array BigInt64Array BigUint64Array Float16Array Float32Array Float64Array DataView Promise
  WeakRef FinalizationRegistry Intl assert console`.split(/\s+/);

/** Left to the answer, these would let it decide which assertions run, or what they compare. */
const ABSENT = ["require", "expect", "setTimeout", "setInterval", "setImmediate", "queueMicrotask", "structuredClone"];

const ALWAYS_TRUE = /^(?:(?:Arrow)?Function|Array|Object)Expression$/;

/** Reads the tests without running them. A string says why they could prove nothing. */
export function readSuite(tests: string | readonly string[]): Suite | string {
  const parts = [tests].flat();
  for (const [index, part] of parts.entries()) {
    const fault = faultInPart(part);
    if (fault) return `${parts.length > 1 ? `Test ${index + 1}` : "The test code"} ${fault}`;
  }
  const script = joinParts(parts);
  const statements = parseScript(script);
  if (typeof statements === "string") return `The tests do not compile together: ${statements}.`;

  const nodes = nodesIn(statements);
  const declared = new Set(nodes.flatMap(declaredBy));
  const used = new Set(nodes.flatMap((node) => (node.type === "Identifier" ? node.name : [])));
  const wanted = [...used].filter((name) => !declared.has(name) && !BUILT_INS.includes(name) && name !== "arguments");
  const framework = new Set(nodes.map(frameworkCalledBy));
  const absent = wanted.find((name) => ABSENT.includes(name) || framework.has(name));
  if (absent)
    return `The tests use ${absent}, which the sandbox does not have. Call assert directly: it needs no import.`;
  if (declared.has("assert")) return "The tests declare their own assert. Use the one that is built in.";
  if (!nodes.some(isAssert)) return "The tests hold no assertion. Write one such as assert.equal(add(1, 2), 3).";
  if (wanted.length === 0) return "The tests use no function of the answer, so any answer would pass them.";
  return { script, wanted };
}

function faultInPart(part: string): string | null {
  const statements = parseScript(part);
  if (typeof statements === "string") return `does not compile: ${statements}.`;
  if (statements.some(isBareComparison)) return "holds a comparison that is no assertion. Put it in assert(…).";
  return nodesIn(statements).map(slipIn).find(Boolean) ?? null;
}

/** An `assert(…)` or `assert.ok(…)` that looks as if it compared something, and does not. */
function slipIn(node: AnyNode): string | null {
  if (node.type !== "CallExpression") return null;
  const { callee } = node;
  const isOk = callee.type === "MemberExpression" && isAssert(callee.object) && nameOf(callee) === "ok";
  const [value, message] = isOk || isAssert(callee) ? node.arguments : [];
  if (value && ALWAYS_TRUE.test(value.type)) {
    return "asserts a function, a list or an object, which is always true. Assert the comparison itself.";
  }
  const isExpectedValue =
    message?.type === "Literal" ? typeof message.value !== "string" : message?.type === "ArrayExpression";
  return value?.type === "CallExpression" && isExpectedValue
    ? "gives assert a value where its message belongs, so nothing is compared. Use assert.deepStrictEqual."
    : null;
}

/** Tests share one scope, unless they declare the same name: then each gets its own. */
function joinParts(parts: readonly string[]): string {
  const shared = parts.map((part, index) => (index > 0 && /^\s*[[(`+/-]/.test(part) ? `;${part}` : part)).join("\n");
  return compiles(shared) ? shared : parts.map((part) => `{\n${part}\n}`).join("\n");
}

function declaredBy(node: AnyNode): string[] {
  const own = "id" in node ? [node.id] : [];
  const parameters = "params" in node ? node.params : node.type === "CatchClause" ? [node.param] : [];
  return [...own, ...parameters].flatMap(namesIn);
}

/** A framework's `test("…", () => …)`, as against a function that the answer is to name `test`. */
function frameworkCalledBy(node: AnyNode): string | null {
  if (node.type !== "CallExpression" || node.callee.type !== "Identifier") return null;
  const { name } = node.callee;
  const takesFunction = node.arguments.some(({ type }) => type.endsWith("FunctionExpression"));
  return takesFunction && /^(?:test|it|describe|suite)$/.test(name) ? name : null;
}
