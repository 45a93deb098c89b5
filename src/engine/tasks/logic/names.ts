import type { Formula, Term } from "../../checkers/logic/formula.ts";

/** The first name that the formulas use in two ways, which the checker takes for two unrelated names. */
export function nameClashIn(formulas: readonly Formula[]): string | null {
  const firstUses = new Map<string, string>();
  for (const [name, use] of formulas.flatMap(usesIn)) {
    const key = name.toLowerCase().replaceAll("_", "");
    const first = firstUses.get(key) ?? use;
    if (first !== use) return `${first} and ${use}`;
    firstUses.set(key, use);
  }
  return null;
}

type Use = [name: string, description: string];

function usesIn(formula: Formula): Use[] {
  if (formula.kind === "truth") return [];
  if (formula.kind === "equals") return [formula.left, formula.right].flatMap(usesInTerm);
  if (formula.kind === "atom") {
    const { predicate, args } = formula;
    return [[predicate, `the predicate ${shapeOf(predicate, args)}`], ...args.flatMap(usesInTerm)];
  }
  return "body" in formula ? usesIn(formula.body) : [formula.left, formula.right].flatMap(usesIn);
}

function usesInTerm({ name, args, isVariable }: Term): Use[] {
  return isVariable ? [] : [[name, `the thing ${shapeOf(name, args)}`], ...args.flatMap(usesInTerm)];
}

function shapeOf(name: string, args: readonly Term[]): string {
  return args.length === 0 ? name : `${name}(${args.map(() => "_").join(", ")})`;
}
