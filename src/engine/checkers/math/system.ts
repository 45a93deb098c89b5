import type Fraction from "fraction.js";
import type { Work } from "../../domain/checker.ts";
import { type Bindings, Evaluation } from "./evaluate.ts";
import { decideLink } from "./link.ts";
import { isNonzero } from "./measure.ts";
import {
  type Atom,
  atomsOf,
  charge,
  fraction,
  monomial,
  type Polynomial,
  productOf,
  sumOf,
  type Term,
  termsOf,
} from "./polynomial.ts";
import type { Link } from "./tree.ts";
import {
  add,
  divide,
  fromPolynomial,
  integer,
  isConstant,
  isImaginary,
  isZero,
  multiply,
  negate,
  subtract,
  type Value,
  wholePower,
} from "./value.ts";

/** What some equations come to: the variables they fix, and the polynomials that they make zero besides. */
export interface Solved {
  bindings: Bindings;
  zeros: Polynomial[];
  /** Why the links cannot all hold, where that was shown. */
  conflict?: string;
}

/** Eliminates, one by one, the variables in which an equation is linear. */
export function solve(work: Work, links: readonly Link[]): Solved {
  const bindings = new Map<string, Value>();
  for (let zeros: Polynomial[] = [], before = -1; ; ) {
    if (before === bindings.size) return { bindings, zeros };
    [zeros, before] = [[], bindings.size];
    for (const link of links) {
      const evaluation = new Evaluation(work, bindings);
      const decided = decideLink(evaluation, link);
      if (decided?.verdict === "invalid") return { bindings, zeros, conflict: decided.reason };
      if (decided || link.relation !== "=") continue;
      const { top } = subtract(work, evaluation.of(link.left), evaluation.of(link.right));
      const rest = reduce(work, top, zeros);
      if (rest.size === 0) continue;
      if (isConstant(fromPolynomial(rest)) && isNonzero(work, fromPolynomial(rest))) {
        return { bindings, zeros, conflict: "The equations have no common solution." };
      }
      const found = isolate(work, top) ?? isolate(work, rest);
      if (!found) zeros.push(rest);
      else {
        for (const [name, value] of bindings) bindings.set(name, substitute(work, value, ...found));
        bindings.set(...found);
        zeros = [];
      }
    }
  }
}

function isolate(work: Work, zero: Polynomial): [string, Value] | undefined {
  const atoms = atomsOf(zero);
  if (!atoms.every((atom) => atom.isVariable || atom.ball || isImaginary(atom))) return undefined;
  for (const name of new Set(atoms.filter((atom) => atom.isVariable).map((atom) => atom.name))) {
    const at = (n: bigint): Value => substitute(work, fromPolynomial(zero), name, integer(n));
    const linear = [...zero.values()].every(({ factors }) =>
      factors.every(({ atom, exponent }) => atom.name !== name || exponent.equals(1)),
    );
    const slope = linear ? subtract(work, at(1n), at(0n)) : integer(0n);
    if (!isZero(slope) && isConstant(slope) && isNonzero(work, slope))
      return [name, divide(work, negate(work, at(0n)), slope)];
  }
  return undefined;
}

function substitute(work: Work, value: Value, name: string, replacement: Value): Value {
  const inTerm = ({ coefficient, factors }: Term): Value => {
    const found = factors.find(({ atom }) => atom.isVariable && atom.name === name);
    const others = fromPolynomial(
      monomial(
        coefficient,
        factors.filter((factor) => factor !== found),
      ),
    );
    return found ? multiply(work, others, wholePower(work, replacement, found.exponent.n)) : others;
  };
  const inPolynomial = (polynomial: Polynomial): Value =>
    [...polynomial.values()].reduce((total, term) => add(work, total, inTerm(term)), integer(0n));
  return divide(work, inPolynomial(value.top), inPolynomial(value.bottom));
}

const MAX_REDUCTIONS = 60;

/** Takes multiples of `zeros` from a polynomial, which leaves its value as it was. */
export function reduce(work: Work, polynomial: Polynomial, zeros: readonly Polynomial[]): Polynomial {
  let rest = polynomial;
  for (let turn = 0; turn < MAX_REDUCTIONS; turn++) {
    const multiple = zeros.map((zero) => cancellingMultiple(work, rest, zero)).find(Boolean);
    if (!multiple) break;
    rest = sumOf(work, rest, multiple);
  }
  return rest;
}

function cancellingMultiple(work: Work, polynomial: Polynomial, zero: Polynomial): Polynomial | undefined {
  work.spend(4 * (polynomial.size + zero.size));
  const lead = termsOf(zero)[0]?.[1];
  if (!lead) return undefined;
  for (const term of polynomial.values()) {
    const needed = (atom: Atom): Fraction =>
      lead.factors.find((factor) => factor.atom.name === atom.name)?.exponent ?? fraction(0n);
    const factors = term.factors.map(({ atom, exponent }) => ({ atom, exponent: exponent.sub(needed(atom)) }));
    const covered = lead.factors.every(({ atom }) => factors.some((factor) => factor.atom.name === atom.name));
    if (!covered || factors.some(({ atom, exponent }) => exponent.s < 0n || (!atom.radicand && exponent.d !== 1n)))
      continue;
    charge(work, term.coefficient, lead.coefficient.inverse());
    return productOf(
      work,
      zero,
      monomial(
        term.coefficient.div(lead.coefficient).neg(),
        factors.filter(({ exponent }) => exponent.n !== 0n),
      ),
    );
  }
  return undefined;
}
