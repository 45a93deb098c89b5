import { isRounded } from "../../checkers/equations/rounding.ts";
import { compareMath } from "../../checkers/math/index.ts";
import { invalid, unknown, valid } from "../../domain/checker.ts";
import type { AnswerCheck } from "../../domain/task.ts";
import { quantityOf } from "../../grading/answer/index.ts";
import { isWorkedOut } from "./worked-out.ts";

/** An angle may be given in degrees or in radians. */
const ANGLE = /arc|a(?:sin|cos|tan)|(?:sin|cos|tan)\^\{?-1/;

/** Compares an answer with the expression that the problem is. Null where that settles nothing. */
export function prove(expression: string, answer: string): AnswerCheck | null {
  const quantity = quantityOf(answer);
  const measure = quantity?.unit.measure ?? "";
  if (!quantity || (measure !== "" && measure !== "%")) return null;
  const result = quantity.math + measure;
  const { verdict, exact } = compareMath(expression, result);

  if (verdict === "invalid") {
    const isApproximate = result.includes(".") && isRounded(expression, result);
    const isNumber = !/\p{L}/u.test(result.replace(/\\[a-z]+|sqrt|pi|[πi]/g, ""));
    if (isApproximate || !isNumber || ANGLE.test(expression) || isInDegrees(expression)) return null;
    return { ...invalid(`It does not equal ${expression}.`), conclusive: true };
  }
  if (verdict !== "valid" || !exact) return null;
  const [, sign, whole, fraction] = /^(-?)\((\d+)\+(\d+\/\d+|\\frac\{\d+\}\{\d+\})\)$/.exec(result) ?? [];
  const standard = fraction ? `${sign}${whole} ${fraction}` : result;
  const isImproper = fraction !== undefined && compareMath(`floor(${fraction})`, "0").verdict !== "valid";
  if (
    isImproper ||
    !isWorkedOut(fraction ?? result) ||
    standard.replaceAll(" ", "") === expression.replaceAll(" ", "")
  ) {
    return { ...unknown(`It equals ${expression}, but is not worked out.`), conclusive: false };
  }
  // The run returns what was compared, so that no word around it shares in the proof.
  return { ...valid(`It equals ${expression} exactly.`), conclusive: true, standard };
}

function isInDegrees(expression: string): boolean {
  return /°|\\circ/.test(expression) && !/sin|cos|tan|sec|csc|cot/.test(expression);
}
