import Fraction from "fraction.js";
import type { Puzzle } from "../../checkers/game24/index.ts";
import { type Operator, toState } from "../../checkers/game24/moves.ts";
import { checkReachable } from "../../checkers/game24/search.ts";
import { readMove } from "../../checkers/game24/step.ts";
import { type Step, withAncestors } from "../../domain/graph.ts";
import type { Composition } from "../../domain/task.ts";
import type { PuzzleInstance } from "./settings.ts";

export const NO_SOLUTION = "no solution";

interface Term {
  value: Fraction;
  text: string;
  precedence: number;
}

const PRECEDENCE: Record<Operator, number> = { "+": 1, "-": 1, "*": 2, "/": 2 };
const ATOM = 3;

export function compose({ problem, settings }: PuzzleInstance, steps: readonly Step[]): Composition | null {
  if (steps.length === 0 && settings.lookahead === "exact") {
    const { verdict, reason } = checkReachable(toState(problem.numbers), new Fraction(problem.target));
    const explanation = `${reason} Every order of operations was tried.`;
    return verdict === "invalid" ? { answer: NO_SOLUTION, explanation, stepIds: [] } : null;
  }
  const last = steps.find((step) => step.formal?.source === String(problem.target));
  if (!last) return null;
  const path = withAncestors(steps, [last.id]);
  const explanation = `${path.map((step) => step.claim).join(", then ")}.`;
  return { answer: expressionOf(problem, path), explanation, stepIds: [last.id] };
}

/** Plays the moves again, keeping for each number the expression that made it. */
function expressionOf(puzzle: Puzzle, path: readonly Step[]): string {
  const terms = toState(puzzle.numbers).map((value): Term => ({ value, text: value.toFraction(), precedence: ATOM }));
  const take = (value: Fraction, bracketBelow: number): string => {
    const [term] = terms.splice(
      terms.findIndex((each) => each.value.equals(value)),
      1,
    );
    return term && term.precedence < bracketBelow ? `(${term.text})` : (term?.text ?? "");
  };
  for (const step of path) {
    const reading = readMove(
      terms.map((term) => term.value),
      step.claim,
    );
    if ("fault" in reading) throw new Error(`Step ${step.id} does not follow from the one before it.`);
    const { left, operator, right, result } = reading.move;
    const precedence = PRECEDENCE[operator];
    const text = `${take(left, precedence)} ${operator} ${take(right, precedence + 1)}`;
    terms.push({ value: result, text, precedence });
  }
  return terms[0]?.text ?? "";
}
