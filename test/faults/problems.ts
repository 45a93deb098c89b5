import assert from "node:assert";
import { runInNewContext } from "node:vm";
import {
  codeProblems,
  type GeneratedProblem,
  game24Puzzles,
  logicFormulaProblems,
  mathProblems,
  wordProblems,
} from "../../evals/generators/index.ts";
import { Random } from "../../src/lib/random.ts";

export interface Case {
  request: { program: string; problem: unknown; strategy: string };
  /** Uses none of the engine's checkers. */
  isRight(answer: string): boolean;
}

const STRATEGIES = ["cr", "cr", "auto", "cot", "cot-sc"];

export function twoHundredCases(seed: number): Case[] {
  const random = new Random(seed);
  const casesOf = <Problem>(
    program: string,
    problems: GeneratedProblem<Problem>[],
    isRight: (answer: string, generated: GeneratedProblem<Problem>) => boolean,
  ): Case[] =>
    problems.map((generated) => ({
      request: { program, problem: generated.problem, strategy: random.pick(STRATEGIES) },
      isRight: (answer) => isRight(answer, generated),
    }));
  const isExpected = (answer: string, { expected }: GeneratedProblem): boolean => answer === expected;
  return random.shuffled([
    ...casesOf("game24", game24Puzzles({ count: 90, seed }), (answer, { problem }) => makes24(answer, problem)),
    ...casesOf("logic", logicFormulaProblems({ count: 40, seed }), isExpected),
    ...casesOf("math", mathProblems({ count: 30, seed }), isExpected),
    ...casesOf("general", wordProblems({ count: 20, seed }), isExpected),
    ...casesOf("code", codeProblems({ count: 20, seed }), (answer, { problem }) => passes(answer, problem.tests)),
  ]);
}

function makes24(expression: string, puzzle: string): boolean {
  const numbersIn = (text: string): string => String(text.match(/\d+/g)?.sort());
  if (!/^[\d+\-*/() ]+$/.test(expression) || numbersIn(expression) !== numbersIn(puzzle)) return false;
  return Math.abs(runInNewContext(expression) - 24) < 1e-9;
}

function passes(source: string, tests: string[]): boolean {
  try {
    runInNewContext([source, ...tests].join(";\n"), { assert }, { timeout: 5_000 });
    return true;
  } catch {
    return false;
  }
}
