import type { AnyNode } from "acorn";
import { nodesIn, parseScript } from "../../../lib/javascript.ts";

/** Calls that pass a value on, or only change how it is written. */
const PASSES_ON =
  /^(?:String|Number|BigInt|parseInt|parseFloat|stringify|parse|log|round|floor|ceil|trunc|abs|join|toFixed|toString|toLocaleString|formatDate)$/;
const DECIDES = /^(?:If|Switch|For|ForIn|ForOf|While|DoWhile)Statement$|^(?:Conditional|Logical)Expression$/;
const MAX_DEPTH = 200;

/**
 * Whether a program only states its result, as `const answer = 42` does, whatever else it computes. Names are followed
 * without regard to scope, which is exact enough for the short programs that a model writes.
 */
export function statesAnswer(source: string, variable: string): boolean {
  const statements = parseScript(source);
  if (typeof statements === "string") return false;
  const nodes = nodesIn(statements);
  const conditional = new Set(nodesIn(nodes.filter((node) => DECIDES.test(node.type))));
  const lastWrites = new Map<string, AnyNode>();
  for (const node of nodes.toSorted((a, b) => a.end - b.end)) {
    const name = nameWrittenBy(node);
    if (name !== null) lastWrites.set(name, node);
  }

  function assignedTo(name: string): AnyNode | null {
    const write = lastWrites.get(name);
    if (!write || conditional.has(write)) return null;
    if (write.type === "VariableDeclarator") return write.init ?? null;
    if (write.type === "FunctionDeclaration") return write;
    return write.type === "AssignmentExpression" && write.operator === "=" ? write.right : null;
  }

  const decided = new Map<AnyNode, boolean>();
  function isStated(node: AnyNode | null | undefined, depth: number): boolean {
    if (!node || depth > MAX_DEPTH) return false;
    // Each node is decided once, and one that leads back to itself is not stated.
    if (!decided.has(node)) decided.set(node, false).set(node, decide(node, depth));
    return decided.get(node) === true;
  }

  function decide(node: AnyNode, depth: number): boolean {
    const all = (...parts: (AnyNode | null | undefined)[]): boolean => parts.every((part) => isStated(part, depth + 1));
    switch (node.type) {
      case "Literal":
        return true;
      case "Identifier":
        return all(assignedTo(node.name));
      case "UnaryExpression":
        return all(node.argument);
      case "ConditionalExpression":
        return all(node.test, node.consequent, node.alternate);
      case "TemplateLiteral":
        return all(...node.expressions);
      case "ArrayExpression":
        return all(...node.elements);
      case "ObjectExpression":
        return all(...node.properties.map((part) => (part.type === "Property" ? part.value : null)));
      case "MemberExpression":
        return all(node.object) && (node.computed ? all(node.property) : nameOf(node) !== "length");
      case "BinaryExpression":
        return node.operator === "+" && [node.left, node.right].some(isText) && all(node.left, node.right);
      case "FunctionDeclaration":
      case "FunctionExpression":
      case "ArrowFunctionExpression":
        return all(onlyResultOf(node.body));
      case "CallExpression": {
        const { callee } = node;
        if (!PASSES_ON.test(nameOf(callee))) return callee.type !== "MemberExpression" && all(callee);
        const isMethod = callee.type === "MemberExpression" && /^(?:to|join)/.test(nameOf(callee));
        return isMethod ? all(callee.object) : all(...node.arguments);
      }
      default:
        return false;
    }
  }

  if (lastWrites.has(variable)) return isStated(assignedTo(variable), 0);
  const last = statements.findLast(({ type }) => type !== "EmptyStatement" && type !== "FunctionDeclaration");
  if (last?.type === "VariableDeclaration") return isStated(last.declarations.at(-1)?.init, 0);
  return last?.type === "ExpressionStatement" && isStated(last.expression, 0);
}

/** The variable that a node sets or changes. `list.push(1)` and `totals.a = 1` change `list` and `totals`. */
function nameWrittenBy(node: AnyNode): string | null {
  if (node.type === "VariableDeclarator" || node.type === "FunctionDeclaration") return rootOf(node.id);
  if (node.type === "AssignmentExpression") return rootOf(node.left);
  if (node.type === "UpdateExpression") return rootOf(node.argument);
  const mutates = node.type === "CallExpression" && /^(?:push|unshift|splice|sort|reverse)$/.test(nameOf(node.callee));
  return mutates ? rootOf(node.callee) : null;
}

function rootOf(node: AnyNode | null): string | null {
  if (node?.type === "MemberExpression") return rootOf(node.object);
  return node?.type === "Identifier" ? node.name : null;
}

function nameOf(node: AnyNode): string {
  if (node.type === "MemberExpression") return nameOf(node.property);
  return node.type === "Identifier" ? node.name : "";
}

function isText(node: AnyNode): boolean {
  return node.type === "Literal" && typeof node.value === "string";
}

/** What a function returns, or else its last expression, which may print. */
function onlyResultOf(body: AnyNode): AnyNode | null | undefined {
  if (body.type !== "BlockStatement") return body;
  const [only, ...others] = nodesIn([body]).filter((node) => node.type === "ReturnStatement");
  if (only) return others.length === 0 ? only.argument : null;
  const last = body.body.at(-1);
  return last?.type === "ExpressionStatement" ? last.expression : null;
}
