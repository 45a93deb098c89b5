import type Fraction from "fraction.js";
import type { Work } from "../../domain/checker.ts";
import { bitLength } from "./ball.ts";
import { CannotTell, NoValue } from "./errors.ts";
import {
  type Atom,
  atomsOf,
  charge,
  fraction,
  MAX_BITS,
  monomial,
  ONE,
  type Polynomial,
  productOf,
  scaled,
  showPolynomial,
  sumOf,
  termsOf,
} from "./polynomial.ts";

/** An exact value. A top with no terms proves it zero; a top with terms may still be zero, as sin²+cos²-1 is. */
export interface Value {
  top: Polynomial;
  bottom: Polynomial;
}

const UNITY = monomial(ONE);

export const fromPolynomial = (top: Polynomial): Value => ({ top, bottom: UNITY });
export const rational = (number: Fraction): Value => fromPolynomial(monomial(number));
export const integer = (top: bigint, bottom = 1n): Value => rational(fraction(top, bottom));
export const fromAtom = (atom: Atom, exponent = ONE): Value => fromPolynomial(monomial(ONE, [{ atom, exponent }]));

const IMAGINARY: Atom = { name: "-1", radicand: monomial(ONE.neg()) };
export const I = fromAtom(IMAGINARY, fraction(1n, 2n));
export const isImaginary = (atom: Atom): boolean => atom === IMAGINARY;

export const isZero = ({ top }: Value): boolean => top.size === 0;
export const isPolynomial = ({ bottom }: Value): boolean => bottom === UNITY;
export const atomsIn = ({ top, bottom }: Value): Atom[] => [...atomsOf(top), ...atomsOf(bottom)];
export const isConstant = (value: Value): boolean => atomsIn(value).every((atom) => atom.ball || isImaginary(atom));

export function asFraction(value: Value): Fraction | undefined {
  if (isZero(value)) return fraction(0n);
  return isPolynomial(value) && value.top.size === 1 ? value.top.get("")?.coefficient : undefined;
}

export function asInteger(value: Value): bigint | undefined {
  const number = asFraction(value);
  return number?.d === 1n ? number.s * number.n : undefined;
}

function quotient(work: Work, top: Polynomial, bottom: Polynomial): Value {
  const [lead] = termsOf(bottom);
  if (!lead) throw new NoValue("It divides by zero.");
  const [key, { coefficient }] = lead;
  const scale = coefficient.inverse();
  const value = { top: scaled(work, top, scale), bottom: scaled(work, bottom, scale) };
  if (top.size === 0 || (bottom.size === 1 && key === "")) return fromPolynomial(value.top);
  const multiple = top.size === bottom.size ? value.top.get(key)?.coefficient : undefined;
  const cancels = multiple && sumOf(work, value.top, scaled(work, value.bottom, multiple.neg())).size === 0;
  return cancels ? rational(multiple) : value;
}

export function add(work: Work, a: Value, b: Value): Value {
  if (isPolynomial(a) && isPolynomial(b)) return fromPolynomial(sumOf(work, a.top, b.top));
  const top = sumOf(work, productOf(work, a.top, b.bottom), productOf(work, b.top, a.bottom));
  return quotient(work, top, productOf(work, a.bottom, b.bottom));
}

export const negate = (work: Work, a: Value): Value => ({ ...a, top: scaled(work, a.top, ONE.neg()) });
export const subtract = (work: Work, a: Value, b: Value): Value => add(work, a, negate(work, b));

export function multiply(work: Work, a: Value, b: Value): Value {
  const top = productOf(work, a.top, b.top);
  return isPolynomial(a) && isPolynomial(b)
    ? fromPolynomial(top)
    : quotient(work, top, productOf(work, a.bottom, b.bottom));
}

export function divide(work: Work, a: Value, b: Value): Value {
  return quotient(work, productOf(work, a.top, b.bottom), productOf(work, a.bottom, b.top));
}

export function wholePower(work: Work, base: Value, exponent: bigint): Value {
  if (exponent < 0n) return divide(work, integer(1n), wholePower(work, base, -exponent));
  if (bitLength(exponent) > 256) throw new CannotTell("An exponent is too large to work with.");
  const number = asFraction(base);
  if (number) {
    const bits = (number.n * number.d).toString(2).length - 1;
    if (bits * Number(exponent) > MAX_BITS) throw new CannotTell("A power is too large to work with.");
  }
  let result = integer(1n);
  for (const bit of exponent.toString(2)) {
    result = multiply(work, result, result);
    if (bit === "1") result = multiply(work, result, base);
  }
  return result;
}

export function floorOf(work: Work, number: Fraction): bigint {
  charge(work, number, ONE);
  const truncated = (number.s * number.n) / number.d;
  return number.s < 0n && number.d !== 1n ? truncated - 1n : truncated;
}

export function showValue(value: Value): string {
  return isPolynomial(value)
    ? showPolynomial(value.top)
    : `(${showPolynomial(value.top)})/(${showPolynomial(value.bottom)})`;
}
