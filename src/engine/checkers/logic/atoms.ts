import type { Work } from "../../domain/checker.ts";
import { type Application, type Element, keyOf } from "./elements.ts";
import type { Literal, Solver } from "./sat.ts";

export const EQUALS = "=";

export interface Atom extends Application {
  literal: Literal;
}

/** Gives each atom without variables its own propositional variable. */
export class Atoms {
  readonly truth: Literal;
  readonly #atoms = new Map<string, Atom>();
  readonly #solver: Solver;
  readonly #work: Work;

  constructor(solver: Solver, work: Work) {
    this.#solver = solver;
    this.#work = work;
    this.truth = solver.fresh();
    solver.add([this.truth]);
  }

  all(): Atom[] {
    this.#work.spend(this.#atoms.size);
    return [...this.#atoms.values()];
  }

  of(symbol: string, args: Element[]): Literal {
    const key = keyOf({ symbol, args }, this.#work);
    const known = this.#atoms.get(key);
    if (known) return known.literal;
    const literal = this.#solver.fresh();
    this.#atoms.set(key, { symbol, args, literal });
    return literal;
  }

  equality(a: Element, b: Element): Literal {
    return a === b ? this.truth : this.of(EQUALS, a < b ? [a, b] : [b, a]);
  }
}
