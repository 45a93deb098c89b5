import type { Work } from "../../domain/checker.ts";
import { type Ball, fromFraction, magnitude, over, plus, raise, signOfBall, times, toNumber, whole } from "./ball.ts";
import { CannotTell } from "./errors.ts";
import { bitsOf, type Polynomial, type Term } from "./polynomial.ts";
import { attempt } from "./result.ts";
import { exp } from "./series.ts";
import { asFraction, atomsIn, isConstant, isImaginary, isZero, showValue, type Value } from "./value.ts";

function measureTerm(work: Work, { coefficient, factors }: Term): Ball {
  work.spend(1 + bitsOf(coefficient) / 64);
  return factors.reduce((product, { atom, exponent }) => {
    if (!atom.ball) return product;
    const factor = atom.radicand
      ? exp(work, times(work, atom.ball, fromFraction(exponent)))
      : raise(work, atom.ball, exponent.n);
    return times(work, product, factor);
  }, fromFraction(coefficient));
}

function measurePart(work: Work, polynomial: Polynomial, imaginary: boolean): Ball {
  return [...polynomial.values()]
    .filter(({ factors }) => factors.some(({ atom }) => isImaginary(atom)) === imaginary)
    .reduce((total, term) => plus(total, measureTerm(work, term)), whole(0n));
}

export const isReal = (value: Value): boolean => isConstant(value) && !atomsIn(value).some(isImaginary);

export function measure(work: Work, value: Value): Ball {
  if (!isReal(value)) throw new CannotTell("A real number is needed where the value is complex or not known.");
  return over(work, measurePart(work, value.top, false), measurePart(work, value.bottom, false));
}

/** Whether a constant, real or complex, is certainly not zero. */
export function isNonzero(work: Work, value: Value): boolean {
  const [only] = value.top.size === 1 ? value.top.values() : [];
  if (only?.factors.every(({ atom }) => atom.radicand || (atom.ball && signOfBall(atom.ball) !== 0))) return true;
  return [false, true].some((imaginary) => signOfBall(measurePart(work, value.top, imaginary)) !== 0);
}

/** The sign of a real constant. Throws where precision cannot tell. */
export function signOf(work: Work, value: Value): number {
  const number = asFraction(value);
  if (number) return number.n === 0n ? 0 : Number(number.s);
  const sign = signOfBall(measure(work, value));
  if (sign === 0) throw new CannotTell("Two values are too close to tell apart.");
  return sign;
}

/** The nearest double, where the value is real, in range and measured well enough. */
export function approximately(work: Work, value: Value): number | undefined {
  if (isZero(value)) return 0;
  const ball = attempt(() => measure(work, value));
  if (ball instanceof CannotTell || ball.radius << 60n >= magnitude(ball.mid)) return undefined;
  const number = toNumber(ball);
  return Number.isFinite(number) ? number : undefined;
}

export function shorten(text: string): string {
  return text.length > 120 ? `${text.slice(0, 70)}…${text.slice(-30)}` : text;
}

/** A value as a reason gives it: exactly, and in decimals where that helps. */
export function describe(work: Work, value: Value): string {
  const full = showValue(value);
  work.spend(full.length);
  const text = shorten(full);
  if (asFraction(value)?.d === 1n) return text;
  const decimal = approximately(work, value);
  return decimal ? `${text} (about ${Number(decimal.toPrecision(10))})` : text;
}
