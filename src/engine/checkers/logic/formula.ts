/** A constant, a variable, or a function with its arguments. */
export interface Term {
  name: string;
  args: Term[];
  isVariable: boolean;
}

export type Connective = "and" | "or" | "xor" | "implies" | "iff";

export interface Quantified {
  kind: "forall" | "exists";
  variable: string;
  body: Formula;
}

export type Formula =
  | { kind: "atom"; predicate: string; args: Term[] }
  | { kind: "equals"; left: Term; right: Term }
  | { kind: "truth"; value: boolean }
  | { kind: "not"; body: Formula }
  | { kind: Connective; left: Formula; right: Formula }
  | Quantified;

export const not = (body: Formula): Formula => ({ kind: "not", body });

/** The constants and free variables of a formula, once for each use. */
export function namesIn(formula: Formula): Term[] {
  const names: Term[] = [];
  const collect = (term: Term, bound: string[]): void => {
    if (term.args.length === 0 && !bound.includes(term.name)) names.push(term);
    for (const arg of term.args) collect(arg, bound);
  };
  const visit = (part: Formula, bound: string[]): void => {
    if (part.kind === "atom") for (const arg of part.args) collect(arg, bound);
    else if (part.kind === "equals") for (const side of [part.left, part.right]) collect(side, bound);
    else if ("body" in part) visit(part.body, part.kind === "not" ? bound : [...bound, part.variable]);
    else if ("left" in part) for (const side of [part.left, part.right]) visit(side, bound);
  };
  visit(formula, []);
  return names;
}

/** The formulas, and all the formulas inside them. */
export function partsOf(formulas: readonly Formula[]): Formula[] {
  const parts = [...formulas];
  for (const part of parts) {
    if ("body" in part) parts.push(part.body);
    else if ("left" in part && part.kind !== "equals") parts.push(part.left, part.right);
  }
  return parts;
}

/** A predicate that is also a side of an equality, where `p = q` may be meant as `p ↔ q`. */
export function equatedPredicate(formulas: readonly Formula[]): string | undefined {
  const predicates = new Set<string>();
  const sides: Term[] = [];
  for (const part of partsOf(formulas)) {
    if (part.kind === "atom") predicates.add(`${part.predicate}/${part.args.length}`);
    else if (part.kind === "equals") sides.push(part.left, part.right);
  }
  return sides.find(({ name, args, isVariable }) => !isVariable && predicates.has(`${name}/${args.length}`))?.name;
}
