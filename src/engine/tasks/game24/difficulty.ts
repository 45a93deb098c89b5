import type Fraction from "fraction.js";
import { legalMoves, toState } from "../../checkers/game24/moves.ts";
import type { PuzzleInstance } from "./settings.ts";

/** Every puzzle is rated hard: a chain of thought seldom solves one, and with a checker on each step `cr` is cheap. */
const EASIEST = 0.7;
/** With more numbers there are too many ways to play to count them. */
const MOST_NUMBERS = 4;
/** A puzzle that random play solves this often is halfway up the scale. */
const MIDDLING_CHANCE = 0.02;

export function difficulty({ problem: { numbers, target } }: PuzzleInstance): number {
  const chance = numbers.length > MOST_NUMBERS ? 0 : chanceOfReaching(toState(numbers), target);
  return EASIEST + (1 - EASIEST) / (1 + chance / MIDDLING_CHANCE);
}

/** By random moves of the kind that people try: those that give no fraction and no negative number. */
function chanceOfReaching(state: readonly Fraction[], target: number): number {
  if (state.length === 1) return state[0]?.equals(target) ? 1 : 0;
  const moves = [...legalMoves(state)].filter(({ result }) => result.d === 1n && result.s >= 0n);
  return moves.reduce((sum, { remaining }) => sum + chanceOfReaching(remaining, target), 0) / moves.length;
}
