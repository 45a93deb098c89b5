import type { Work } from "../../domain/checker.ts";
import { PRECISION } from "./ball.ts";
import { CannotTell } from "./errors.ts";
import { binomial, factorial, gcd, lcm, needInteger } from "./integers.ts";
import { isReal, measure, signOf } from "./measure.ts";
import { fraction, type Polynomial } from "./polynomial.ts";
import { absolute, checkedDivide, EULER, logarithm, power, rationalPower, symbolic } from "./powers.ts";
import { acos, asin, atan, cos, PI, sin, tan } from "./trigonometry.ts";
import {
  add,
  asFraction,
  asInteger,
  floorOf,
  I,
  integer,
  isConstant,
  isImaginary,
  isPolynomial,
  isZero,
  multiply,
  negate,
  subtract,
  type Value,
} from "./value.ts";

type Unary = (work: Work, x: Value) => Value;
type Binary = (work: Work, a: Value, b: Value) => Value;

const invert: Unary = (work, x) => checkedDivide(work, integer(1n), x);
const sinh: Unary = (work, x) =>
  multiply(work, integer(1n, 2n), subtract(work, exp(work, x), invert(work, exp(work, x))));
const cosh: Unary = (work, x) => subtract(work, exp(work, x), sinh(work, x));
const log: Binary = (work, x, base) => checkedDivide(work, logarithm(work, x), logarithm(work, base));

function exp(work: Work, x: Value): Value {
  if (!isConstant(x) || isReal(x) || !isPolynomial(x)) return power(work, EULER, x);
  const real = multiply(work, integer(1n, 2n), add(work, x, { ...x, top: conjugate(x.top) }));
  const angle = multiply(work, I, subtract(work, real, x));
  const turn = add(work, cos(work, angle), multiply(work, I, sin(work, angle)));
  return multiply(work, power(work, EULER, real), turn);
}

function floor(work: Work, x: Value): Value {
  const number = asFraction(x);
  if (number) return integer(floorOf(work, number));
  const { mid, radius } = measure(work, x);
  if ((mid - radius) >> PRECISION !== (mid + radius) >> PRECISION)
    throw new CannotTell("A value is too close to a whole number to round.");
  return integer(mid >> PRECISION);
}

/** Around a whole number, the floor and plain brackets come to the same. */
function squareBrackets(_work: Work, x: Value): Value {
  if (asInteger(x) === undefined)
    throw new CannotTell("Square brackets may mean the floor: use round ones, or floor().");
  return x;
}

function round(work: Work, x: Value, places: Value): Value {
  const scale = power(work, integer(10n), integer(needInteger(places)));
  const raised = add(work, multiply(work, x, scale), integer(1n, 2n));
  if (asFraction(raised)?.d === 1n) throw new CannotTell("A half is rounded in more than one way.");
  return checkedDivide(work, floor(work, raised), scale);
}

function mod(work: Work, a: Value, b: Value): Value {
  if (signOf(work, b) < 0) throw new CannotTell("A negative modulus has no agreed meaning.");
  return subtract(work, a, multiply(work, b, floor(work, checkedDivide(work, a, b))));
}

function remainder(work: Work, a: Value, b: Value): Value {
  if (signOf(work, a) < 0) throw new CannotTell("% of a negative number has no agreed meaning: write mod.");
  return mod(work, a, b);
}

function conjugate(polynomial: Polynomial): Polynomial {
  return new Map(
    [...polynomial].map(([key, term]) => {
      const imaginary = term.factors.some(({ atom }) => isImaginary(atom));
      return [key, imaginary ? { ...term, coefficient: term.coefficient.neg() } : term];
    }),
  );
}

function abs(work: Work, x: Value): Value {
  if (isReal(x)) return absolute(work, x);
  const mirrored = { top: conjugate(x.top), bottom: isPolynomial(x) ? x.bottom : conjugate(x.bottom) };
  return rationalPower(work, multiply(work, x, mirrored), fraction(1n, 2n));
}

const CONSTANTS: Record<string, Value> = { pi: PI, e: EULER, i: I };

const UNARY: Record<string, Unary> = {
  negate,
  invert,
  abs,
  floor,
  squareBrackets,
  exp,
  sin,
  cos,
  tan,
  asin,
  acos,
  atan,
  sinh,
  cosh,
  percent: (work, x) => multiply(work, x, integer(1n, 100n)),
  degrees: (work, x) => multiply(work, x, multiply(work, PI, integer(1n, 180n))),
  sqrt: (work, x) => rationalPower(work, x, fraction(1n, 2n)),
  cbrt: (work, x) => rationalPower(work, x, fraction(1n, 3n)),
  round: (work, x) => round(work, x, integer(0n)),
  ceil: (work, x) => negate(work, floor(work, negate(work, x))),
  factorial: (work, x) => integer(factorial(work, needInteger(x))),
  ln: logarithm,
  log: (work, x) => log(work, x, integer(10n)),
  cot: (work, x) => checkedDivide(work, cos(work, x), sin(work, x)),
  sec: (work, x) => invert(work, cos(work, x)),
  csc: (work, x) => invert(work, sin(work, x)),
  tanh: (work, x) => checkedDivide(work, sinh(work, x), cosh(work, x)),
};

const BINARY: Record<string, Binary> = {
  log,
  logToBase: log,
  mod,
  remainder,
  round,
  pow: (work, base, x) => (isZero(subtract(work, base, EULER)) ? exp(work, x) : power(work, base, x)),
  frac: checkedDivide,
  root: (work, degree, x) => power(work, x, invert(work, degree)),
  binom: (work, n, k) => (isConstant(k) ? binomial(work, n, needInteger(k)) : symbolic(work, "binom", n, k)),
};

const FOLDS: Record<string, Binary> = {
  add,
  multiply,
  gcd: (work, a, b) => integer(gcd(work, needInteger(a), needInteger(b))),
  lcm: (work, a, b) => integer(lcm(work, needInteger(a), needInteger(b))),
  min: (work, a, b) => (signOf(work, subtract(work, a, b)) < 0 ? a : b),
  max: (work, a, b) => (signOf(work, subtract(work, a, b)) < 0 ? b : a),
};

const NEED_CONSTANTS = ["floor", "ceil", "round", "factorial", "mod", "remainder", "gcd", "lcm", "min", "max"];

export function isKnownCall(name: string, count: number): boolean {
  return name in FOLDS || name in ([CONSTANTS, UNARY, BINARY][count] ?? {});
}

export function apply(work: Work, name: string, args: Value[]): Value {
  if (NEED_CONSTANTS.includes(name) && !args.every(isConstant)) return symbolic(work, name, ...args);
  const fold = FOLDS[name];
  if (fold) return args.reduce((a, b) => fold(work, a, b));
  const [a, b] = args;
  const value = a && b ? BINARY[name]?.(work, a, b) : a ? UNARY[name]?.(work, a) : CONSTANTS[name];
  if (!value) throw new CannotTell(`${name} has the wrong number of arguments.`);
  return value;
}
