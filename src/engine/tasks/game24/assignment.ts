import type Fraction from "fraction.js";
import type { JsonObject } from "../../../lib/json.ts";
import { legalMoves, showMove, showState } from "../../checkers/game24/moves.ts";
import { looksLikeMove } from "../../checkers/game24/step.ts";
import type { Assignment, Progress } from "../../domain/task.ts";
import type { PuzzleInstance } from "./settings.ts";
import { stateAfter } from "./states.ts";

interface OpenState {
  stepIds: string[];
  numbers: Fraction[];
  untried: string[];
  visits: number;
}

/** Picks the state to extend, and holds the reply to its legal, untried moves. */
export function assign(
  { problem, settings }: PuzzleInstance,
  progress: Progress,
  candidates: number,
): Assignment | null {
  const tried = new Set([...progress.steps, ...progress.rejected].map((each) => each.formal?.source));
  const open = [undefined, ...progress.steps].map((step): OpenState => {
    const numbers = stateAfter(problem, step);
    const visits = progress.assignments.filter((asked) => asked.extends[0] === step?.id).length;
    return { stepIds: step ? [step.id] : [], numbers, untried: untriedMoves(numbers, tried), visits };
  });
  // After an exact lookahead every state can be finished. Otherwise each gets its turn, so a dead end cannot hold the run.
  const turn = (state: OpenState): number => (settings.lookahead === "exact" ? 0 : state.visits);
  const [next] = open
    .filter((state) => state.untried.length > 0)
    .sort((a, b) => turn(a) - turn(b) || a.numbers.length - b.numbers.length || a.visits - b.visits);
  if (!next) return null;
  const count = Math.min(candidates, next.untried.length);
  return {
    text: `Numbers left: ${showState(next.numbers)}. Propose ${count} different ${count === 1 ? "move" : "moves"}.`,
    extends: next.stepIds,
    replySchema: oneOfEach(next.untried, count),
    isStep: looksLikeMove,
  };
}

/** One move for each state that no earlier candidate has led to. */
function untriedMoves(state: Fraction[], tried: ReadonlySet<string | undefined>): string[] {
  const byOutcome = new Map<string, string>();
  for (const move of legalMoves(state)) {
    const outcome = showState(move.remaining);
    if (!tried.has(outcome) && !byOutcome.has(outcome)) byOutcome.set(outcome, showMove(move));
  }
  return [...byOutcome.values()];
}

function oneOfEach(moves: string[], count: number): JsonObject {
  return {
    type: "object",
    properties: {
      proposed_steps: { type: "array", items: { type: "string", enum: moves }, minItems: count, maxItems: count },
    },
    required: ["proposed_steps"],
    additionalProperties: false,
  };
}
