import type Fraction from "fraction.js";
import type { Work } from "../../domain/checker.ts";
import { CannotTell } from "./errors.ts";

/** A real number that lies within `radius` of `mid`. Both count units of 2^-PRECISION. */
export interface Ball {
  mid: bigint;
  radius: bigint;
}

export const PRECISION = 512n;
export const UNIT = 1n << PRECISION;
const LARGEST = UNIT << 4096n;

export const magnitude = (n: bigint): bigint => (n < 0n ? -n : n);
export const bitLength = (n: bigint): number => magnitude(n).toString(16).length * 4;

export const whole = (n: bigint): Ball => ({ mid: n << PRECISION, radius: 0n });
export const fromFraction = ({ s, n, d }: Fraction): Ball => ({ mid: ((s * n) << PRECISION) / d, radius: 1n });
export const plus = (a: Ball, b: Ball): Ball => ({ mid: a.mid + b.mid, radius: a.radius + b.radius });
export const minus = (a: Ball, b: Ball): Ball => ({ mid: a.mid - b.mid, radius: a.radius + b.radius });
export const shrink = (a: Ball, by: bigint): Ball => ({ mid: a.mid / by, radius: a.radius / by + 2n });

/** 0 where the ball holds zero, so that its sign cannot be told. */
export const signOfBall = ({ mid, radius }: Ball): number => (magnitude(mid) <= radius ? 0 : mid > 0n ? 1 : -1);

export function times(work: Work, a: Ball, b: Ball): Ball {
  work.spend();
  const spread = magnitude(a.mid) * b.radius + magnitude(b.mid) * a.radius + a.radius * b.radius;
  const product = { mid: (a.mid * b.mid) >> PRECISION, radius: (spread >> PRECISION) + 2n };
  if (magnitude(product.mid) + product.radius > LARGEST) throw new CannotTell("A number is too large to work with.");
  return product;
}

export function over(work: Work, a: Ball, b: Ball): Ball {
  if (signOfBall(b) === 0) throw new CannotTell("A divisor is too close to zero to tell from it.");
  const size = magnitude(b.mid);
  const radius = (UNIT * UNIT * b.radius) / (size * (size - b.radius)) + 2n;
  return times(work, a, { mid: (UNIT * UNIT) / b.mid, radius });
}

export function raise(work: Work, base: Ball, exponent: bigint): Ball {
  if (exponent <= 1n) return exponent === 0n ? whole(1n) : base;
  const half = raise(work, times(work, base, base), exponent / 2n);
  return exponent % 2n === 0n ? half : times(work, half, base);
}

export function toNumber({ mid }: Ball): number {
  const shift = Math.max(0, bitLength(mid) - 80);
  return Number(mid >> BigInt(shift)) * 2 ** (shift - Number(PRECISION));
}
