import type Fraction from "fraction.js";
import type { Cursor } from "./cursor.ts";
import { CannotTell } from "./errors.ts";
import { fraction } from "./polynomial.ts";
import { call, isCall, nodesOf, type Tree } from "./tree.ts";

const numberTree = (value: Fraction): Tree => ({ kind: "number", value, places: 0 });

/** A sum or a product over an index, written out term by term. */
export function writtenOut(cursor: Cursor, name: string, index: string, bounds: Tree[], term: Tree): Tree {
  const [from, to] = bounds.map(wholeNumber);
  if (from === undefined || to === undefined || to < from) {
    throw new CannotTell("An index must run upward between two whole numbers that are written out.");
  }
  const count = Number(to - from + 1n);
  cursor.grow(count * nodesOf(term).length);
  const at = (tree: Tree, value: Tree): Tree => {
    if (tree.kind === "variable" && tree.name.endsWith(`_${index}`)) throw new CannotTell("A sequence is not known.");
    if (tree.kind === "variable" ? tree.name === index : isCall(tree, index)) return value;
    return tree.kind === "call" ? call(tree.name, ...tree.args.map((arg) => at(arg, value))) : tree;
  };
  const terms = Array.from({ length: count }, (_, turn) => at(term, numberTree(fraction(from + BigInt(turn)))));
  return call(name === "sum" ? "add" : "multiply", ...terms);
}

/** What the dots of `1 + 3 + … + 99` add up to, where the numbers go in even steps. */
export function leftOut(before: Tree[], last: Tree): Tree {
  const unclear = new CannotTell("The dots must stand among whole numbers that go in even steps.");
  const numbers = before.flatMap((tree) => wholeNumber(tree) ?? []);
  const [first, second] = numbers;
  const end = wholeNumber(last);
  if (numbers.length < before.length || first === undefined || second === undefined || end === undefined) throw unclear;
  const step = second - first;
  if (step === 0n || numbers.some((number, place) => number !== first + BigInt(place) * step)) throw unclear;
  const next = first + BigInt(numbers.length) * step;
  const count = (end - next) / step;
  if (count < 0n || next + count * step !== end) throw unclear;
  if (numbers.length === 2 && mayBePowers(first, second, end)) throw unclear;
  return numberTree(fraction(count * (next + end - step), 2n));
}

/** Two terms do not tell `1 + 3 + … + 81` from the powers of 3, nor `1 + 4 + … + 100` from the squares. */
function mayBePowers(first: bigint, second: bigint, end: bigint): boolean {
  if (first <= 0n || second <= first) return false;
  let power = second;
  while (second % first === 0n && power < end) power *= second / first;
  if (power === end) return true;
  return [2, 3].some((degree) => {
    const [a = 0, b, c = 0] = [first, second, end].map((number) => exactRoot(Number(number), degree));
    return a > 0 && b === a + 1 && c > 0;
  });
}

function exactRoot(number: number, degree: number): number | undefined {
  const root = Math.round(number ** (1 / degree));
  return root ** degree === number ? root : undefined;
}

function wholeNumber(tree: Tree): bigint | undefined {
  if (tree.kind === "number") return tree.value.d === 1n ? tree.value.s * tree.value.n : undefined;
  const size = tree.kind === "call" && tree.name === "negate" && tree.args[0] ? wholeNumber(tree.args[0]) : undefined;
  return size === undefined ? undefined : -size;
}
