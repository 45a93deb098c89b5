import Fraction from "fraction.js";
import { expect, it } from "vitest";
import { game24Checker } from "../../../src/engine/checkers/game24/index.ts";
import { legalMoves, showMove, showState, toState } from "../../../src/engine/checkers/game24/moves.ts";
import { checkReachable } from "../../../src/engine/checkers/game24/search.ts";
import { type Ask, treeOfThoughts } from "./tree-of-thoughts.ts";

const puzzle = { numbers: [4, 5, 6, 10], target: 24 };
const reaches = (state: Fraction[]): boolean => checkReachable(state, new Fraction(24)).verdict === "valid";

/** Its one sound move comes after seven dead ends, so only the values can keep that in the beam. */
function player(judges: "rightly" | "wrongly", expanded: number[] = []): Ask {
  return async (role, prompt) => {
    const state = toState([...prompt.matchAll(/Numbers: (.*)/g)].at(-1)?.[1]?.split(" ") ?? []);
    if (role === "verifier")
      return `Not sure yet.\n${reaches(state) === (judges === "rightly") ? "Sure" : "impossible"}`;
    expanded.push(state.length);
    const moves = [...new Map([...legalMoves(state)].map((move) => [showState(move.remaining), move])).values()];
    const deadEnds = moves.filter((move) => !reaches(move.remaining)).slice(0, 7);
    const sound = moves.filter((move) => reaches(move.remaining)).slice(0, 1);
    return [...deadEnds, ...sound].map((move, index) => `${index + 1}. ${showMove(move)}`).join("\n");
  };
}

it("follows the values to a solution", async () => {
  const { answer } = await treeOfThoughts(puzzle, player("rightly"));
  expect(game24Checker.check({ ...puzzle, expression: answer ?? "" }).verdict).toBe("valid");
});

it("keeps five states a level, and has no lookahead of its own", async () => {
  const expanded: number[] = [];
  expect((await treeOfThoughts(puzzle, player("wrongly", expanded))).answer).toBeNull();
  expect(expanded).toEqual([4, 3, 3, 3, 3, 3, 2, 2, 2, 2, 2]);
});

it("counts an illegal move once and follows none", async () => {
  const reply = "Here are some.\n4 * 6 = 25\n4 * 6 = 25\n3 * 8 = 24";
  expect(await treeOfThoughts(puzzle, async () => reply)).toEqual({ answer: null, statesVisited: 2 });
});
