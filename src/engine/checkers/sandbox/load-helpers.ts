import type { AnyNode } from "acorn";
import { nodesIn, parseScript } from "../../../lib/javascript.ts";
import { tablesOf } from "../../documents/tables.ts";
import type { Document } from "../../domain/document.ts";
import { DATES } from "./guest/dates.ts";
import { DECIMAL } from "./guest/decimal.ts";
import { HELPERS } from "./guest/helpers.ts";
import { ORDERING } from "./guest/ordering.ts";
import { SEARCH } from "./guest/search.ts";
import { TABLES } from "./guest/tables.ts";

const OPTIONAL: [names: string[], script: string][] = [
  [["sum", "round"], DECIMAL],
  [["addHours", "addDays", "addMonths", "addYears", "daysBetween", "weekday", "formatDate"], DATES],
  [["solutions", "choiceThatHolds", "ordering"], SEARCH],
  [["ordering"], ORDERING],
];
const OPTIONAL_NAMES = new Set(OPTIONAL.flatMap(([names]) => names));

const mentions = (source: string, names: readonly string[]): boolean =>
  new RegExp(`(?<![\\w$])(?<!Math\\.)(?:${names.join("|")})(?![\\w$])`).test(source);

/** The scripts to run before a program. Most programs need few, so only those that it names are loaded. */
export function helpersFor(source: string, documents: readonly Document[]): string[] {
  const scripts = [HELPERS, ...OPTIONAL.flatMap(([names, script]) => (mentions(source, names) ? script : []))];
  if (mentions(source, ["documents"])) {
    scripts.push(`globalThis.documents = Object.fromEntries(${parsed(documents.map(({ id, text }) => [id, text]))})`);
  }
  if (mentions(source, ["tables"])) scripts.push(`(${TABLES})(${parsed(tablesOf(documents))})`);
  return scripts;
}

/** QuickJS reads JSON faster than the same value as code, and JSON gives `__proto__` no meaning. */
function parsed(value: unknown): string {
  return `JSON.parse(${JSON.stringify(JSON.stringify(value))})`;
}

/**
 * Lets `const weekday = weekday(date)` mean the helper, as its writer does. In JavaScript the new variable hides the
 * helper, and the line can only throw.
 */
export function withHelpersUnhidden(source: string): string {
  const statements = mentions(source, [...OPTIONAL_NAMES]) ? parseScript(source) : [];
  if (typeof statements === "string") return source;
  const isFunction = (node: AnyNode): boolean => /Function/.test(node.type);
  const places = nodesIn(statements).flatMap((node) => {
    if (node.type !== "VariableDeclarator" || node.id.type !== "Identifier" || !node.init) return [];
    const { name } = node.id;
    return nodesIn(OPTIONAL_NAMES.has(name) ? [node.init] : [], isFunction).flatMap((call) =>
      call.type === "CallExpression" && call.callee.type === "Identifier" && call.callee.name === name
        ? call.start
        : [],
    );
  });
  return places
    .toSorted((a, b) => b - a)
    .reduce((code, at) => `${code.slice(0, at)}globalThis.${code.slice(at)}`, source);
}
