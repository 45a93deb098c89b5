import type { Work } from "../../domain/checker.ts";
import { bitLength, magnitude } from "./ball.ts";
import { CannotTell, NoValue } from "./errors.ts";
import { asInteger, divide, integer, multiply, showValue, subtract, type Value } from "./value.ts";

const MAX_FACTORS = 3000n;
const MAX_TRIAL_DIVISOR = 2000n;

export function needInteger(value: Value): bigint {
  const found = asInteger(value);
  if (found === undefined)
    throw new CannotTell(`A whole number is needed in place of ${showValue(value).slice(0, 40)}.`);
  return found;
}

export function gcd(work: Work, a: bigint, b: bigint): bigint {
  work.spend(1 + ((bitLength(a) + bitLength(b)) / 64) ** 2 / 8);
  let [x, y] = [magnitude(a), magnitude(b)];
  while (y !== 0n) [x, y] = [y, x % y];
  return x;
}

export const lcm = (work: Work, a: bigint, b: bigint): bigint =>
  a * b === 0n ? 0n : magnitude(a * b) / gcd(work, a, b);

export function factorial(work: Work, n: bigint): bigint {
  if (n < 0n) throw new NoValue("A negative number has no factorial.");
  if (n > MAX_FACTORS) throw new CannotTell("A factorial is too large to work with.");
  work.spend(Number(n) * 2);
  let product = 1n;
  for (let factor = 2n; factor <= n; factor++) product *= factor;
  return product;
}

export function binomial(work: Work, n: Value, k: bigint): Value {
  const size = asInteger(n);
  if (k < 0n) return integer(0n);
  const count = size !== undefined && size >= k && size - k < k ? size - k : k;
  const divisor = integer(factorial(work, count));
  let product = integer(1n);
  for (let taken = 0n; taken < count; taken++) product = multiply(work, product, subtract(work, n, integer(taken)));
  return divide(work, product, divisor);
}

export function modularPower(work: Work, base: bigint, exponent: bigint, modulus: bigint): bigint {
  work.spend(bitLength(exponent) * (1 + (bitLength(modulus) / 256) ** 2));
  const reduced = base % modulus;
  return [...exponent.toString(2)].reduce(
    (result, bit) => (result * result * (bit === "1" ? reduced : 1n)) % modulus,
    1n,
  );
}

/** Bases and powers whose product is `n`. The last base need not be prime, which costs exactness and never truth. */
export function factorize(work: Work, n: bigint): [bigint, bigint][] {
  const factors: [bigint, bigint][] = [];
  const cost = 0.1 + bitLength(n) / 1000;
  let rest = n;
  for (let prime = 2n; prime <= MAX_TRIAL_DIVISOR && prime * prime <= rest; prime++) {
    let power = 0n;
    for (; rest % prime === 0n; power++) rest /= prime;
    work.spend(cost * Number(power + 1n));
    if (power > 0n) factors.push([prime, power]);
  }
  if (rest === 1n) return factors;
  for (const degree of rest > MAX_TRIAL_DIVISOR ** 2n ? [2n, 3n] : []) {
    const root = wholeRoot(work, rest, degree);
    if (root ** degree !== rest) continue;
    return [...factors, ...factorize(work, root).map(([base, power]): [bigint, bigint] => [base, power * degree])];
  }
  return [...factors, [rest, 1n]];
}

function wholeRoot(work: Work, n: bigint, degree: bigint): bigint {
  const bits = bitLength(n);
  for (let root = 1n << (BigInt(bits) / degree + 1n); ; ) {
    work.spend(1 + (bits / 1000) ** 2);
    const next = ((degree - 1n) * root + n / root ** (degree - 1n)) / degree;
    if (next >= root) return root;
    root = next;
  }
}
