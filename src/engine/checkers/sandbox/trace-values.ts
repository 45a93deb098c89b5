import type { AnyNode } from "acorn";
import { nodesIn, parseScript } from "../../../lib/javascript.ts";
import { tryParseJson } from "../../../lib/json.ts";
import type { Document } from "../../domain/document.ts";
import type { Sandbox } from "../../domain/sandbox.ts";

const MAX_ASSIGNMENTS = 100;
const VALUES = "__values";
const RECORDER = `var ${VALUES} = []; function __note(i, v) { if (typeof v === "number") ${VALUES}[i] = v; return v; }`;

/**
 * The numbers that a program gave its variables, inside functions too. Each assignment counts once, with its last value,
 * or a loop would seem to have reached every number that it passed.
 */
export function traceValues(sandbox: Sandbox, source: string, documents?: readonly Document[]): number[] {
  const statements = parseScript(source);
  if (typeof statements === "string") return [];
  const nodes = nodesIn(statements);
  const counters = new Set(nodesIn(nodes.flatMap(loopHeadOf)));
  const assigned = nodes.filter((node) => !counters.has(node)).flatMap(assignedBy);
  const insertions = assigned.slice(0, MAX_ASSIGNMENTS).flatMap(({ start, end }, index) => [
    { at: start, text: `__note(${index}, (` },
    { at: end, text: "))" },
  ]);
  const traced = insertions
    .toSorted((a, b) => b.at - a.at)
    .reduce((code, { at, text }) => code.slice(0, at) + text + code.slice(at), source);
  const execution = sandbox.run(`${RECORDER}\n${traced}`, { variable: VALUES, asAnswer: true, documents });
  const values = execution.status === "ok" ? tryParseJson(execution.result?.text ?? "") : null;
  return Array.isArray(values) ? values.filter((value) => typeof value === "number") : [];
}

function loopHeadOf(node: AnyNode): AnyNode[] {
  return node.type === "ForStatement" ? [node.init, node.update].flatMap((part) => part ?? []) : [];
}

function assignedBy(node: AnyNode): AnyNode[] {
  if (node.type === "AssignmentExpression") return [node];
  return node.type === "VariableDeclarator" && node.init ? [node.init] : [];
}
