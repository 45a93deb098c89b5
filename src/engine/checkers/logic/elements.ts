import type { Work } from "../../domain/checker.ts";

/** The number of a term without variables. */
export type Element = number;

/** A function or a predicate, applied. */
export interface Application {
  symbol: string;
  args: Element[];
}

const ELEMENT_COST = 40;

/** Equal for equal applications. Making it is charged, since every look-up needs one. */
export function keyOf({ symbol, args }: Application, work: Work): string {
  work.spend(4 + args.length + (symbol.length >> 3));
  return `${symbol}(${args.join()}`;
}

/** Numbers the terms in the order that they are met. Two numbers may still stand for the same thing. */
export class Elements {
  readonly terms: Application[] = [];
  readonly #numbers = new Map<string, Element>();

  of(term: Application, work: Work): Element {
    const key = keyOf(term, work);
    const known = this.#numbers.get(key);
    if (known !== undefined) return known;
    work.spend(ELEMENT_COST);
    this.#numbers.set(key, this.terms.length);
    return this.terms.push(term) - 1;
  }
}
