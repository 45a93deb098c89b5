import type { AnyNode, CallExpression } from "acorn";
import { namesIn } from "../../../lib/javascript.ts";

export interface Range {
  start: number;
  end: number;
}

export const holds = (outer: Range, inner: Range): boolean => outer.start <= inner.start && inner.end <= outer.end;

/** `assert` or `console.assert`. */
export function isAssert(node: AnyNode): boolean {
  return nameOf(node) === "assert";
}

/**
 * The places where tests check something: each call of `assert`, of another name for it or of a function of the tests
 * that asserts, and the condition of `if (f(1) !== 2) throw …`. `nodes` are all the nodes of the tests.
 */
export function assertionsIn(nodes: readonly AnyNode[]): AnyNode[] {
  const allCalls = nodes.filter((node) => node.type === "CallExpression");
  // What runs inside assert.throws is meant to be cut short.
  const expectingErrors = allCalls.filter(({ callee }) => /^(?:throws|rejects)$/.test(nameOf(callee)));
  const isMeantToEnd = (node: AnyNode): boolean => !expectingErrors.some((call) => call !== node && holds(call, node));
  const calls = allCalls.filter((call) => !alwaysFails(call) && isMeantToEnd(call));
  const callsByName = Map.groupBy(calls, ({ callee }) => (isAssert(callee) ? "assert" : rootOf(callee)));
  const declared = nodes.flatMap(declarationsIn);

  const aliases = declared.filter(({ value }) => isAssert(value.type === "MemberExpression" ? value.object : value));
  const asserting = new Set(["assert", ...aliases.map(({ name }) => name)]);
  const functions = declared.filter(({ value }) => value.type.includes("Function"));
  const found: AnyNode[] = [];
  // The set grows while it is walked, so helpers that call helpers are found too.
  for (const name of asserting) {
    for (const call of callsByName.get(name) ?? []) {
      found.push(call);
      for (const helper of functions) if (holds(helper.value, call)) asserting.add(helper.name);
    }
  }
  return [...found, ...nodes.flatMap((node) => guardIn(node, allCalls)).filter(isMeantToEnd)];
}

/** Such a call marks a place that must not be reached. */
function alwaysFails(node: AnyNode): boolean {
  if (node.type !== "CallExpression") return false;
  const [name, first] = [nameOf(node.callee), node.arguments[0]];
  return name === "fail" || (/^(?:assert|ok)$/.test(name) && first?.type === "Literal" && !first.value);
}

/** A `throw` under a condition that calls no function is more likely part of a mock than a test. */
function guardIn(node: AnyNode, calls: readonly CallExpression[]): AnyNode[] {
  if (node.type !== "IfStatement") return [];
  const { test, consequent } = node;
  const last = consequent.type === "BlockStatement" ? consequent.body.at(-1) : consequent;
  if (last?.type === "ExpressionStatement") return alwaysFails(last.expression) ? [test] : [];
  const isTest = last?.type === "ThrowStatement" && calls.some((c) => c.callee.type === "Identifier" && holds(test, c));
  return isTest ? [test] : [];
}

function declarationsIn(node: AnyNode): { name: string; value: AnyNode }[] {
  if (node.type !== "FunctionDeclaration" && node.type !== "VariableDeclarator") return [];
  const value = node.type === "FunctionDeclaration" ? node : node.init;
  return value ? namesIn(node.id).map((name) => ({ name, value })) : [];
}

/** The `b` of `a.b`, or a name itself. */
export function nameOf(node: AnyNode): string {
  if (node.type === "MemberExpression") return node.computed ? "" : nameOf(node.property);
  return node.type === "Identifier" ? node.name : "";
}

/** The `a` of `a.b`, or a name itself. */
function rootOf(node: AnyNode): string {
  const root = node.type === "MemberExpression" ? node.object : node;
  return root.type === "Identifier" ? root.name : "";
}
