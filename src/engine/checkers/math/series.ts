import { Work } from "../../domain/checker.ts";
import {
  type Ball,
  magnitude,
  minus,
  over,
  PRECISION,
  plus,
  raise,
  shrink,
  signOfBall,
  times,
  UNIT,
  whole,
} from "./ball.ts";
import { CannotTell } from "./errors.ts";

const ONE = whole(1n);
const bound = ({ mid, radius }: Ball): bigint => magnitude(mid) + radius;

/** Sums a series whose terms at least halve, so that the last one bounds all that is left. */
function sum(work: Work, first: Ball, factor: Ball, ratio: (k: bigint) => [bigint, bigint]): Ball {
  if (bound(factor) > UNIT / 2n) throw new CannotTell("A value is not known precisely enough.");
  let total = first;
  let term = first;
  for (let k = 1n; magnitude(term.mid) > 8n; k++) {
    const [top, bottom] = ratio(k);
    const { mid, radius } = times(work, term, factor);
    term = shrink({ mid: mid * top, radius: radius * magnitude(top) }, bottom);
    total = plus(total, term);
  }
  return plus(total, { mid: 0n, radius: bound(term) });
}

/** The series of atan (`sign` -1) or atanh (`sign` 1). */
function oddSeries(work: Work, x: Ball, sign: bigint): Ball {
  return sum(work, x, times(work, x, x), (k) => [sign * (2n * k - 1n), 2n * k + 1n]);
}

const SETUP = new Work(10_000);
const atanOfInverse = (n: bigint): Ball => oddSeries(SETUP, shrink(ONE, n), -1n);
export const PI = minus(times(SETUP, whole(16n), atanOfInverse(5n)), times(SETUP, whole(4n), atanOfInverse(239n)));
const LN2 = times(SETUP, whole(2n), oddSeries(SETUP, shrink(ONE, 3n), 1n));

export const E = exp(SETUP, ONE);

export function exp(work: Work, x: Ball): Ball {
  const parts = 1n << 16n;
  if (bound(x) > 2000n * UNIT) throw new CannotTell("An exponent is too large to work with.");
  const part = sum(work, ONE, shrink(x, parts), (k) => [1n, k]);
  return raise(work, part, parts);
}

export function ln(work: Work, x: Ball): Ball {
  if (signOfBall(x) <= 0) throw new CannotTell("A value is too close to zero to tell from it.");
  const bits = BigInt(x.mid.toString(2).length);
  const scaled = shrink({ mid: x.mid << PRECISION, radius: x.radius << PRECISION }, 1n << bits);
  const half = oddSeries(work, over(work, minus(scaled, ONE), plus(scaled, ONE)), 1n);
  return plus(plus(half, half), times(work, whole(bits - PRECISION), LN2));
}

export function sin(work: Work, x: Ball): Ball {
  const turns = whole(2n * (x.mid / (2n * PI.mid)));
  const small = shrink(minus(x, times(work, turns, PI)), 81n);
  let sine = sum(work, small, times(work, small, small), (k) => [-1n, 2n * k * (2n * k + 1n)]);
  // sin 3a = sin a (3 - 4 sin² a), four times over.
  for (let tripled = 0; tripled < 4; tripled++) {
    sine = times(work, sine, minus(whole(3n), times(work, whole(4n), times(work, sine, sine))));
  }
  return sine;
}

export function atan(work: Work, x: Ball): Ball {
  const halve = (t: Ball): Ball => {
    const secant = exp(work, shrink(ln(work, plus(ONE, times(work, t, t))), 2n));
    return over(work, t, plus(ONE, secant));
  };
  return times(work, whole(4n), oddSeries(work, halve(halve(x)), -1n));
}
