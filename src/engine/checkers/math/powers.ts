import type Fraction from "fraction.js";
import type { Work } from "../../domain/checker.ts";
import type { Ball } from "./ball.ts";
import { CannotTell, NoValue } from "./errors.ts";
import { factorize } from "./integers.ts";
import { isNonzero, measure, signOf } from "./measure.ts";
import { fraction, type Polynomial, type Term } from "./polynomial.ts";
import { E, exp, ln } from "./series.ts";
import {
  add,
  asFraction,
  divide,
  floorOf,
  fromAtom,
  fromPolynomial,
  integer,
  isConstant,
  isPolynomial,
  isZero,
  multiply,
  negate,
  rational,
  showValue,
  type Value,
  wholePower,
} from "./value.ts";

/** A function's value where no exact rule applies: known by name, and by measure if the argument is constant. */
export function named(work: Work, name: string, argument: Value, compute: (work: Work, x: Ball) => Ball): Value {
  const atom = { name: `${name}(${showValue(argument)})` };
  work.spend(atom.name.length);
  return fromAtom(isConstant(argument) ? { ...atom, ball: compute(work, measure(work, argument)) } : atom);
}

/** A function of values that hold variables. */
export function symbolic(work: Work, name: string, ...args: Value[]): Value {
  const atom = { name: `${name}(${args.map(showValue).join(", ")})` };
  work.spend(atom.name.length);
  return fromAtom(atom);
}

export const EULER = fromAtom({ name: "e", ball: E });

export function checkedDivide(work: Work, a: Value, b: Value): Value {
  if (!isZero(b) && isConstant(b) && !isNonzero(work, b))
    throw new CannotTell("A divisor is too close to zero to tell from it.");
  return divide(work, a, b);
}

function primePowers(work: Work, { n, d }: Fraction): [bigint, bigint][] {
  return [...factorize(work, n), ...factorize(work, d).map(([prime, power]): [bigint, bigint] => [prime, -power])];
}

function radical(work: Work, radicand: Polynomial, exponent: Fraction): Value {
  const base = fromPolynomial(radicand);
  const wholePart = floorOf(work, exponent);
  const rest = exponent.sub(fraction(wholePart));
  const outside = wholePower(work, base, wholePart);
  if (rest.n === 0n) return outside;
  const atom = { name: showValue(base), radicand };
  work.spend(atom.name.length);
  return multiply(
    work,
    outside,
    fromAtom(isConstant(base) ? { ...atom, ball: ln(work, measure(work, base)) } : atom, rest),
  );
}

/** The real power; an odd root of a negative number is negative. */
export function rationalPower(work: Work, base: Value, exponent: Fraction): Value {
  if (isZero(base) && exponent.n === 0n) throw new CannotTell("0^0 has no agreed value.");
  if (exponent.s < 0n) return checkedDivide(work, integer(1n), rationalPower(work, base, exponent.neg()));
  if (exponent.d === 1n) return wholePower(work, base, exponent.n);
  if (isZero(base)) return base;
  if (!isConstant(base))
    return isPolynomial(base) ? radical(work, base.top, exponent) : symbolic(work, "pow", base, rational(exponent));
  if (signOf(work, base) < 0) {
    if (exponent.d % 2n === 0n) throw new NoValue("An even root of a negative number is not real.");
    const size = rationalPower(work, negate(work, base), exponent);
    return exponent.n % 2n === 0n ? size : negate(work, size);
  }
  const number = asFraction(base);
  if (number) {
    const roots = primePowers(work, number).map(([prime, power]) =>
      radical(work, integer(prime).top, exponent.mul(fraction(power))),
    );
    return roots.reduce((product, root) => multiply(work, product, root), integer(1n));
  }
  if (isPolynomial(base)) return radical(work, base.top, exponent);
  const rootOf = (part: Polynomial): Value => rationalPower(work, absolute(work, fromPolynomial(part)), exponent);
  return divide(work, rootOf(base.top), rootOf(base.bottom));
}

export function absolute(work: Work, real: Value): Value {
  return signOf(work, real) < 0 ? negate(work, real) : real;
}

export function power(work: Work, base: Value, exponent: Value): Value {
  const number = asFraction(exponent);
  if (number) return rationalPower(work, base, number);
  if (!isConstant(base) || (!isConstant(exponent) && signOf(work, base) <= 0))
    return symbolic(work, "pow", base, exponent);
  // Splitting off the rational part makes 2^(n+1) and 2*2^n the same value.
  const part = (isPolynomial(exponent) && exponent.top.get("")?.coefficient) || fraction(0n);
  const rest = multiply(work, add(work, exponent, rational(part.neg())), logarithm(work, base));
  return multiply(work, rationalPower(work, base, part), exponential(work, rest));
}

/** Undoes logarithms of primes, so that e^(ln 5) is exactly 5. */
function exponential(work: Work, value: Value): Value {
  let product = integer(1n);
  for (const [key, { coefficient }] of value.top) {
    const prime = isPolynomial(value) && /^ln\((\d+)\)$/.exec(key)?.[1];
    if (!prime) return named(work, "exp", value, exp);
    product = multiply(work, product, rationalPower(work, integer(BigInt(prime)), coefficient));
  }
  return product;
}

export function logarithm(work: Work, value: Value): Value {
  if (!isConstant(value)) return symbolic(work, "ln", value);
  if (signOf(work, value) <= 0) throw new NoValue("Only a positive number has a logarithm.");
  const [term] = isPolynomial(value) && value.top.size === 1 ? value.top.values() : [];
  return (term && logarithmOfTerm(work, term)) ?? named(work, "ln", value, ln);
}

function logarithmOfTerm(work: Work, { coefficient, factors }: Term): Value | undefined {
  const parts = primePowers(work, coefficient).map(([prime, power]) =>
    multiply(work, integer(power), named(work, "ln", integer(prime), ln)),
  );
  for (const { atom, exponent } of factors) {
    if (!atom.radicand && atom.name !== "e") return undefined;
    parts.push(
      multiply(work, rational(exponent), atom.radicand ? logarithm(work, fromPolynomial(atom.radicand)) : integer(1n)),
    );
  }
  return parts.reduce((total, part) => add(work, total, part), integer(0n));
}
