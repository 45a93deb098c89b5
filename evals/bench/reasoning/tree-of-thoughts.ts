import type Fraction from "fraction.js";
import type { Puzzle } from "../../../src/engine/checkers/game24/index.ts";
import { type Move, showState, toState } from "../../../src/engine/checkers/game24/moves.ts";
import { looksLikeMove, readMove } from "../../../src/engine/checkers/game24/step.ts";
import { expressionOf } from "../../generators/game24-search.ts";

const BEAM = 5;
const MOVES_PROPOSED = 8;
const VOTES = 3;
/** The weights of Yao et al., arXiv 2305.10601. */
const WORTH: Record<string, number> = { sure: 20, likely: 1, impossible: 0.001 };

export type Ask = (role: "proposer" | "verifier", prompt: string) => Promise<string>;

export interface Search {
  answer: string | null;
  /** Counted as for `cr`: every proposed move that is no duplicate, legal or not. */
  statesVisited: number;
}

interface Thought {
  state: Fraction[];
  path: Move[];
}

/** Breadth first. As under `cr`, code refuses illegal moves, judges a last move and writes the expression. */
export async function treeOfThoughts({ numbers, target }: Puzzle, ask: Ask): Promise<Search> {
  const start = toState(numbers);
  const visited = new Set<string>();
  let beam: Thought[] = [{ state: start, path: [] }];
  while (beam.length > 0) {
    const next: Thought[] = [];
    for (const thought of beam) {
      next.push(...extend(thought, await ask("proposer", proposePrompt(thought.state, target)), visited));
      const solved = next.find(({ state }) => state.length === 1 && state[0]?.equals(target));
      if (solved) return { answer: expressionOf(start, solved.path), statesVisited: visited.size };
    }
    const open = next.filter(({ state }) => state.length > 1);
    beam = open.length > BEAM ? await mostPromising(open, target, ask) : open;
  }
  return { answer: null, statesVisited: visited.size };
}

function extend({ state, path }: Thought, reply: string, visited: Set<string>): Thought[] {
  const lines = reply.split("\n").map((line) => line.replace(/^\s*(?:\d+[.)]|[-*])\s+/, ""));
  return lines
    .filter(looksLikeMove)
    .slice(0, MOVES_PROPOSED)
    .flatMap((line) => {
      const reading = readMove(state, line);
      const identity = "move" in reading ? showState(reading.move.remaining) : `${showState(state)}: ${line}`;
      if (visited.has(identity)) return [];
      visited.add(identity);
      return "move" in reading ? [{ state: reading.move.remaining, path: [...path, reading.move] }] : [];
    });
}

async function mostPromising(thoughts: readonly Thought[], target: number, ask: Ask): Promise<Thought[]> {
  const valued: [Thought, number][] = [];
  for (const thought of thoughts) {
    let value = 0;
    for (let vote = 0; vote < VOTES; vote++)
      value += worthOf(await ask("verifier", valuePrompt(thought.state, target)));
    valued.push([thought, value]);
  }
  return valued
    .sort(([, a], [, b]) => b - a)
    .slice(0, BEAM)
    .map(([thought]) => thought);
}

function worthOf(reply: string): number {
  const words = reply.toLowerCase().match(/\b(?:sure|likely|impossible)\b/g);
  return WORTH[words?.at(-1) ?? ""] ?? 0;
}

function proposePrompt(state: readonly Fraction[], target: number): string {
  return `A move combines two of the numbers with +, -, * or /, and puts the result in their place.
List up to ${MOVES_PROPOSED} different moves that could lead to the target, one a line, and nothing else.

Target: 30. Numbers: 2 3 7 9
Moves:
3 + 7 = 10
2 * 7 = 14
9 / 3 = 3
7 - 2 = 5
3 * 9 = 27

Target: 30. Numbers: 5 6
Moves:
5 * 6 = 30
5 + 6 = 11

Target: ${target}. Numbers: ${showState(state)}
Moves:`;
}

function valuePrompt(state: readonly Fraction[], target: number): string {
  return `Can +, -, * and / make the target from these numbers, using each once? Try a few ways, then end with one word:
sure if you found a way, likely if one seems within reach, impossible if not.

Target: 30. Numbers: 2 3 5
2 * 3 * 5 = 30.
Outlook: sure

Target: 30. Numbers: 4 7 9
4 + 7 + 9 = 20, and 4 * 9 - 7 = 29. These come close.
Outlook: likely

Target: 30. Numbers: 3 8
3 + 8 = 11, and 3 * 8 = 24. Nothing else is larger.
Outlook: impossible

Target: ${target}. Numbers: ${showState(state)}`;
}
