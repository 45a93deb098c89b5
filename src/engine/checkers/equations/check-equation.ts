import { type CheckResult, invalid, unknown, valid } from "../../domain/checker.ts";
import { approximate, checkMath, readMath } from "../math/index.ts";
import type { Rounding } from "../notation/rounding.ts";
import type { Equation } from "./find.ts";
import { isResidue } from "./modular.ts";
import { isHeldToNearest, isRounded, mayBeRounding, roundedTo } from "./rounding.ts";

/** What surrounds an equation. */
export interface Setting {
  problem: string;
  /** The equations in unknowns that its step depends on. */
  given: string[];
  /** The step is this chain and nothing else. */
  isBare: boolean;
  /** The words may deny it, estimate it, or mean another arithmetic. */
  isLoose: boolean;
  /** What the step says of rounding. */
  rounding: Rounding | null;
  /** Something besides `given` may settle its unknowns. */
  hasOtherGrounds: boolean;
}

/** A function of the problem's own, a logarithm with no base, an angle with no unit, or "100 + 20%". */
const CONVENTION =
  /% ?\d|(?<![a-z\\])[fghpPFC]\(|log ?[(\d]|(?:sin|cos|tan) ?\(?[\d.]+(?![\d.°]| ?[\\π])|[-+] ?[\d.]+%(?! ?(?:[*×\\]|of))/;
const NUMBER = /^-?[\d,.]+ ?%?$/;
const CARRIED_ERROR = 0.005;

export function sourceOf({ left, relation, right }: Equation): string {
  return `${left} ${relation} ${right}`;
}

export function hasUnknowns(equation: Equation): boolean {
  return (readMath(sourceOf(equation))?.variables.length ?? 0) > 0;
}

/** `valid` only if it holds as written, and `invalid` only if no fair reading of the words makes it hold. */
export function checkEquation(equation: Equation, setting: Setting): CheckResult {
  const source = sourceOf(equation);
  if (equation.left.replaceAll(" ", "") === equation.right.replaceAll(" ", "") && equation.relation === "=") {
    return unknown(`${source} works nothing out.`);
  }
  const { verdict, reason } = checkMath(source, setting.given);
  if (verdict === "valid" && equation.mixesMeasures) return unknown(`${source} mixes different units.`);
  if (verdict !== "invalid") return { verdict, reason };
  if (isRoundedAsStated(equation, setting)) return valid(`${source} holds, rounded as the step says.`);
  const excuse = excuseFor(equation, setting);
  return excuse ? unknown(`${source} ${excuse}.`) : invalid(reason);
}

function isRoundedAsStated({ left, relation, right, isCertain }: Equation, { rounding, isLoose }: Setting): boolean {
  if (!rounding?.isToNearest || rounding.places === null || relation !== "=" || !isCertain || isLoose) return false;
  return /^-?[\d,.]+$/.test(right) && checkMath(`${roundedTo(left, rounding.places)} = ${right}`).verdict === "valid";
}

function excuseFor(equation: Equation, setting: Setting): string | null {
  const { left, right } = equation;
  if (!equation.isCertain || setting.isLoose) return "may mean something else among its words";
  if (CONVENTION.test(sourceOf(equation))) return "depends on a convention";
  const tight = (text: string): string => text.replace(/\s/g, "");
  // The problem's own equation may have no solution, and saying so may be the answer.
  const isInProblem = setting.given.length === 0 && tight(setting.problem).includes(tight(sourceOf(equation)));
  if (isInProblem && hasUnknowns(equation)) return "is the problem's own";
  if (hasUnknowns(equation)) return setting.hasOtherGrounds ? "may rest on more than its equations" : null;
  if (NUMBER.test(left) && !equation.follows && !setting.isBare) return "may start with a name rather than a number";
  if (equation.relation !== "=") return null;
  const { rounding } = setting;
  if (rounding && mayBeRounding(left, right, rounding)) return "is rounded";
  const isAnyRounding = isRounded(left, right) || isRounded(right, left) || carriesRounding(equation);
  if (isAnyRounding && !(rounding && isHeldToNearest(right, rounding))) return "is rounded";
  if (isResidue(left, right, setting.problem)) return "may be meant modulo a number of the problem";
  if (right.endsWith("%") && isRounded(left, right.slice(0, -1).trim())) return "is a percentage";
  if (equation.turnsToMoney && isRounded(`(${left}) / 100`, right)) return "turns cents into dollars";
  const opening = /^-?[\d,.]+(?= ?[-+*/×÷\\])/.exec(right)?.[0];
  return equation.continues && opening && isRounded(left, opening) ? "carries its result on" : null;
}

/** Close, where a rounded decimal or π is worked with: `10 / 3 * 2 = 3.33 * 2`. */
function carriesRounding({ left, right }: Equation): boolean {
  if (!/pi|π/.test(left + right) && (NUMBER.test(right) || !/\.\d/.test(right))) return false;
  const [a, b] = [approximate(left), approximate(right)];
  return a !== null && b !== null && Math.abs(a - b) <= Math.abs(a) * CARRIED_ERROR;
}
