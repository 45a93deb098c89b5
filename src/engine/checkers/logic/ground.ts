import type { Work } from "../../domain/checker.ts";
import { Atoms } from "./atoms.ts";
import { type Element, type Elements, keyOf } from "./elements.ts";
import { brokenLaws } from "./equality.ts";
import { type Formula, namesIn, type Quantified, type Term } from "./formula.ts";
import { type Clause, type Literal, negated, Solver } from "./sat.ts";

/** `∀` ranges over the first `size` elements. */
export interface Universe {
  elements: Elements;
  size: number;
  /** Open: `∃` names a new witness, so a contradiction is real. Closed: nothing else exists, so a model is real. */
  isClosed: boolean;
}

/** What a grounding needs to know of a part of a formula, worked out once. */
export class Parts {
  readonly #known = new Map<Formula, { id: string; variables: string[] }>();

  of(formula: Formula, work: Work): { id: string; variables: string[] } {
    const known = this.#known.get(formula);
    if (known) return known;
    const uses = this.#variablesIn(formula, work);
    work.spend(10 + uses.length);
    const variables = [...new Set(uses)];
    const part = { id: `#${this.#known.size}`, variables };
    this.#known.set(formula, part);
    return part;
  }

  /** A connective asks its sides, so that a long chain is walked once. */
  #variablesIn(formula: Formula, work: Work): string[] {
    if ("left" in formula && formula.kind !== "equals") {
      return this.of(formula.left, work).variables.concat(this.of(formula.right, work).variables);
    }
    return namesIn(formula).flatMap(({ name, isVariable }) => (isVariable ? [name] : []));
  }
}

/** Writes formulas out over a universe as propositional clauses, and solves them. */
export class Grounding {
  readonly #universe: Universe;
  readonly #parts: Parts;
  readonly #work: Work;
  readonly #solver: Solver;
  readonly #atoms: Atoms;
  readonly #gates = new Map<string, Literal>();
  readonly #values = new Map<string, Element | undefined>();

  constructor(universe: Universe, parts: Parts, work: Work) {
    this.#universe = universe;
    this.#parts = parts;
    this.#work = work;
    this.#solver = new Solver(work);
    this.#atoms = new Atoms(this.#solver, work);
  }

  satisfies(formulas: readonly Formula[]): boolean {
    const { elements, size, isClosed } = this.#universe;
    for (const formula of formulas) this.#solver.add(this.#clause(formula, true, []));
    for (let outside = size; isClosed && outside < elements.terms.length; outside++) {
      this.#solver.add(Array.from({ length: size }, (_, inside) => this.#atoms.equality(inside, outside)));
    }
    while (this.#solver.solve()) {
      const laws = brokenLaws(this.#solver, this.#atoms, elements.terms, this.#work);
      if (laws.length === 0) return true;
      for (const law of laws) this.#solver.add(law);
    }
    return false;
  }

  /** Adds to `clause` literals, any one of which gives the formula the truth value `wanted`. */
  #clause(formula: Formula, wanted: boolean, clause: Clause): Clause {
    this.#work.spend();
    const signed = (literal: Literal, sign = wanted): Clause => {
      clause.push(sign ? literal : negated(literal));
      return clause;
    };
    switch (formula.kind) {
      case "truth":
        return signed(this.#atoms.truth, wanted === formula.value);
      case "atom":
        return signed(this.#atoms.of(formula.predicate, this.#elements(formula.args)));
      case "equals":
        return signed(this.#atoms.equality(this.#element(formula.left), this.#element(formula.right)));
      case "not":
        return this.#clause(formula.body, !wanted, clause);
      case "forall":
      case "exists":
        if ((formula.kind === "exists") === wanted) return this.#forSome(formula, wanted, clause);
        clause.push(
          this.#gate(formula, wanted, (off) =>
            this.#forEach(formula, () => this.#solver.add(this.#clause(formula.body, wanted, [off]))),
          ),
        );
        return clause;
      case "iff":
      case "xor": {
        const agree = (formula.kind === "iff") === wanted;
        const gate = this.#gate(formula, wanted, (off) => {
          for (const left of [true, false]) {
            this.#solver.add(this.#clause(formula.right, left !== agree, this.#clause(formula.left, left, [off])));
          }
        });
        return signed(gate, true);
      }
      default: {
        const left = formula.kind === "implies" ? !wanted : wanted;
        const needsBoth = (formula.kind === "and") === wanted;
        if (!needsBoth) return this.#clause(formula.right, wanted, this.#clause(formula.left, left, clause));
        const gate = this.#gate(formula, wanted, (off) => {
          this.#solver.add(this.#clause(formula.left, left, [off]));
          this.#solver.add(this.#clause(formula.right, wanted, [off]));
        });
        return signed(gate, true);
      }
    }
  }

  /** A literal that stands for several clauses. It is shared by all uses of the formula with the same values. */
  #gate(formula: Formula, wanted: boolean, define: (off: Literal) => void): Literal {
    const key = `${wanted}${keyOf(this.#instance(formula), this.#work)}`;
    const known = this.#gates.get(key);
    if (known !== undefined) return known;
    const gate = this.#solver.fresh();
    this.#gates.set(key, gate);
    define(negated(gate));
    return gate;
  }

  #forSome(formula: Quantified, wanted: boolean, clause: Clause): Clause {
    const extend = (): unknown => this.#clause(formula.body, wanted, clause);
    if (this.#universe.isClosed) this.#forEach(formula, extend);
    else this.#bind(formula, this.#universe.elements.of(this.#instance(formula), this.#work), extend);
    return clause;
  }

  #forEach(formula: Quantified, visit: () => void): void {
    for (let element = 0; element < this.#universe.size; element++) this.#bind(formula, element, visit);
  }

  #bind({ variable }: Quantified, element: Element, visit: () => void): void {
    const outer = this.#values.get(variable);
    this.#values.set(variable, element);
    visit();
    this.#values.set(variable, outer);
  }

  #instance(formula: Formula): { symbol: string; args: Element[] } {
    const { id, variables } = this.#parts.of(formula, this.#work);
    return { symbol: id, args: variables.map((name) => this.#values.get(name) as Element) };
  }

  #elements(terms: readonly Term[]): Element[] {
    return terms.map((term) => this.#element(term));
  }

  #element({ name, args, isVariable }: Term): Element {
    if (isVariable) return this.#values.get(name) as Element;
    return this.#universe.elements.of({ symbol: name, args: this.#elements(args) }, this.#work);
  }
}
