import { type AnyNode, type Options, type Pattern, type Program, parse } from "acorn";

/** The parser reads `a.b.b.b…` in a loop, and would hand on a tree that overflows the stack of whatever walks it. */
const MAX_DEPTH = 1_000;
const COMPARISON = /^(?:[=!]==?|[<>]=?)$/;

/** A script's top-level statements, or why it cannot be read. Nothing is run. */
export function parseScript(source: string, options: Partial<Options> = {}): Program["body"] | string {
  try {
    const { body } = parse(source, { ecmaVersion: "latest", allowAwaitOutsideFunction: true, ...options });
    return depthOf(body) > MAX_DEPTH ? `It is nested more than ${MAX_DEPTH} deep` : body;
  } catch (error) {
    return error instanceof Error ? error.message : String(error);
  }
}

export function compiles(source: string): boolean {
  return typeof parseScript(source) !== "string";
}

export function namesIn(pattern: Pattern | null | undefined): string[] {
  switch (pattern?.type) {
    case "Identifier":
      return [pattern.name];
    case "ArrayPattern":
      return pattern.elements.flatMap(namesIn);
    case "ObjectPattern":
      return pattern.properties.flatMap((part) => namesIn(part.type === "Property" ? part.value : part));
    case "AssignmentPattern":
      return namesIn(pattern.left);
    case "RestElement":
      return namesIn(pattern.argument);
    default:
      return [];
  }
}

/** Every node under `roots`, but for those that `skip` picks and all that they hold. */
export function nodesIn(roots: readonly AnyNode[], skip?: (node: AnyNode) => boolean): AnyNode[] {
  const nodes = roots.filter((root) => !skip?.(root));
  for (const node of nodes) for (const child of childrenOf(node)) if (!skip?.(child)) nodes.push(child);
  return nodes;
}

/** A statement such as `f(1) === 2;`, whose result is dropped. */
export function isBareComparison(node: AnyNode): boolean {
  const expression = node.type === "ExpressionStatement" ? node.expression : null;
  return expression?.type === "BinaryExpression" && COMPARISON.test(expression.operator);
}

/** Leaves out the identifiers that name a property or a label rather than a variable. */
function childrenOf(node: AnyNode): AnyNode[] {
  const isComputed = "computed" in node && node.computed;
  const children: AnyNode[] = [];
  for (const [field, value] of Object.entries(node)) {
    if (field === "label" || field === "meta" || ((field === "key" || field === "property") && !isComputed)) continue;
    for (const child of Array.isArray(value) ? value : [value])
      if (typeof child?.type === "string") children.push(child);
  }
  return children;
}

function depthOf(roots: readonly AnyNode[]): number {
  let depth = 0;
  for (let level = roots; level.length > 0; level = level.flatMap(childrenOf)) depth++;
  return depth;
}
