import Fraction from "fraction.js";
import { clip } from "../../../lib/text.ts";
import { showMove, showState } from "../../checkers/game24/moves.ts";
import { checkReachable } from "../../checkers/game24/search.ts";
import { readMove } from "../../checkers/game24/step.ts";
import { invalid, valid } from "../../domain/checker.ts";
import type { Candidate, Step } from "../../domain/graph.ts";
import type { StepCheck, Task } from "../../domain/task.ts";
import { checkAnswer, grade } from "./answers.ts";
import { assign } from "./assignment.ts";
import { compose } from "./compose.ts";
import { difficulty } from "./difficulty.ts";
import { type Game24Problem, game24Problem } from "./problem.ts";
import { game24Roles, showPuzzle } from "./prompts.ts";
import { rows } from "./rows.ts";
import { type Game24Settings, game24Settings, type PuzzleInstance } from "./settings.ts";
import { STATE_KIND, stateAfter } from "./states.ts";

export const game24: Task<Game24Problem, Game24Settings> = {
  problem: game24Problem,
  settings: game24Settings,
  roles: game24Roles,
  plainRoles: game24Roles,
  show: ({ problem }) => showPuzzle(problem) + (problem.unread ? `\nAs it was asked: ${problem.unread.text}` : ""),
  interpret: ({ numbers, target, unread }) => ({
    formal: { numbers, target },
    warnings: unread
      ? [
          `Part of the problem was not understood (${clip(unread.words.join(", "), 120)}). The answer solves ` +
            "interpreted_as under the usual rules, and is not proved. Send {numbers, target} to rule out a condition.",
        ]
      : [],
  }),
  difficulty,
  assign,
  checkStep,
  compose,
  checkAnswer,
  grade,
  rows,
};

function checkStep({ problem, settings }: PuzzleInstance, candidate: Candidate, parents: readonly Step[]): StepCheck {
  if (parents.length > 1) return { ...invalid("A move extends one step."), whole: true };
  const [parent] = parents;
  const before = stateAfter(problem, parent);
  const reading = readMove(before, candidate.claim);
  if ("fault" in reading) {
    return { ...invalid(reading.fault), whole: true, identity: `${showState(before)}: ${candidate.claim}` };
  }
  const { remaining } = reading.move;
  const after = showState(remaining);
  const legal = {
    ...valid(`It leaves ${after}.`),
    whole: settings.lookahead !== "model" || remaining.length === 1,
    standard: { claim: showMove(reading.move), formal: { kind: STATE_KIND, source: after } },
    identity: after,
  };
  // A last move needs no lookahead: it has made the target or it has not.
  const decidesReach = settings.lookahead === "exact" || (settings.lookahead === "model" && remaining.length === 1);
  const reach = decidesReach ? checkReachable(remaining, new Fraction(problem.target)) : null;
  return reach?.verdict === "invalid" ? { ...legal, ...reach } : legal;
}
