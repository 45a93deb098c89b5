import type { AnyNode } from "acorn";
import { holds, isAssert, nameOf, type Range } from "./assertions.ts";

/** A stretch of the tests that must run to its end every time that it begins. */
export interface Span extends Range {
  kind: "expression" | "statements";
  /** The assertion that it leads to. */
  assertion: AnyNode;
}

/** How often each span began and ended. */
export type Counts = [begun: (number | null)[], ended: (number | null)[]];

const JUMP = /^(?:Return|Break|Continue)Statement$|^YieldExpression$/;

/** Each assertion, and each block up to its last assertion, where only an error can leave the block before that. */
export function spansOf(nodes: readonly AnyNode[], assertions: readonly AnyNode[]): Span[] {
  const known = new Set(assertions);
  const hidden = new Set(nodes.flatMap(jumpHidingErrorIn));
  const jumps = nodes.filter((node) => JUMP.test(node.type) && !hidden.has(node));
  const blocks = nodes.flatMap((node): Span[] => {
    if (node.type !== "BlockStatement") return [];
    const first = node.body.find((statement) => !("directive" in statement));
    const last = node.body.findLast((statement) => known.has(expressionOf(statement)));
    if (!first || !last || first === last) return [];
    const span: Span = { kind: "statements", start: first.start, end: last.end, assertion: expressionOf(last) };
    return jumps.some((jump) => holds(span, jump)) ? [] : [span];
  });
  const own = assertions.map(
    (each): Span => ({ kind: "expression", start: each.start, end: each.end, assertion: each }),
  );
  return [...blocks, ...own];
}

/** The `continue` of `catch { continue }`. Where a handler only logs and leaves, it is the error that skips what follows. */
function jumpHidingErrorIn(node: AnyNode): AnyNode[] {
  if (node.type !== "CatchClause") return [];
  const [first] = node.body.body.filter((statement) => !isLogging(expressionOf(statement)));
  return first && JUMP.test(first.type) && !("argument" in first && first.argument) ? [first] : [];
}

function isLogging(node: AnyNode): boolean {
  if (node.type !== "CallExpression" || node.callee.type !== "MemberExpression") return false;
  return nameOf(node.callee.object) === "console" && !isAssert(node.callee);
}

/** The first assertion that never ran, or that an error skipped. Of the branches of an `if`, one is enough. */
export function firstSkipped(
  nodes: readonly AnyNode[],
  spans: readonly Span[],
  [begun, ended]: Counts,
): AnyNode | null {
  const ran = spans.filter((_, index) => begun[index]);
  const hasRun = (branch: Range): boolean => ran.some((span) => holds(branch, span));
  const notTaken = nodes
    .map(branchesOf)
    .flatMap((branches) => (branches.some(hasRun) ? branches.filter((branch) => !hasRun(branch)) : []));
  const skipped = spans.filter((span, index) =>
    begun[index] ? begun[index] !== ended[index] : !notTaken.some((branch) => holds(branch, span)),
  );
  return skipped.map(({ assertion }) => assertion).sort((a, b) => a.start - b.start)[0] ?? null;
}

function branchesOf(node: AnyNode): AnyNode[] {
  if (node.type === "SwitchStatement") return node.cases;
  const isChoice = node.type === "IfStatement" || node.type === "ConditionalExpression";
  return isChoice && node.alternate ? [node.consequent, node.alternate] : [];
}

function expressionOf(statement: AnyNode): AnyNode {
  const expression = statement.type === "ExpressionStatement" ? statement.expression : statement;
  return expression.type === "AwaitExpression" ? expression.argument : expression;
}
