import type { Work } from "../../domain/checker.ts";
import { magnitude, signOfBall, UNIT } from "./ball.ts";
import { CannotTell } from "./errors.ts";
import { apply } from "./functions.ts";
import { modularPower } from "./integers.ts";
import { isReal, measure, signOf } from "./measure.ts";
import { bitsOf } from "./polynomial.ts";
import { isCall, nodesOf, type Tree, variablesOf } from "./tree.ts";
import {
  asFraction,
  asInteger,
  fromAtom,
  I,
  integer,
  isConstant,
  multiply,
  negate,
  rational,
  type Value,
} from "./value.ts";

export type Bindings = ReadonlyMap<string, Value>;

const TOTAL = ["add", "negate", "multiply", "percent", "degrees", "sin", "cos", "abs"];

/** Evaluates trees under one set of bindings, and remembers what it met on the way. */
export class Evaluation {
  readonly work: Work;
  /** Whether something was met that has no value for some values of the variables left. */
  partial = false;
  readonly #bindings: Bindings;
  readonly #seen: [Tree, Value][] = [];

  constructor(work: Work, bindings: Bindings = new Map()) {
    this.work = work;
    this.#bindings = bindings;
  }

  of(tree: Tree): Value {
    this.work.spend();
    const value = this.#compute(tree);
    this.#seen.push([tree, value]);
    return value;
  }

  /** A value congruent to the tree's, which spares working out a huge power. */
  modulo(tree: Tree, modulus: Value): Value {
    const size = asInteger(modulus);
    if (tree.kind !== "call" || tree.name !== "pow" || size === undefined || size <= 0n) return this.of(tree);
    const values = tree.args.map((arg) => this.of(arg));
    const [base = 0n, exponent = 0n] = values.map(asInteger);
    if (base <= 0n || exponent <= 0n) return apply(this.work, "pow", values);
    return integer(modularPower(this.work, base, exponent, size));
  }

  /** Whether no value met was so large or small that a real difference could hide below the precision. */
  isModerate(): boolean {
    return this.#seen.every(([tree, value]) => {
      const number = asFraction(value);
      if (number) return bitsOf(number) <= 128 && Math.abs(Math.log2(Math.abs(number.valueOf()) || 1)) <= 40;
      if (!isReal(value)) return false;
      const ball = measure(this.work, value);
      if (ball.radius > UNIT >> 380n) return false;
      if (signOfBall(ball) === 0) return isCall(tree, "add");
      return magnitude(ball.mid) > UNIT >> 40n && magnitude(ball.mid) < UNIT << 40n;
    });
  }

  #compute(tree: Tree): Value {
    if (tree.kind === "number") return rational(tree.value);
    if (tree.kind === "variable")
      return this.#bindings.get(tree.name) ?? fromAtom({ name: tree.name, isVariable: true });
    const { name, args } = tree;
    const values = this.#arguments(name, args);
    const [first, second] = values;
    const divisor = name === "frac" ? second : undefined;
    const total =
      TOTAL.includes(name) ||
      (divisor && isConstant(divisor)) ||
      (name === "pow" && second && (asInteger(second) ?? 0n) > 0n);
    if (!total && !values.every(isConstant)) this.partial = true;
    // Variables are real, and so are their roots; only a root of a written number may be imaginary.
    if (name === "sqrt" && first && isReal(first) && signOf(this.work, first) < 0 && variablesOf(args).length === 0) {
      return multiply(this.work, I, apply(this.work, name, [negate(this.work, first)]));
    }
    return apply(this.work, name, values);
  }

  #arguments(name: string, args: Tree[]): Value[] {
    const [dividend, divisor] = args;
    if ((name !== "mod" && name !== "remainder") || !dividend || !divisor) return args.map((arg) => this.of(arg));
    const modulus = this.of(divisor);
    const value = this.modulo(dividend, modulus);
    const divides = nodesOf(dividend).some((node) => isCall(node, "invert", "frac", "pow"));
    if (divides && asInteger(modulus) !== undefined && (asFraction(value)?.d ?? 1n) !== 1n) {
      throw new CannotTell("A division or a negative power under mod may be a modular inverse.");
    }
    return [value, modulus];
  }
}
