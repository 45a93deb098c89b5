import { approximate, compareWithin } from "../../checkers/math/index.ts";
import type { Work } from "../../domain/checker.ts";
import { unitsAgree } from "./unit.ts";
import { type Quantity, resultOf, type Value } from "./value.ts";

/** A decimal with this many significant digits stands for the number that rounds to it. */
const ENOUGH_DIGITS = 6;
/** What reading two texts costs, besides their length. */
const READING_STEPS = 100;
/** A unit that is also a factor: 50% is 50 or 0.5. */
const FACTORS = new Map([
  ["%", "/ 100"],
  ["°", "* \\pi / 180"],
]);

export function sameValue(given: Value, wanted: Value, work: Work): boolean {
  if (given.kind === "equation" && wanted.kind === "equation") {
    if (sameMath(given.source, wanted.source, work)) return true;
    if (/^[a-z]$/i.test(given.left) && /^[a-z]$/i.test(wanted.left) && given.left !== wanted.left) return false;
  }
  const [a, b] = [resultOf(given), resultOf(wanted)];
  if (a.kind === "equation" || b.kind === "equation") return false;
  if (a.kind === "ambiguous") return matchesAmbiguous(a.items, b, (list) => sameValue(list, b, work), work);
  if (b.kind === "ambiguous") return matchesAmbiguous(b.items, a, (list) => sameValue(a, list, work), work);
  // "1/2 or 0.5" gives one value twice.
  if (a.kind === "list" && b.kind === "quantity") return a.items.every((item) => sameValue(item, b, work));
  if (a.kind === "quantity" || b.kind === "quantity") {
    return a.kind === "quantity" && b.kind === "quantity" && sameQuantity(a, b, work);
  }
  if (a.items.length !== b.items.length) return false;
  if (b.kind !== "tuple") return (a.kind === b.kind || isInequalities(a, b)) && inAnyOrder(a.items, b.items, work);
  return bracketsAgree(a, b.brackets) && inOrder(a.items, b.items, work);
}

/** `3,5` is a list beside a plain list. Beside `5,3` it may be a number, so the order of its items counts. */
function matchesAmbiguous(items: Value[], other: Value, matches: (list: Value) => boolean, work: Work): boolean {
  if (other.kind === "ambiguous") return other.items.length === items.length && inOrder(items, other.items, work);
  if (other.kind !== "quantity") return matches({ kind: "list", items });
  // `0,75` is seldom a list, so it may equal a number.
  const [whole, fraction, ...more] = items.map(resultOf);
  if (whole?.kind !== "quantity" || fraction?.kind !== "quantity" || more.length > 0) return false;
  return /^-?0$/.test(whole.math) && sameQuantity({ ...fraction, math: `${whole.math}.${fraction.math}` }, other, work);
}

/** `x < 2, x > 3` for a union of intervals. */
function isInequalities(given: Value, wanted: Value): boolean {
  return given.kind === "list" && wanted.kind === "union";
}

function bracketsAgree(given: Value, wanted: string): boolean {
  if (given.kind !== "tuple") return given.kind === "list" && (wanted === "()" || wanted === "matrix");
  const pair = [given.brackets, wanted];
  // Only a pair can be an interval, whose brackets matter.
  const isLoose = pair.includes("matrix") || given.items.length > 2;
  return given.brackets === wanted || (isLoose && !pair.includes("(]") && !pair.includes("[)"));
}

function inOrder(given: Value[], wanted: Value[], work: Work): boolean {
  return given.every((item, index) => sameValue(item, wanted[index] as Value, work));
}

function inAnyOrder(given: Value[], wanted: Value[], work: Work): boolean {
  const left = [...wanted];
  return given.every((item) => {
    const index = left.findIndex((other) => sameValue(item, other, work));
    return index >= 0 && left.splice(index, 1).length > 0;
  });
}

function sameQuantity(a: Quantity, b: Quantity, work: Work): boolean {
  if (!unitsAgree(a.unit, b.unit)) return false;
  if (sameMath(a.math, b.math, work) || roundsTo(b.math, a.math)) return true;
  const [marked, plain] = a.unit.measure === null ? [b, a] : [a, b];
  const factor = plain.unit.measure === null && FACTORS.get(marked.unit.measure ?? "");
  return Boolean(factor) && sameMath(`(${marked.math}) ${factor}`, plain.math, work);
}

function sameMath(a: string, b: string, work: Work): boolean {
  const tight = (text: string): string => text.replace(/(?<!\d) | (?!\d)/g, "");
  if (tight(a) === tight(b)) return a !== "";
  if (/^(?:-?[1-9]\d* ){2}$/.test(`${a} ${b} `) || `${a}${b}`.includes("∞")) return false;
  work.spend(READING_STEPS + 5 * (a.length + b.length));
  return compareWithin(work, a, b).verdict === "valid";
}

function roundsTo(exact: string, decimal: string): boolean {
  const places = /^-?\d+\.(\d+)$/.exec(decimal)?.[1]?.length ?? 0;
  const digits = decimal.replace(/^[-0.]+|\./g, "").length;
  if (places < 3 || digits < ENOUGH_DIGITS || /^-?[\d.]+$/.test(exact)) return false;
  const value = approximate(exact);
  const tolerance = Math.max(0.5 * 10 ** -places, Math.abs(value ?? 0) * Number.EPSILON);
  return value !== null && !Number.isInteger(value) && Math.abs(value - Number(decimal)) <= tolerance;
}
