import type { AnyNode } from "acorn";
import { nodesIn } from "../../../lib/javascript.ts";
import { assertionsIn, type Range } from "./assertions.ts";
import { type Counts, firstSkipped, spansOf } from "./coverage.ts";
import { operandsIn } from "./operands.ts";

/** The name under which the tests get the harness's `watch`. */
export const WATCH_NAME = "__watch";

export interface Instrumented {
  /** It has the lines of the original. */
  source: string;
  /** The line of the first assertion that did not run. */
  skippedLine(counts: Counts): number | null;
}

interface Wrap extends Range {
  before: string;
  after: string;
}

/** Rewrites tests so that they report which assertions ran, and fail where they take a promise for its value. */
export function instrument(tests: string, statements: readonly AnyNode[]): Instrumented {
  const nodes = nodesIn(statements);
  const assertions = assertionsIn(nodes);
  const spans = spansOf(nodes, assertions);
  const counting = spans.map(({ kind, start, end }, index): Wrap => {
    const begin = `${WATCH_NAME}.begin(${index})`;
    return kind === "statements"
      ? { start, end, before: `${begin};`, after: `;${WATCH_NAME}.end(${index});` }
      : { start, end, before: `${WATCH_NAME}.end(${index}, ${begin}, (`, after: "))" };
  });
  const watching = operandsIn(nodes, assertions).map(({ node: { start, end }, search }): Wrap => {
    const [method, rest] = search ? ["searched", `, "${search}"`] : ["settled", ""];
    return { start, end, before: `${WATCH_NAME}.${method}((`, after: `)${rest})` };
  });
  return {
    source: wrapped(tests, [...counting, ...watching]),
    skippedLine(counts) {
      const skipped = firstSkipped(nodes, spans, counts);
      return skipped && tests.slice(0, skipped.start).split("\n").length;
    },
  };
}

/** Of two wraps of the same range, the earlier is the outer one. */
function wrapped(source: string, wraps: readonly Wrap[]): string {
  const outerFirst = wraps.toSorted((a, b) => a.start - b.start || b.end - a.end);
  const insertions = [
    ...outerFirst.toReversed().map(({ end, after }) => ({ at: end, text: after })),
    // The space keeps a keyword apart, as in `return[1].every(f)`.
    ...outerFirst.map(({ start, before }) => ({ at: start, text: ` ${before}` })),
  ].sort((a, b) => a.at - b.at);
  const pieces = insertions.map(({ at, text }, index) => source.slice(insertions[index - 1]?.at ?? 0, at) + text);
  return pieces.join("") + source.slice(insertions.at(-1)?.at ?? 0);
}
