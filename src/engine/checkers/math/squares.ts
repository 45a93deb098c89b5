import type Fraction from "fraction.js";
import type { Work } from "../../domain/checker.ts";
import { charge, fraction, type Term } from "./polynomial.ts";
import type { Relation } from "./tree.ts";
import { isPolynomial, type Value } from "./value.ts";

const ZERO = fraction(0n);
const SIGNS: Partial<Record<Relation, bigint>> = { "≥": 1n, ">": 1n, "≤": -1n, "<": -1n };

/** Whether an inequality holds everywhere because its sides differ by a sum of squares. */
export function isSumOfSquares(work: Work, difference: Value, relation: Relation): boolean {
  const sign = SIGNS[relation];
  if (sign === undefined || !isPolynomial(difference)) return false;
  const terms = [...difference.top.values()].map((term) => ({ ...term, coefficient: term.coefficient.mul(sign) }));
  if (!terms.every(({ factors }) => factors.every(({ atom, exponent }) => atom.isVariable && exponent.d === 1n)))
    return false;
  const areSquares = terms.every(
    ({ coefficient, factors }) => coefficient.s > 0n && factors.every(({ exponent }) => exponent.n % 2n === 0n),
  );
  const least = areSquares
    ? (terms.find(({ factors }) => factors.length === 0)?.coefficient ?? ZERO)
    : leastOfQuadratic(work, terms);
  return least !== null && (relation === ">" || relation === "<" ? least.gt(0) : least.gte(0));
}

/** Completes the square in each variable in turn. Null where the degree is above 2, or there is no least value. */
function leastOfQuadratic(work: Work, terms: Term[]): Fraction | null {
  // A symmetric matrix, in which "" names the row and column of the number 1.
  const matrix = new Map<string, Fraction>();
  const at = (row: string, column: string): Fraction => matrix.get(`${row} ${column}`) ?? ZERO;
  const variables = new Set<string>();
  for (const { coefficient, factors } of terms) {
    if (factors.some(({ exponent }) => exponent.lt(1) || exponent.gt(2))) return null;
    const names = factors.flatMap(({ atom, exponent }) => Array<string>(Number(exponent.n)).fill(atom.name));
    if (names.length > 2) return null;
    const [a = "", b = ""] = names;
    const entry = a === b ? coefficient : coefficient.div(2);
    matrix.set(`${a} ${b}`, entry).set(`${b} ${a}`, entry);
    for (const name of names) variables.add(name);
  }
  const order = [...variables];
  for (const [place, name] of order.entries()) {
    const rest = [...order.slice(place + 1), ""];
    const pivot = at(name, name);
    if (pivot.equals(0) && rest.every((other) => at(name, other).equals(0))) continue;
    if (pivot.lte(0)) return null;
    for (const row of rest) {
      for (const column of rest) {
        const share = at(row, name).mul(at(name, column)).div(pivot);
        charge(work, at(row, column), share);
        matrix.set(`${row} ${column}`, at(row, column).sub(share));
      }
    }
  }
  return at("", "");
}
