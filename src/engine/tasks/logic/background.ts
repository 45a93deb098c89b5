import { type Formula, namesIn, not, partsOf, type Term } from "../../checkers/logic/formula.ts";

export interface Formulas {
  premises: Formula[];
  claim: Formula;
}

const NUMERAL = /^\d{1,9}(?:\.\d{1,6})?$/;
/** Each pair of numerals takes a fact. */
const MAX_NUMERALS = 30;
const [GREATER, LESS] = ["(?:greater|larger|bigger|more)(?:than)?", "(?:less|smaller|fewer)(?:than)?"];
const OR_EQUAL = "(?:or)?eq(?:ual(?:to)?)?";
const COMPARISONS: [names: string, holds: (a: number, b: number) => boolean][] = [
  [`${GREATER}|exceeds|gt`, (a, b) => a > b],
  [`${LESS}|lt`, (a, b) => a < b],
  [`${GREATER}${OR_EQUAL}|atleast|geq|gte`, (a, b) => a >= b],
  [`${LESS}${OR_EQUAL}|atmost|leq|lte`, (a, b) => a <= b],
];
const CAPITALIZED_WORDS = /\p{Lu}[\p{L}\p{M}\p{N}]*(?:[-. ]{1,2}\p{Lu}[\p{L}\p{M}\p{N}]*){0,4}/gu;

const constant = (name: string): Term => ({ name, args: [], isVariable: false });
const spellingOf = (name: string): string => name.toLowerCase().replace(/[-_. ]/g, "");

export function constantsIn({ premises, claim }: Formulas): string[] {
  return [...new Set([...premises, claim].flatMap(namesIn).map(({ name }) => name))];
}

/** What a predicate such as `Greater` or `AtMost` says of each pair of the numerals. */
export function numberFacts(formulas: Formulas): Formula[] {
  const numerals = constantsIn(formulas).filter((name) => NUMERAL.test(name));
  if (numerals.length > MAX_NUMERALS) return [];
  const predicates = allParts(formulas).flatMap((part) =>
    part.kind === "atom" && part.args.length === 2 ? part.predicate : [],
  );
  return [...new Set(predicates)].flatMap((predicate) => {
    const holds = COMPARISONS.find(([names]) => new RegExp(`^(?:is)?(?:${names})$`).test(spellingOf(predicate)))?.[1];
    if (!holds) return [];
    return numerals.flatMap((a) => numerals.map((b) => fact(predicate, [a, b], holds(Number(a), Number(b)))));
  });
}

/**
 * The constants that surely stand for distinct things: numerals, and the names that `text` capitalizes. `thief` may be
 * anybody, and so may a name whose identity a formula leaves in question, as `clark = superman ∨ clark = batman` does.
 */
export function properNames(text: string, formulas: Formulas): string[] {
  const capitalized = new Set(
    (text.match(CAPITALIZED_WORDS) ?? []).flatMap((run) => {
      const words = run.toLowerCase().split(/[-. ]+/);
      return words.flatMap((_, from) =>
        words.slice(from).map((_, more) => words.slice(from, from + more + 1).join("")),
      );
    }),
  );
  const stated = new Set(formulas.premises.flatMap(conjunctsOf));
  const inQuestion = new Set(allParts(formulas).flatMap((part) => (stated.has(part) ? [] : namesEquatedBy(part))));
  return constantsIn(formulas).filter(
    (name) => NUMERAL.test(name) || (capitalized.has(spellingOf(name)) && !inQuestion.has(name)),
  );
}

/**
 * Facts that keep `names` apart, except those that a premise such as `a = b` makes one. Each thing is numbered, with a
 * predicate for each binary digit, which takes far fewer facts than an inequality for each pair.
 */
export function distinctnessFacts(names: readonly string[], formulas: Formulas): Formula[] {
  // Without equality, no formula can tell whether two names are one thing.
  if (!allParts(formulas).some(({ kind }) => kind === "equals")) return [];
  const constants = constantsIn(formulas);
  const thingOf = new Map(constants.map((name) => [name, NUMERAL.test(name) ? `${Number(name)}` : spellingOf(name)]));
  const thing = (name: string): string => thingOf.get(name) ?? "";
  for (const [a, b] of formulas.premises.flatMap(conjunctsOf).map(namesEquatedBy)) {
    if (a === undefined || b === undefined) continue;
    const [merged, into] = [thing(a), thing(b)];
    for (const name of constants) if (thing(name) === merged) thingOf.set(name, into);
  }
  const things = [...new Set(names.map(thing))];
  const digits = Array.from({ length: Math.ceil(Math.log2(things.length || 1)) }, (_, digit) => digit);
  return names.flatMap((name) => {
    const number = things.indexOf(thing(name));
    return digits.map((digit) => fact(`#digit${digit}`, [name], (number >> digit) % 2 === 1));
  });
}

export function conjunctsOf(formula: Formula): Formula[] {
  return formula.kind === "and" ? [formula.left, formula.right].flatMap(conjunctsOf) : [formula];
}

function allParts({ premises, claim }: Formulas): Formula[] {
  return partsOf([...premises, claim]);
}

function namesEquatedBy(formula: Formula): string[] {
  const sides = formula.kind === "equals" ? [formula.left, formula.right] : [];
  return sides.every(({ args, isVariable }) => args.length === 0 && !isVariable) ? sides.map(({ name }) => name) : [];
}

function fact(predicate: string, names: readonly string[], isTrue: boolean): Formula {
  const atom: Formula = { kind: "atom", predicate, args: names.map(constant) };
  return isTrue ? atom : not(atom);
}
