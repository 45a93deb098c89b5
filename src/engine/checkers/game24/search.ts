import type Fraction from "fraction.js";
import { type CheckResult, invalid, valid, type Work, withinWork } from "../../domain/checker.ts";
import { legalMoves, showState } from "./moves.ts";

/** Enough to exhaust any five numbers. Six that have no solution can run out. */
const SEARCH_STEPS = 250_000;

/** `valid` if some sequence of moves turns the state into the target, by exhaustive search. */
export function checkReachable(state: readonly Fraction[], target: Fraction): CheckResult {
  const route = `${target.toFraction()} from ${showState(state)}`;
  return withinWork(SEARCH_STEPS, (work) =>
    reaches(state, target, new Set(), work) ? valid(`There is a way to ${route}.`) : invalid(`No way to ${route}.`),
  );
}

function reaches(state: readonly Fraction[], target: Fraction, seen: Set<string>, work: Work): boolean {
  work.spend();
  if (state.length === 1) return state[0]?.equals(target) ?? false;
  const key = showState(state);
  if (seen.has(key)) return false;
  seen.add(key);
  for (const move of legalMoves(state)) if (reaches(move.remaining, target, seen, work)) return true;
  return false;
}
