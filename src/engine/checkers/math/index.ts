import { z } from "zod";
import type { Checker, Work } from "../../domain/checker.ts";
import { compareLinks } from "./compare.ts";
import { CannotTell } from "./errors.ts";
import { Evaluation } from "./evaluate.ts";
import { decideIdentity } from "./identity.ts";
import { approximately, shorten } from "./measure.ts";
import { parse, parseLinks } from "./parse.ts";
import { constantsAsUnknowns, definesConstant, otherReadings } from "./readings.ts";
import { allOf, attempt, decideWithinWork, type MathResult, orUndecided, undecided } from "./result.ts";
import { decideStep } from "./step.ts";
import { type Link, treesOf, variablesOf } from "./tree.ts";

export type { MathResult } from "./result.ts";

export const mathChecker: Checker<{ claim: string }> = {
  claim: z.strictObject({ claim: z.string() }),
  check({ claim }) {
    const { verdict, reason } = checkMath(claim);
    return { verdict, reason };
  },
};

/** Without `given`, the claim must hold as it stands. With it, the claim is a step that depends on those equations. */
export function checkMath(claim: string, given?: readonly string[]): MathResult {
  return decideWithinWork((work) => {
    const links = parseLinks(claim);
    if (links.length === 0) return undecided("This is an expression, not an equation or inequality.");
    const premises = given?.flatMap((text) => {
      work.spend(10 + text.length);
      const read = attempt(() => parseLinks(text));
      return read instanceof CannotTell ? [] : read;
    });
    return decide(work, links, premises);
  });
}

function decide(work: Work, links: Link[], given?: Link[]): MathResult {
  const under = (all: Link[]): MathResult => {
    const claim = all.slice(0, links.length);
    if (given) return orUndecided(() => decideStep(work, claim, all.slice(links.length)));
    return allOf(claim.map((link) => orUndecided(() => decideIdentity(work, link))));
  };
  const written = [...links, ...(given ?? [])];
  const all = given?.some(definesConstant) ? written.map(constantsAsUnknowns) : written;
  const result = under(all);
  if (result.verdict !== "invalid") return result;
  const other = otherReadings(all, given !== undefined).find((reading) => under(reading.links).verdict !== "invalid");
  return other ? undecided(`${result.reason} But ${other.doubt}.`) : result;
}

/** Whether two expressions have the same value, or two relations the same solutions. */
export function compareMath(a: string, b: string): MathResult {
  return decideWithinWork((work) => compareWithin(work, a, b));
}

/** The same, for a caller that makes many comparisons under one allowance. Throws `OutOfWork`. */
export function compareWithin(work: Work, a: string, b: string): MathResult {
  return orUndecided(() => {
    const [first, second] = [parse(a), parse(b)];
    const [[left], [right]] = [first.sides, second.sides];
    if (left && right && first.links.length + second.links.length === 0) {
      return decide(work, [{ left, relation: "=", right, text: `${shorten(a)} = ${shorten(b)}` }]);
    }
    if (first.links.length !== second.links.length) return undecided("The two texts are not of the same kind.");
    const results = first.links.map((link, place) => compareLinks(work, link, second.links[place] ?? link));
    const result = allOf(results);
    return results.length > 1 && result.verdict === "invalid" ? undecided("The chains differ link by link.") : result;
  });
}

/** What the text is, if all of it is mathematics with one meaning. `pi`, `e` and `i` are no variables. */
export function readMath(text: string): { kind: "expression" | "relation"; variables: string[] } | null {
  const statement = attempt(() => parse(text));
  if (statement instanceof CannotTell) return null;
  const { sides, links } = statement;
  return {
    kind: links.length > 0 ? "relation" : "expression",
    variables: variablesOf([...sides, ...links.flatMap(treesOf)]),
  };
}

/** The value of a real expression without variables, where a double can hold it. */
export function approximate(expression: string): number | null {
  let number: number | undefined;
  decideWithinWork((work) => {
    const [tree, another] = parse(expression).sides;
    if (tree && !another) number = approximately(work, new Evaluation(work).of(tree));
    return undecided("An expression has no verdict.");
  });
  return number ?? null;
}
