import type { AnyNode } from "acorn";
import { nodesIn, parseScript } from "../../../lib/javascript.ts";
import { assertionsIn, holds } from "../../checkers/sandbox/assertions.ts";
import type { Suite } from "./tests.ts";

/**
 * Why passing these tests proves nothing, or null. In `assertEqual(add(1, 2), 3)` the answer would have to supply
 * `assertEqual`, and could make it do nothing. Such a name is one that the problem does not ask for, and that the tests
 * only hand computed values to, without ever looking at its result.
 */
export function doubtAboutTests(text: string, { script, wanted }: Suite): string | null {
  const statements = parseScript(script);
  if (typeof statements === "string" || wanted.length < 2) return null;
  const nodes = nodesIn(statements);
  const assertions = assertionsIn(nodes);
  const calls = nodes.flatMap(droppedBy).filter((call) => !assertions.some((assertion) => holds(assertion, call)));
  const callAt = new Map(calls.map((call) => [rootOf(call), call]));
  const uses = Map.groupBy(nodes, (node) => (node.type === "Identifier" ? node.name : ""));
  const asked = new Set(text.split(/[^\p{L}\p{N}_$]+/u));
  const getsComputedValue = (use: AnyNode): boolean =>
    nodesIn([callAt.get(use) ?? use]).some((node) => node !== use && node.type === "Identifier");
  const helper = wanted.find((name) => {
    const own = uses.get(name) ?? [];
    return !asked.has(name) && own.every((use) => callAt.has(use)) && own.some(getsComputedValue);
  });
  return helper
    ? `The tests leave ${helper} to the answer, which could make it check nothing, so no answer is proved. Define it in the tests, or name it in the problem if the answer is to write it.`
    : null;
}

/** A call whose result nothing looks at. */
function droppedBy(node: AnyNode): AnyNode[] {
  const value =
    node.type === "ExpressionStatement" ? node.expression : node.type === "ArrowFunctionExpression" ? node.body : null;
  const call = value?.type === "AwaitExpression" ? value.argument : value;
  return call?.type === "CallExpression" ? [call] : [];
}

/** The `t` of `t.is(…)` or `t(…).equals(…)`. */
function rootOf(node: AnyNode): AnyNode {
  if (node.type === "CallExpression") return rootOf(node.callee);
  return node.type === "MemberExpression" ? rootOf(node.object) : node;
}
