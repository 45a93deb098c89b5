import type { Work } from "../../domain/checker.ts";
import { NoValue } from "./errors.ts";
import { signOf } from "./measure.ts";
import { fraction } from "./polynomial.ts";
import { absolute, checkedDivide, named, rationalPower, symbolic } from "./powers.ts";
import * as series from "./series.ts";
import {
  add,
  asInteger,
  divide,
  fromAtom,
  integer,
  isConstant,
  isZero,
  multiply,
  negate,
  subtract,
  type Value,
} from "./value.ts";

export const PI = fromAtom({ name: "pi", ball: series.PI });

/** Angles are counted in twelfths of pi (15°), whose sines are sums of square roots. */
const angle = (work: Work, twelfths: bigint): Value => multiply(work, PI, integer(twelfths, 12n));
const squareRoot = (work: Work, value: Value): Value => rationalPower(work, value, fraction(1n, 2n));

function exactSine(work: Work, twelfths: bigint): Value {
  const turn = ((twelfths % 24n) + 24n) % 24n;
  if (turn > 12n) return negate(work, exactSine(work, turn - 12n));
  if (turn > 6n) return exactSine(work, 12n - turn);
  const rootOf = (top: bigint, bottom: bigint): Value => squareRoot(work, integer(top, bottom));
  if (turn === 1n) return subtract(work, rootOf(6n, 16n), rootOf(2n, 16n));
  if (turn === 5n) return add(work, rootOf(6n, 16n), rootOf(2n, 16n));
  return turn === 0n || turn === 6n ? integer(turn, 6n) : rootOf(turn - 1n, 4n);
}

export function sin(work: Work, x: Value): Value {
  const twelfths = asInteger(divide(work, x, angle(work, 1n)));
  return twelfths === undefined ? named(work, "sin", x, series.sin) : exactSine(work, twelfths);
}

export const cos = (work: Work, x: Value): Value => sin(work, subtract(work, angle(work, 6n), x));
export const tan = (work: Work, x: Value): Value => checkedDivide(work, sin(work, x), cos(work, x));

export function atan(work: Work, x: Value): Value {
  for (let twelfths = -5n; twelfths <= 5n && isConstant(x); twelfths++) {
    const opposite = multiply(work, x, exactSine(work, twelfths + 6n));
    if (isZero(subtract(work, opposite, exactSine(work, twelfths)))) return angle(work, twelfths);
  }
  return named(work, "atan", x, series.atan);
}

export function asin(work: Work, x: Value): Value {
  if (!isConstant(x)) return symbolic(work, "asin", x);
  const room = signOf(work, subtract(work, integer(1n), absolute(work, x)));
  if (room < 0) throw new NoValue("No angle has a sine or cosine beyond 1.");
  if (room === 0) return angle(work, 6n * BigInt(signOf(work, x)));
  return atan(work, divide(work, x, squareRoot(work, subtract(work, integer(1n), multiply(work, x, x)))));
}

export const acos = (work: Work, x: Value): Value => subtract(work, angle(work, 6n), asin(work, x));
