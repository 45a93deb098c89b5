import type { AnyNode } from "acorn";
import { namesIn, nodesIn, parseScript } from "../../../lib/javascript.ts";

/** A top-level declaration, with the statements that follow it and set it up. */
export interface Definition {
  names: string[];
  source: string;
}

/** A model's code, taken apart. */
export interface Source {
  definitions: Definition[];
  /** The statements that assert or print, which are no part of an answer. */
  checks: string[];
}

/** Models add these from habit, and a script has no modules. */
const MODULE_SYNTAX =
  /^(?:(?:const|let|var) assert ?= ?require\(|import assert |(?:module\.)?exports\b|export (?:\{|default [\w$]+;?$))/;

/** A string says why it does not compile. */
export function readSource(code: string): Source | string {
  const statements = parseScript(code, { allowImportExportEverywhere: true });
  if (typeof statements === "string") return statements;
  const source: Source = { definitions: [], checks: [] };
  for (const outer of statements) {
    if (outer.type === "EmptyStatement" || MODULE_SYNTAX.test(code.slice(outer.start, outer.end))) continue;
    const statement = ("declaration" in outer && outer.declaration) || outer;
    // The statement that follows may be another one than it was, so no semicolon is left to be inferred.
    const written = code.slice(statement.start, statement.end);
    const text = /^(?:Variable|Expression)/.test(statement.type) && !written.endsWith(";") ? `${written};` : written;
    const names = definedBy(statement);
    const last = source.definitions.at(-1);
    if (names.length === 0 && isCheck(statement)) source.checks.push(text);
    else if (names.length === 0 && last) last.source += `\n\n${text}`;
    else source.definitions.push({ names, source: text });
  }
  return source;
}

function definedBy(statement: AnyNode): string[] {
  if (statement.type === "VariableDeclaration") return statement.declarations.flatMap(({ id }) => namesIn(id));
  if (statement.type === "FunctionDeclaration" || statement.type === "ClassDeclaration") return namesIn(statement.id);
  const expression = statement.type === "ExpressionStatement" ? statement.expression : null;
  return expression?.type === "AssignmentExpression" ? namesIn(expression.left) : [];
}

function isCheck(statement: AnyNode): boolean {
  if (statement.type === "ExpressionStatement" && statement.expression.type === "AssignmentExpression") return false;
  return nodesIn([statement]).some((node) => node.type === "Identifier" && /^(?:assert|console)$/.test(node.name));
}

/** `later`, after whatever of `earlier` it does not define anew. */
export function buildOn(earlier: readonly Definition[], later: readonly Definition[]): Definition[] {
  const names = new Set(namesOf(later));
  const isReplaced = (old: Definition): boolean =>
    old.names.length === 0 ? join(later).includes(old.source) : old.names.some((name) => names.has(name));
  return [...earlier.filter((old) => !isReplaced(old)), ...later];
}

export function namesOf(definitions: readonly Definition[]): string[] {
  return [...new Set(definitions.flatMap(({ names }) => names))];
}

export function join(definitions: readonly Definition[]): string {
  return definitions.map(({ source }) => source).join("\n\n");
}

/** None where the code does not compile. */
export function definitionsIn(code: string): Definition[] {
  const source = readSource(code);
  return typeof source === "string" ? [] : source.definitions;
}

/** The code as written, unless it holds checks or module syntax: then only its definitions. */
export function asAnswer(code: string): string {
  const source = readSource(code);
  if (typeof source === "string" || source.definitions.length === 0) return code;
  return source.checks.length > 0 || /\b(?:exports?|import|require)\b/.test(code) ? join(source.definitions) : code;
}
