/** One line for a prompt. */
export const HELPERS_HINT =
  "Already defined: frac(n, d), an exact fraction with .add .sub .mul .div .pow .neg .abs .inverse .floor .ceil .compare .equals .n .d; and gcd, lcm, factorial, binomial, isPrime, factorize (primes with repeats), divisors, modPow(b, e, m), modInverse(a, m) and isqrt, which give a BigInt if given one or if the result is past 2^53.";

/** A script that defines them, as globals that a program's own declarations replace. */
export const HELPERS = String.raw`(() => {
"use strict";
function integer(value) {
  if (typeof value === "bigint" || Number.isSafeInteger(value)) return BigInt(value);
  throw new RangeError(value + " is not an exact integer (past 2^53, use a BigInt)");
}
function atLeast(least, n) {
  if (n < least) throw new RangeError("Expected " + least + " or more, got " + n);
  return n;
}
const abs = (n) => (n < 0n ? -n : n);
const mod = (n, m) => ((n % atLeast(1n, m)) + m) % m;
function gcd(a, b) {
  while (b) [a, b] = [b, a % b];
  return abs(a);
}
function modInverse(a, m) {
  let [r, nextR, t, nextT] = [m, mod(a, m), 0n, 1n];
  while (nextR) [r, nextR, t, nextT] = [nextR, r % nextR, nextT, t - (r / nextR) * nextT];
  if (r !== 1n) throw new RangeError(a + " has no inverse modulo " + m);
  return mod(t, m);
}
function modPow(base, exponent, m) {
  if (exponent < 0n) return modPow(modInverse(base, m), -exponent, m);
  let result = mod(1n, m);
  for (base = mod(base, m); exponent; exponent >>= 1n, base = (base * base) % m) if (exponent & 1n) result = (result * base) % m;
  return result;
}
// Miller-Rabin with these bases is exact below the bound.
const BASES = [2n, 3n, 5n, 7n, 11n, 13n, 17n, 19n, 23n, 29n, 31n, 37n, 41n];
function isPrime(n) {
  if (n < 2n) return false;
  for (const p of BASES) if (n % p === 0n) return n === p;
  if (n < 10000000n) {
    for (let small = Number(n), p = 43; p * p <= small; p += 2) if (small % p === 0) return false;
    return true;
  }
  let odd = n - 1n, twos = 0;
  for (; odd % 2n === 0n; odd /= 2n) twos++;
  const passes = (base) => {
    let x = modPow(base, odd, n);
    if (x === 1n) return true;
    for (let i = 0; i < twos; i++, x = (x * x) % n) if (x === n - 1n) return true;
    return false;
  };
  if (!BASES.every(passes)) return false;
  if (n >= 3317044064679887385961981n) throw new RangeError("isPrime cannot prove that a number past 3.3e24 is prime");
  return true;
}
function factorize(n) {
  const primes = [];
  atLeast(1n, n);
  for (let p = 2n; p * p <= n; p += p === 2n ? 1n : 2n) for (; n % p === 0n; n /= p) primes.push(p);
  return n > 1n ? [...primes, n] : primes;
}
const functions = {
  gcd: (...all) => all.reduce(gcd, 0n),
  lcm: (...all) => all.reduce((a, b) => (a && b ? abs(a * b) / gcd(a, b) : 0n), 1n),
  factorial(n) {
    let product = 1n;
    for (atLeast(0n, n); n > 1n; n--) product *= n;
    return product;
  },
  binomial(n, k) {
    if (k > atLeast(0n, n) || k < 0n) return 0n;
    let result = 1n;
    for (let i = 1n; i <= k && i <= n - k; i++) result = (result * (n - i + 1n)) / i;
    return result;
  },
  divisors(n) {
    const found = new Set([1n]);
    for (const p of factorize(n)) for (const d of [...found]) found.add(d * p);
    return [...found].sort((a, b) => (a < b ? -1 : 1));
  },
  isqrt(n) {
    let root = 1n << BigInt(2 * atLeast(0n, n).toString(16).length);
    while (root * root > n) root = (root + n / root) / 2n;
    return root;
  },
  isPrime, factorize, modPow, modInverse,
};
for (const [name, compute] of Object.entries(functions)) {
  globalThis[name] = (...given) => {
    // Arguments past those it takes are dropped, as in list.filter(isPrime) and list.reduce(gcd).
    const reducing = given.length === 4 && Array.isArray(given[3]);
    const args = given.slice(0, compute.length || (reducing ? 2 : undefined)).flat();
    if (args.length < compute.length) throw new TypeError(name + " takes " + compute.length + " arguments");
    const big = args.some((arg) => typeof arg === "bigint");
    const narrow = (n) => (typeof n === "bigint" && !big && Number.isSafeInteger(Number(n)) ? Number(n) : n);
    const result = compute(...args.map(integer));
    return Array.isArray(result) ? result.map(narrow) : narrow(result);
  };
}
// A search calls these two most, and BigInt would cost it ten times the work.
const [exactGcd, exactIsPrime] = [globalThis.gcd, globalThis.isPrime];
globalThis.gcd = function (a, b) {
  if (arguments.length !== 2 || typeof a !== "number" || typeof b !== "number" || (a | 0) !== a || (b | 0) !== b)
    return exactGcd(...arguments);
  while (b) { const rest = a % b; a = b; b = rest; }
  return a > 0 ? a : 0 - a;
};
globalThis.isPrime = function (n) {
  if (typeof n !== "number" || (n | 0) !== n || n > 1e8) return exactIsPrime(...arguments);
  if (n < 4) return n > 1;
  if (n % 2 === 0 || n % 3 === 0) return false;
  for (let p = 5; p * p <= n; p += 6) if (n % p === 0 || n % (p + 2) === 0) return false;
  return true;
};

function ratio(value) {
  if (value instanceof Fraction) return [value.n, value.d];
  if (typeof value === "bigint" || Number.isInteger(value)) return [integer(value), 1n];
  const match = /^([-+]?(?=\.?\d)\d*)(?:\.(\d*))?(?:e([-+]?\d+))?(?:\s*\/\s*(-?\d+))?$/.exec(String(value).trim());
  if (!match) throw new RangeError(value + " is not a fraction");
  const [, whole, decimals = "", exponent = 0, denominator = 1] = match;
  const shift = BigInt(exponent - decimals.length);
  const [n, d] = [BigInt(whole + decimals), BigInt(denominator)];
  return shift < 0n ? [n, d * 10n ** -shift] : [n * 10n ** shift, d];
}
const frac = (n, d) => new Fraction(n, d);
class Fraction {
  constructor(numerator, denominator = 1n) {
    const [[a, b], [c, e]] = [ratio(numerator), ratio(denominator)];
    if (!b || !c || !e) throw new RangeError("Division by zero");
    const [n, d] = [a * e, b * c];
    const common = d < 0n ? -gcd(n, d) : gcd(n, d);
    this.n = n / common;
    this.d = d / common;
  }
  add(...other) { const { n, d } = frac(...other); return frac(this.n * d + n * this.d, this.d * d); }
  sub(...other) { return this.add(frac(...other).neg()); }
  mul(...other) { const { n, d } = frac(...other); return frac(this.n * n, this.d * d); }
  div(...other) { return frac(this, frac(...other)); }
  pow(exponent) { const e = integer(exponent); return e < 0n ? this.inverse().pow(-e) : frac(this.n ** e, this.d ** e); }
  neg() { return frac(-this.n, this.d); }
  abs() { return frac(abs(this.n), this.d); }
  inverse() { return frac(this.d, this.n); }
  floor() { return frac(this.n - mod(this.n, this.d), this.d); }
  ceil() { return this.neg().floor().neg(); }
  compare(...other) { return Math.sign(Number(this.sub(...other).n)); }
  equals(...other) { return this.compare(...other) === 0; }
  toString() { return this.d === 1n ? String(this.n) : this.n + "/" + this.d; }
  toJSON() { return this.toString(); }
  toLocaleString(...how) { return this.valueOf().toLocaleString(...how); }
  valueOf() {
    const excess = BigInt(Math.max(0, 4 * this.d.toString(16).length - 900));
    return Number(this.n >> excess) / Number(this.d >> excess);
  }
  // "p = " + p must show the fraction.
  [Symbol.toPrimitive](hint) { return hint === "number" ? this.valueOf() : this.toString(); }
}
globalThis.frac = frac;
globalThis.Fraction = Object.assign(function (n, d) { return frac(n, d); }, { prototype: Fraction.prototype });
})()`;
