import { type AnyNode, type Options, type Pattern, type Program, parse } from "acorn";

/** A script's top-level statements, or why it cannot be read. Nothing is run. */
export function parseScript(source: string, options: Partial<Options> = {}): Program["body"] | string {
  try {
    return parse(source, { ecmaVersion: "latest", allowAwaitOutsideFunction: true, ...options }).body;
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

/** Every node under `roots`, but for the identifiers that name a property or a label rather than a variable. */
export function nodesIn(roots: readonly AnyNode[]): AnyNode[] {
  const nodes = [...roots];
  for (const node of nodes) {
    const isComputed = "computed" in node && node.computed;
    for (const [field, value] of Object.entries(node)) {
      if (field === "label" || field === "meta" || ((field === "key" || field === "property") && !isComputed)) continue;
      for (const child of [value].flat()) if (typeof child?.type === "string") nodes.push(child);
    }
  }
  return nodes;
}
