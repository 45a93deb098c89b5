import { invalid, type Verdict, valid, type Work } from "../../domain/checker.ts";
import type { Evaluation } from "./evaluate.ts";
import { needInteger } from "./integers.ts";
import { describe, isNonzero, isReal, shorten, signOf } from "./measure.ts";
import { absolute } from "./powers.ts";
import { exactly, type MathResult, orUndecided, roughly, undecided } from "./result.ts";
import type { Link, Tree } from "./tree.ts";
import {
  atomsIn,
  integer,
  isConstant,
  isImaginary,
  isZero,
  multiply,
  subtract,
  type Value,
  wholePower,
} from "./value.ts";

const SIGNS = { "<": [-1], "≤": [-1, 0], ">": [1], "≥": [0, 1] };

/** Decides a link whose sides differ by a constant. Gives nothing where the difference depends on a variable. */
export function decideLink(evaluation: Evaluation, link: Link): MathResult | undefined {
  const { work } = evaluation;
  const { relation } = link;
  if (relation === "≡") return decideCongruence(evaluation, link);
  const [left, right] = [evaluation.of(link.left), evaluation.of(link.right)];
  const difference = subtract(work, left, right);
  if (!isConstant(difference)) return undefined;
  const sides = isZero(difference)
    ? `both sides come to ${describe(work, right)}`
    : `the left side comes to ${describe(work, left)} and the right side to ${describe(work, right)}`;
  const reason = `In ${shorten(link.text)}, ${sides}.`;
  const verdict = (holds: boolean): MathResult => exactly((holds ? valid : invalid)(reason));
  if (relation === "≈") return isZero(difference) ? verdict(true) : decideRounding(work, link, left, right, reason);
  if (relation !== "=" && relation !== "≠") {
    if (atomsIn(left).some(isImaginary)) return undecided("Complex numbers have no order.");
    return verdict(SIGNS[relation].includes(signOf(work, difference)));
  }
  if (isZero(difference)) return verdict(relation === "=");
  if (isNonzero(work, difference)) {
    if (relation === "≠") return verdict(true);
    const decimal = (writtenNumber(link.right)?.places ?? 0) > 0 && isReal(left);
    const rounded = decimal && orUndecided(() => decideRounding(work, link, left, right, reason)).verdict === "valid";
    return exactly(invalid(rounded ? `${reason} Write ≈ for a rounded value.` : reason));
  }
  if (relation === "=" && evaluation.isModerate()) return roughly(valid(`${reason} They agree to 100 decimal places.`));
  return undecided(`${reason} They are too close to tell apart.`);
}

function decideCongruence(evaluation: Evaluation, link: Link): MathResult | undefined {
  const modulus = link.modulus ? evaluation.of(link.modulus) : integer(0n);
  const sides = [link.left, link.right].map((side) => evaluation.modulo(side, modulus));
  if (![modulus, ...sides].every(isConstant)) return undefined;
  const size = needInteger(modulus);
  if (size <= 0n) return undecided("A modulus must be positive.");
  const [left, right] = sides.map((side) => ((needInteger(side) % size) + size) % size);
  const reason = shorten(`Modulo ${size}, the left side comes to ${left} and the right side to ${right}.`);
  return exactly((left === right ? valid : invalid)(reason));
}

type WrittenNumber = Extract<Tree, { kind: "number" }>;

function writtenNumber(tree: Tree): WrittenNumber | undefined {
  if (tree.kind === "number") return tree;
  const [inner] = tree.kind === "call" && tree.name === "negate" ? tree.args : [];
  if (inner) return writtenNumber(inner);
  const [percentage] = tree.kind === "call" && tree.name === "percent" ? tree.args : [];
  const number = percentage && writtenNumber(percentage);
  return number && { ...number, places: number.places + 2 };
}

/** `≈` holds where a written number is the other side rounded or cut off, and fails only where it is far from that. */
function decideRounding(work: Work, link: Link, left: Value, right: Value, reason: string): MathResult {
  const verdicts = [
    { written: writtenNumber(link.right), value: right, exact: left },
    { written: writtenNumber(link.left), value: left, exact: right },
  ].flatMap(({ written, value, exact }) => (written ? [closeness(work, written, value, exact)] : []));
  if (verdicts.includes("valid")) return roughly(valid(reason));
  if (verdicts.length > 0 && !verdicts.includes("unknown")) return exactly(invalid(reason));
  return undecided(`${reason} Whether that is close enough is a matter of judgement.`);
}

function closeness(work: Work, written: WrittenNumber, value: Value, exact: Value): Verdict {
  const gap = absolute(work, subtract(work, exact, value));
  const against = (limit: Value): number => signOf(work, subtract(work, gap, limit));
  const share = (percent: bigint): Value => multiply(work, absolute(work, exact), integer(percent, 100n));
  const unit = wholePower(work, integer(10n), BigInt(-written.places));
  if (against(multiply(work, unit, integer(1n, 2n))) <= 0) return "valid";
  const isSmaller = signOf(work, subtract(work, absolute(work, value), absolute(work, exact))) < 0;
  if (written.places > 0 && isSmaller && against(unit) < 0 && against(share(1n)) <= 0) return "valid";
  const zeros = written.places === 0 ? (/(?<=[1-9])0+$/.exec(String(written.value.n))?.[0].length ?? 0) : 0;
  const roundest = multiply(work, unit, integer(10n ** BigInt(zeros)));
  return against(roundest) <= 0 || against(share(2n)) <= 0 ? "unknown" : "invalid";
}
