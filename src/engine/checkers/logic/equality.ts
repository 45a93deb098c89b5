import type { Work } from "../../domain/checker.ts";
import { type Atoms, EQUALS } from "./atoms.ts";
import { type Application, type Element, keyOf } from "./elements.ts";
import { type Clause, type Literal, negated, type Solver } from "./sat.ts";

/** The laws of equality that the solver's model breaks, as clauses. With none, equal things are alike in every way. */
export function brokenLaws(solver: Solver, atoms: Atoms, terms: readonly Application[], work: Work): Clause[] {
  const all = atoms.all();
  const equalities = all.filter(({ symbol }) => symbol === EQUALS);
  const held = equalities.filter(({ literal }) => solver.holds(literal));
  if (held.length === 0) return [];
  const classes = new Classes(held, work);
  const laws: Clause[] = [];

  for (const { args, literal } of equalities) {
    const [a, b] = args as [Element, Element];
    if (!solver.holds(literal) && classes.root(a) === classes.root(b)) laws.push([...classes.unless(a, b), literal]);
  }
  const predicates = all.filter(({ symbol }) => symbol !== EQUALS);
  for (const [a, b] of classes.alike(predicates)) {
    if (solver.holds(a.literal) === solver.holds(b.literal)) continue;
    const [yes, no] = solver.holds(a.literal) ? [a, b] : [b, a];
    laws.push([...classes.unlessArguments(a, b), negated(yes.literal), no.literal]);
  }
  for (const [a, b] of classes.alike(terms.map((term, element) => ({ ...term, element })))) {
    if (classes.root(a.element) === classes.root(b.element)) continue;
    laws.push([...classes.unlessArguments(a, b), atoms.equality(a.element, b.element)]);
  }
  return laws;
}

interface Link {
  to: Element;
  literal: Literal;
}

/** The elements that a model makes equal, each with a path of equalities to the root of its class. */
class Classes {
  readonly #places = new Map<Element, { root: Element; up: Link | null }>();
  readonly #work: Work;

  constructor(equalities: readonly { args: Element[]; literal: Literal }[], work: Work) {
    this.#work = work;
    work.spend(10 * equalities.length);
    const links = Map.groupBy(
      equalities.flatMap(({ args: [a = 0, b = 0], literal }) => [
        { from: a, to: b, literal },
        { from: b, to: a, literal },
      ]),
      ({ from }) => from,
    );
    for (const root of links.keys()) {
      if (this.#places.has(root)) continue;
      this.#places.set(root, { root, up: null });
      const reached = [root];
      for (const from of reached) {
        for (const { to, literal } of links.get(from) ?? []) {
          if (this.#places.has(to)) continue;
          this.#places.set(to, { root, up: { to: from, literal } });
          reached.push(to);
        }
      }
    }
  }

  root(element: Element): Element {
    return this.#places.get(element)?.root ?? element;
  }

  /** Pairs each application with the first one that has its symbol and equal arguments. */
  *alike<Item extends Application>(items: readonly Item[]): Generator<[Item, Item]> {
    const firsts = new Map<string, Item>();
    for (const item of items) {
      const key = keyOf({ symbol: item.symbol, args: item.args.map((arg) => this.root(arg)) }, this.#work);
      const first = firsts.get(key);
      if (first) yield [first, item];
      else firsts.set(key, item);
    }
  }

  /** One of these holds wherever the two elements, of one class, differ. */
  unless(a: Element, b: Element): Clause {
    const [fromA, fromB] = [this.#path(a), this.#path(b)];
    while (fromA.length > 0 && fromA.at(-1) === fromB.at(-1)) {
      fromA.pop();
      fromB.pop();
    }
    return fromA.concat(fromB).map(negated);
  }

  unlessArguments(a: Application, b: Application): Clause {
    return a.args.flatMap((arg, index) => this.unless(arg, b.args[index] as Element));
  }

  #path(element: Element): Literal[] {
    const path: Literal[] = [];
    for (let link = this.#places.get(element)?.up; link; link = this.#places.get(link.to)?.up) path.push(link.literal);
    this.#work.spend(4 + path.length);
    return path;
  }
}
