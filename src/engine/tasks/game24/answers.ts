import Fraction from "fraction.js";
import { trimAny } from "../../../lib/text.ts";
import { evaluate } from "../../checkers/game24/expression.ts";
import { game24Checker, withoutTarget } from "../../checkers/game24/index.ts";
import { showState, toState } from "../../checkers/game24/moves.ts";
import { plainArithmetic } from "../../checkers/game24/notation.ts";
import { checkReachable } from "../../checkers/game24/search.ts";
import { type CheckResult, invalid, unknown, valid } from "../../domain/checker.ts";
import type { AnswerCheck } from "../../domain/task.ts";
import { NO_SOLUTION } from "./compose.ts";
import type { PuzzleInstance } from "./settings.ts";

const GIVES_UP =
  /\bno (?:\w+ )?(?:solutions?|combination|way)\b|\b(?:not possible|impossible|unsolvable|cannot be (?:solved|done|made))\b/i;

export function checkAnswer({ problem }: PuzzleInstance, answer: string): AnswerCheck {
  const check = checkUsualRules(problem, answer);
  if (check.verdict !== "valid" || problem.unread === undefined) return { ...check, conclusive: true };
  return {
    ...check,
    ...unknown("It holds under the usual rules, but the problem may ask for more."),
    conclusive: false,
  };
}

function checkUsualRules(problem: PuzzleInstance["problem"], answer: string): CheckResult & { standard: string } {
  const expression = withoutTarget(expressionIn(answer), problem.target);
  const result = game24Checker.check({ ...problem, expression });
  // "It looks impossible, but…" can still end in a solution.
  if (result.verdict === "valid" || !GIVES_UP.test(answer)) return { ...result, standard: expression };
  const { verdict, reason } = checkReachable(toState(problem.numbers), new Fraction(problem.target));
  const opposite = { valid: invalid, invalid: valid, unknown }[verdict];
  return { ...opposite(reason), standard: NO_SOLUTION };
}

/** Two answers are equal if both find no solution, or both make the same value from the same numbers. */
export function grade(answer: string, expected: string): CheckResult {
  const [given, wanted] = [answer, expected].map(meaningOf);
  if (!wanted) return unknown(`The expected answer is neither an expression nor "${NO_SOLUTION}".`);
  return given === wanted ? valid(`Both are ${wanted}.`) : invalid(`The expected answer is ${wanted}.`);
}

function meaningOf(answer: string): string | null {
  if (GIVES_UP.test(answer)) return NO_SOLUTION;
  const sides = expressionIn(answer).split("=");
  const evaluation = evaluate(longest(sides));
  return "fault" in evaluation || evaluation.numbers.length < 2
    ? null
    : `${evaluation.value.toFraction()} from ${showState(evaluation.numbers)}`;
}

/** The longest stretch of arithmetic in a sentence. Signs outside the rules stay in it, to be refused. */
function expressionIn(answer: string): string {
  const stretches = plainArithmetic(answer).match(/(?:[\d()+*/=^!√% -]|\.(?=\d)|[a-z]{1,9}(?=\())+/gi) ?? [];
  return trimAny(longest(stretches), " *");
}

function longest(texts: readonly string[]): string {
  return texts.reduce((best, text) => (text.length > best.length ? text : best), "");
}
