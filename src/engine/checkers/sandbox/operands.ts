import type { AnyNode } from "acorn";
import { holds, nameOf } from "./assertions.ts";

const SEARCH = /^(?:every|some|filter|find(?:Last)?(?:Index)?)$/;
const OF_PROMISES = /^(?:then|catch|finally|constructor)$/;
const CONVERSION = /^(?:Boolean|String|Number|stringify|isNaN)$/;

/** An expression whose value the tests use in a way that makes no sense for a promise. */
export interface Operand {
  node: AnyNode;
  /** Set for the `list` of `list.every(…)`, where it is the callback's results that are used. */
  search?: string;
}

/**
 * Where a promise could pass for a value: it is truthy, and unequal to everything. Outside assertions only the results
 * of calls are watched, so that tests which compute a lot stay within the sandbox's limit.
 */
export function operandsIn(nodes: readonly AnyNode[], assertions: readonly AnyNode[]): Operand[] {
  const callees = new Set(nodes.flatMap((node): AnyNode[] => (node.type === "CallExpression" ? [node.callee] : [])));
  const askedIfPromise = nodes.filter((node) => asksIfPromise(node, callees));
  const leftAlone = [
    // Brackets around a part of these would change their meaning.
    ...nodes.flatMap((node) => (node.type === "NewExpression" ? [node.callee] : [])),
    ...assertions.filter((assertion) => askedIfPromise.some((question) => holds(assertion, question))),
  ];
  const optionals = nodes.filter((node) => "optional" in node && node.optional);
  const canWrap = ({ node }: Operand): boolean =>
    node.type !== "Super" &&
    !leftAlone.some((outer) => holds(outer, node)) &&
    !optionals.some((o) => endsChain(node, o));
  const mayBePromise = ({ node, search }: Operand): boolean =>
    search !== undefined ||
    (node.type === "CallExpression" && node.callee.type === "Identifier") ||
    (/^(?:Identifier|(?:Call|Member|Chain)Expression)$/.test(node.type) &&
      assertions.some((each) => holds(each, node)));
  return nodes.flatMap((node) => operandsOf(node, callees)).filter((each) => mayBePromise(each) && canWrap(each));
}

/** The `a?.b` of `a?.b.c`, after which the rest of the chain may be skipped. */
function endsChain(node: AnyNode, optional: AnyNode): boolean {
  return node.type !== "ChainExpression" && holds(node, optional);
}

/** `p instanceof Promise` or `typeof p.then`. An assertion that asks this expects a promise. */
function asksIfPromise(node: AnyNode, callees: ReadonlySet<AnyNode>): boolean {
  if (node.type === "BinaryExpression") return node.operator === "instanceof" && nameOf(node.right) === "Promise";
  return node.type === "MemberExpression" && nameOf(node) === "then" && !callees.has(node);
}

function operandsOf(node: AnyNode, callees: ReadonlySet<AnyNode>): Operand[] {
  if (node.type !== "MemberExpression") return valuesUsedBy(node).map((used) => ({ node: lastOf(used) }));
  const name = nameOf(node);
  // A promise has no other methods, so calling one fails by itself.
  if (callees.has(node)) return SEARCH.test(name) && !node.optional ? [{ node: node.object, search: name }] : [];
  return OF_PROMISES.test(name) ? [] : [{ node: node.object }];
}

/** In `!(a && b)`, `b` is used too. */
function lastOf(node: AnyNode): AnyNode {
  return node.type === "LogicalExpression" ? lastOf(node.right) : node;
}

function valuesUsedBy(node: AnyNode): AnyNode[] {
  switch (node.type) {
    case "UnaryExpression":
      return /^[-+!~]$/.test(node.operator) ? [node.argument] : [];
    case "LogicalExpression":
      return node.operator === "??" ? [] : [node.left];
    case "BinaryExpression": {
      const sides = [node.left, node.right];
      // Two promises may be compared to see that they are one.
      const mayComparePromises = /^===?$/.test(node.operator) && !sides.some(({ type }) => type === "Literal");
      return mayComparePromises || node.operator === "instanceof" ? [] : sides;
    }
    case "IfStatement":
    case "ConditionalExpression":
      return [node.test];
    case "TemplateLiteral":
      return node.expressions;
    case "CallExpression":
      return CONVERSION.test(nameOf(node.callee)) ? node.arguments.slice(0, 1) : [];
    default:
      return [];
  }
}
