import { type Pattern, type Program, parse } from "acorn";

export interface Outline {
  /** The variables declared at the top level, in order. */
  variables: string[];
  /** After a loop or a declaration, the completion value is a leftover such as that of `count++`. */
  endsInValue: boolean;
}

function namesIn(pattern: Pattern | null): string[] {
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

function readStatements(source: string): Program["body"] {
  try {
    return parse(source, { ecmaVersion: "latest", allowAwaitOutsideFunction: true }).body;
  } catch {
    // QuickJS alone decides what compiles.
    return [];
  }
}

export function outline(source: string): Outline {
  const statements = readStatements(source);
  const last = statements.findLast(({ type }) => type !== "EmptyStatement" && type !== "FunctionDeclaration");
  return {
    variables: statements.flatMap((statement) =>
      statement.type === "VariableDeclaration" ? statement.declarations.flatMap(({ id }) => namesIn(id)) : [],
    ),
    endsInValue: !/^(For|While|DoWhile|Labeled|Variable|Class)/.test(last?.type ?? ""),
  };
}
