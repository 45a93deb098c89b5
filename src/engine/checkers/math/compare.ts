import { invalid, valid, type Work } from "../../domain/checker.ts";
import { Evaluation } from "./evaluate.ts";
import { isNonzero, shorten } from "./measure.ts";
import { degreeOf } from "./polynomial.ts";
import { exactly, type MathResult, undecided } from "./result.ts";
import { solve } from "./system.ts";
import type { Link } from "./tree.ts";
import { asFraction, atomsIn, divide, isConstant, isZero, showValue, subtract, type Value } from "./value.ts";

const MIRRORS: Record<string, string> = { "=": "=", "≠": "≠", "<": ">", ">": "<", "≤": "≥", "≥": "≤" };

function isLinear(value: Value): boolean {
  return (
    atomsIn(value).every((atom) => atom.isVariable) && [...value.top.values()].every((term) => degreeOf(term) <= 1)
  );
}

/** Two relations are the same where one is the other rearranged or scaled. */
export function compareLinks(work: Work, a: Link, b: Link): MathResult {
  const evaluation = new Evaluation(work);
  const gap = (link: Link): Value => subtract(work, evaluation.of(link.left), evaluation.of(link.right));
  const [first, second] = [gap(a), gap(b)];
  const both = `${shorten(a.text)} and ${shorten(b.text)}`;
  const unsure = undecided(`${both} were not shown to say the same.`);
  if (isConstant(first) || isConstant(second) || !(a.relation in MIRRORS && b.relation in MIRRORS)) return unsure;
  if (evaluation.partial && showValue(first) !== showValue(second)) return unsure;
  const ratio = asFraction(divide(work, first, second));
  if (ratio && b.relation === (ratio.s > 0n ? a.relation : MIRRORS[a.relation]))
    return exactly(valid(`${both} say the same.`));
  const different = exactly(invalid(`${both} have different solutions.`));
  if (evaluation.partial) return unsure;
  if (isLinear(first) && isLinear(second)) return different;
  if (a.relation !== "=" || b.relation !== "=") return unsure;
  const { bindings } = solve(work, [a]);
  const under = new Evaluation(work, bindings);
  const rest = subtract(work, under.of(b.left), under.of(b.right));
  if (!isZero(rest)) return bindings.size > 0 && isConstant(rest) && isNonzero(work, rest) ? different : unsure;
  const back = new Evaluation(work, solve(work, [b]).bindings);
  return isZero(subtract(work, back.of(a.left), back.of(a.right))) ? exactly(valid(`${both} say the same.`)) : unsure;
}
