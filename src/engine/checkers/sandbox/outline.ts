import { namesIn, parseScript } from "../../../lib/javascript.ts";

export interface Outline {
  /** The variables declared at the top level, in order. */
  variables: string[];
  /** After a loop or a declaration, the completion value is a leftover such as that of `count++`. */
  endsInValue: boolean;
  endsInVariable: boolean;
}

export function outline(source: string): Outline {
  const parsed = parseScript(source);
  // QuickJS alone decides what compiles.
  const statements = typeof parsed === "string" ? [] : parsed;
  const last = statements.findLast(({ type }) => type !== "EmptyStatement" && type !== "FunctionDeclaration");
  return {
    variables: statements.flatMap((statement) =>
      statement.type === "VariableDeclaration" ? statement.declarations.flatMap(({ id }) => namesIn(id)) : [],
    ),
    endsInValue: !/^(For|While|DoWhile|Labeled|Variable|Class)/.test(last?.type ?? ""),
    endsInVariable: last?.type === "VariableDeclaration",
  };
}
