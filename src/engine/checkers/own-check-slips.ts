import type { AnyNode } from "acorn";
import { isBareComparison, nodesIn, parseScript } from "../../lib/javascript.ts";

type FunctionNode = Extract<AnyNode, { params: unknown }>;

/** A slip by which a check would pass an answer that it was meant to refuse, since returning nothing passes. */
export function slipIn(source: string): string | null {
  const statements = parseScript(source);
  const check = typeof statements === "string" ? undefined : findCheck(statements);
  if (!check) return null;
  const own = nodesIn([check.body], isFunction);
  if (own.some(isBareComparison)) {
    return "It holds a comparison whose result is dropped. Return it, or put it in assert(…).";
  }
  if (own.some(dropsReturn)) return "It returns from inside forEach, which drops the value. Use for…of.";

  const returned = own.flatMap((node) => (node.type === "ReturnStatement" && node.argument ? [node.argument] : []));
  const results = (check.expression ? [check.body] : returned).flatMap(outcomesOf);
  if (results.some((node) => callsMethod(node, "match", "exec"))) {
    return "It returns a match, which is null where nothing matches, and null passes. Use test.";
  }
  const [, answer] = check.params;
  return answer?.type === "Identifier" && results.some((node) => isFieldOf(node, answer.name))
    ? "It returns a field of the answer, which would pass where it is absent. Compare it, as in answer.ok === true."
    : null;
}

function findCheck(statements: readonly AnyNode[]): FunctionNode | undefined {
  const declared = statements.flatMap((node): AnyNode[] =>
    node.type === "VariableDeclaration" ? node.declarations : [node],
  );
  const named = declared.find((node) => "id" in node && node.id?.type === "Identifier" && node.id.name === "check");
  const value = named?.type === "VariableDeclarator" ? named.init : named;
  return value && isFunction(value) ? value : undefined;
}

/** The parts of an expression that can become its value when it is meant to refuse. */
function outcomesOf(node: AnyNode): AnyNode[] {
  if (node.type === "ChainExpression") return outcomesOf(node.expression);
  if (node.type === "ConditionalExpression") return [node.consequent, node.alternate].flatMap(outcomesOf);
  if (node.type !== "LogicalExpression") return [node];
  return (node.operator === "&&" ? [node.left, node.right] : [node.right]).flatMap(outcomesOf);
}

function dropsReturn(node: AnyNode): boolean {
  const [callback] = node.type === "CallExpression" && callsMethod(node, "forEach") ? node.arguments : [];
  if (!callback || !isFunction(callback)) return false;
  const own = nodesIn([callback.body], isFunction);
  const isRuling = (value?: AnyNode | null): boolean => value?.type === "Literal" || value?.type === "TemplateLiteral";
  return own.some((each) => each.type === "ReturnStatement" && isRuling(each.argument));
}

function callsMethod(node: AnyNode, ...names: string[]): boolean {
  const method = node.type === "CallExpression" && node.callee.type === "MemberExpression" && node.callee.property;
  return method !== false && method.type === "Identifier" && names.includes(method.name);
}

function isFieldOf(node: AnyNode, name: string): boolean {
  if (node.type !== "MemberExpression") return false;
  return node.object.type === "Identifier" ? node.object.name === name : isFieldOf(node.object, name);
}

function isFunction(node: AnyNode): node is FunctionNode {
  return "params" in node;
}
