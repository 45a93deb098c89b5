import { type CheckResult, unknown, valid } from "../../domain/checker.ts";
import type { Candidate, Step } from "../../domain/graph.ts";
import type { StepCheck } from "../../domain/task.ts";
import { approximate } from "../math/index.ts";
import { roundingIn } from "../notation/rounding.ts";
import { checkEquation, hasUnknowns, type Setting, sourceOf } from "./check-equation.ts";
import { type Equation, findEquations } from "./find.ts";

const MAX_EQUATIONS = 12;
/** A step that denies, quotes, tries out or estimates an equation. */
const LOOSE =
  /\b(?:not|cannot|false|wrong|incorrect|untrue|mistaken?|error|contradict\w*|impossible|absurd|fails?|claim\w*|sa(?:ys|id)|wrote|suppos\w+|assum\w+|whether|check\w*|test\w*|try|about|around|roughly|approx\w*|estimat\w+|remainder|left over|mod|modulo)\b|n['’]t\b|\?/i;
const OTHER_ARITHMETIC =
  /\b(?:base[- ]\$?(?:\d+|two|three|four|five|six|seven|eight|nine|twelve|sixteen)|binary|octal|bitwise|xor|hexadecimal|modulo|pmod|operat(?:ion|or))\b|\d_\{?\d/i;
const NAMES_ARITHMETIC = /\b(?:in base[- ]\w+|binary|octal|hexadecimal|bitwise|xor)\b/i;
/** An equation that holds in one case only. */
const CASE = /\b(?:or|if|when|case|either|unless|except)\b/i;
const NEW_GROUNDS =
  /\b(?:let\w*|except|since|because|as|must|positive|negative|set|substitut\w+|given|second|third|(?:an)?other|new|later|similarly)\b/i;

/** Checks the equations in a step's words and in its formal form. One that is false refuses the step. */
export function checkStep(problem: string, candidate: Candidate, dependencies: readonly Step[]): StepCheck {
  const readings = textsOf(candidate).map(findEquations);
  const equations = readings.flatMap((reading) => reading.equations);
  if (equations.length === 0) return { ...unknown("The step holds no equation."), whole: false };
  if (equations.length > MAX_EQUATIONS) return { ...unknown("The step holds too many equations."), whole: false };

  const grounds = dependencies.map(equationsGivenBy);
  const setting = {
    given: grounds.flat().slice(-MAX_EQUATIONS),
    ...manner(problem, candidate.claim),
    problem,
    hasOtherGrounds:
      CASE.test(candidate.claim) || NEW_GROUNDS.test(candidate.claim) || grounds.some((each) => each.length === 0),
  };
  const results = readings.flatMap(({ equations, isBare }) =>
    equations.map((equation) => ({ equation, ...checkEquation(equation, { ...setting, isBare }) })),
  );
  const undecided = results.filter(({ verdict, equation }) => verdict === "unknown" && !namesResult(equation));
  const fault = results.find(({ verdict }) => verdict === "invalid") ?? undecided[0] ?? strayNumber(candidate);
  if (fault) return { verdict: fault.verdict, reason: fault.reason, whole: false };

  const held = results.filter(({ verdict }) => verdict === "valid").map(({ equation }) => sourceOf(equation));
  if (held.length === 0) return { ...unknown("The step only gives a name."), whole: false };
  const isOnlyEquation = readings.every(({ isBare }) => isBare) && (candidate.formal?.kind ?? "math") === "math";
  const whole = isOnlyEquation && held.length === equations.length && !setting.isLoose;
  return { ...valid(`It holds that ${held.join(" and ")}.`), whole };
}

/**
 * Why a sentence of a chain is false, or null. Only sums in numbers are checked: an equation in unknowns rests on a
 * setting up that no checker can see.
 */
export function falseArithmeticIn(problem: string, claim: string): string | null {
  const { equations, isBare } = findEquations(claim);
  const setting = { problem, given: [], isBare, ...manner(problem, claim), hasOtherGrounds: true };
  // A lone number or a range on the left may be part of a name: "Al ($5) and Bo ($7) = 12", "Days 1-5 = 50 pages".
  const isSum = (equation: Equation): boolean =>
    equation.relation === "=" &&
    !/^(?:[\d\s.,()%]*|\d+-\d+)$/.test(equation.left) &&
    !hasUnknowns(equation) &&
    !mayConvert(equation);
  const sums = equations.slice(0, MAX_EQUATIONS).filter(isSum);
  return sums.map((sum) => checkEquation(sum, setting)).find(({ verdict }) => verdict === "invalid")?.reason ?? null;
}

/** `1.5 * 2 = 300 cents`: a unit is named, and one side is a whole multiple of the other. */
function mayConvert({ left, right, measure }: Equation): boolean {
  const ratio = (approximate(right) ?? 0) / (approximate(left) ?? 0);
  return (
    measure !== "" && [ratio, 1 / ratio].some((factor) => factor > 1 && Math.abs(factor - Math.round(factor)) < 1e-9)
  );
}

/** How strictly a step's words mean its equations. */
function manner(problem: string, claim: string): Pick<Setting, "isLoose" | "rounding"> {
  const rounding = roundingIn(claim);
  if (rounding === "unclear") return { isLoose: true, rounding: null };
  return { isLoose: LOOSE.test(claim) || OTHER_ARITHMETIC.test(problem) || NAMES_ARITHMETIC.test(claim), rounding };
}

/** The equations of a step, those of its formal form last. */
export function equationsOf(step: Candidate): Equation[] {
  return textsOf(step).flatMap((text) => findEquations(text).equations);
}

function textsOf({ claim, formal }: Candidate): string[] {
  return formal?.kind === "math" && formal.source !== claim ? [claim, formal.source] : [claim];
}

/** The `A` of `A = 3 * 4 = 12`, which is for the Verifier to judge. */
function namesResult({ left, continues }: Equation): boolean {
  return continues && /^\p{L}+(?:_\{?\w+\}?)?$/u.test(left);
}

function equationsGivenBy(step: Step): string[] {
  if (CASE.test(step.claim) || LOOSE.test(step.claim) || roundingIn(step.claim)) return [];
  const certain = equationsOf(step)
    .slice(0, MAX_EQUATIONS)
    .filter(({ isCertain }) => isCertain);
  return certain.filter(hasUnknowns).map(sourceOf);
}

/** Words with no equation of their own are covered by the formal form only if it holds their numbers. */
function strayNumber({ claim, formal }: Candidate): CheckResult | null {
  if (!formal || findEquations(claim).equations.length > 0) return null;
  const numbersIn = (text: string): string[] => text.replaceAll(",", "").match(/\d+(?:\.\d+)?/g) ?? [];
  const known = new Set(numbersIn(formal.source));
  const stray = numbersIn(claim).find((number) => !known.has(number));
  return stray ? unknown(`The words name ${stray}, which the formal form does not.`) : null;
}
