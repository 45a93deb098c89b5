import type Fraction from "fraction.js";
import type { Puzzle } from "../../checkers/game24/index.ts";
import { toState } from "../../checkers/game24/moves.ts";
import type { Step } from "../../domain/graph.ts";

/** A step's formal part is the numbers that it leaves. */
export const STATE_KIND = "left";

/** The numbers after a step, or the puzzle's own before any. */
export function stateAfter(puzzle: Puzzle, step: Step | undefined): Fraction[] {
  return toState(step?.formal ? step.formal.source.split(" ") : puzzle.numbers);
}
