import { expressionOf, movesFrom, readNumbers, solve } from "./game24-search.ts";
import { type GeneratedProblem, type GeneratorOptions, generate, type Level } from "./generator.ts";

const TARGET = 24;

/** Solvable puzzles of four numbers from 1 to 13. The fewer first moves lead to 24, the harder. */
export function game24Puzzles(options: GeneratorOptions): GeneratedProblem[] {
  return generate(options, (random, level) => {
    const problem = Array.from({ length: 4 }, () => random.int(1, 13))
      .sort((a, b) => a - b)
      .join(" ");
    const numbers = readNumbers(problem);
    const path = solve(numbers, TARGET);
    const openings = movesFrom(numbers).filter((move) => solve(move.remaining, TARGET)).length;
    return path && levelOf(openings) === level ? { problem, expected: expressionOf(numbers, path) } : null;
  });
}

function levelOf(openings: number): Level {
  if (openings <= 2) return "hard";
  return openings <= 5 ? "medium" : "easy";
}
