import Fraction from "fraction.js";
import type { Work } from "../../domain/checker.ts";
import { type Ball, bitLength } from "./ball.ts";
import { CannotTell } from "./errors.ts";

/** What a polynomial is written in: a variable, a constant such as pi or sin(1), or the base of a root. */
export interface Atom {
  /** Atoms with one name have one value. */
  name: string;
  /** Set for a real constant; for the base of a root, the ball is of its logarithm. */
  ball?: Ball;
  /** Set for the base of a root, whose exponent stays below 1: the whole part is multiplied out. */
  radicand?: Polynomial;
  isVariable?: boolean;
}

export interface Factor {
  atom: Atom;
  exponent: Fraction;
}

export interface Term {
  coefficient: Fraction;
  factors: readonly Factor[];
}

/** Terms by the text of their factors. No coefficient is zero. */
export type Polynomial = ReadonlyMap<string, Term>;

export const MAX_BITS = 40_000;
const MAX_NAME = 4000;
export const ONE = new Fraction(1n, 1n);

export const fraction = (top: bigint, bottom = 1n): Fraction => new Fraction(top, bottom);
export const bitsOf = ({ n, d }: Fraction): number => (n < 1e9 && d < 1e9 ? 32 : bitLength(n) + bitLength(d));

/** Pays for adding or multiplying two fractions. Reducing one costs the square of its length. */
export function charge(work: Work, a: Fraction, b: Fraction): void {
  const bits = bitsOf(a) + bitsOf(b);
  if (bits > MAX_BITS * 2) throw new CannotTell("A number is too large to work with.");
  const words = bits / 64;
  work.spend(2 + (a.d === 1n && b.d === 1n ? words / 4 : words + (words * words) / 8));
}

function showFactor({ atom, exponent }: Factor): string {
  if (exponent.equals(1)) return atom.name;
  if (exponent.d === 1n) return `${atom.name}^${exponent.n}`;
  if (exponent.d === 2n) return atom.name === "-1" ? "i" : `sqrt(${atom.name})`;
  return `(${atom.name})^(${exponent.toFraction()})`;
}

export function monomial(coefficient: Fraction, factors: readonly Factor[] = []): Polynomial {
  const key = factors.map(showFactor).join("*");
  if (key.length > MAX_NAME) throw new CannotTell("An expression is too large to work with.");
  return new Map(coefficient.n === 0n ? [] : [[key, { coefficient, factors }]]);
}

function addInto(work: Work, total: Map<string, Term>, addend: Polynomial): void {
  for (const [key, term] of addend) {
    const earlier = total.get(key)?.coefficient;
    work.spend(1 + key.length / 16);
    if (earlier) charge(work, earlier, term.coefficient);
    const coefficient = earlier ? earlier.add(term.coefficient) : term.coefficient;
    if (coefficient.n === 0n) total.delete(key);
    else total.set(key, { coefficient, factors: term.factors });
  }
}

export function sumOf(work: Work, ...addends: Polynomial[]): Polynomial {
  const total = new Map<string, Term>();
  for (const addend of addends) addInto(work, total, addend);
  return total;
}

export function productOf(work: Work, a: Polynomial, b: Polynomial): Polynomial {
  const total = new Map<string, Term>();
  for (const left of a.values()) for (const right of b.values()) addInto(work, total, multiplyTerms(work, left, right));
  return total;
}

export const scaled = (work: Work, a: Polynomial, by: Fraction): Polynomial => productOf(work, a, monomial(by));

const identity = ({ name, radicand }: Atom): string => (radicand ? `√${name}` : name);

function multiplyTerms(work: Work, a: Term, b: Term): Polynomial {
  charge(work, a.coefficient, b.coefficient);
  work.spend(2 * (a.factors.length + b.factors.length));
  const merged = new Map(a.factors.map((factor) => [identity(factor.atom), factor]));
  const carried: Polynomial[] = [];
  for (const { atom, exponent: added } of b.factors) {
    const earlier = merged.get(identity(atom))?.exponent;
    if (earlier) charge(work, earlier, added);
    let exponent = earlier?.add(added) ?? added;
    if (atom.radicand && exponent.gte(1)) {
      carried.push(atom.radicand);
      exponent = exponent.sub(1);
    }
    if (exponent.n === 0n) merged.delete(identity(atom));
    else merged.set(identity(atom), { atom, exponent });
  }
  const factors = [...merged].sort(([x], [y]) => (x < y ? -1 : 1)).map(([, factor]) => factor);
  const product = monomial(a.coefficient.mul(b.coefficient), factors);
  return carried.reduce((result, radicand) => productOf(work, result, radicand), product);
}

export const degreeOf = ({ factors }: Term): number =>
  factors.reduce((sum, { exponent }) => sum + exponent.valueOf(), 0);

/** Highest degree first, in an order that does not depend on how the polynomial was built. */
export function termsOf(polynomial: Polynomial): [string, Term][] {
  return [...polynomial].sort(([x, a], [y, b]) => degreeOf(b) - degreeOf(a) || (x < y ? -1 : 1));
}

export function atomsOf(polynomial: Polynomial): Atom[] {
  return [...polynomial.values()].flatMap(({ factors }) => factors.map(({ atom }) => atom));
}

export function showPolynomial(polynomial: Polynomial): string {
  const terms = termsOf(polynomial).map(([key, { coefficient }]) => {
    const number = coefficient.toFraction();
    if (key === "") return number;
    return coefficient.abs().equals(1) ? number.replace("1", "") + key : `${number}*${key}`;
  });
  return terms.join(" + ").replaceAll("+ -", "- ") || "0";
}
