import type Fraction from "fraction.js";
import { expressionOf, type Move, movesFrom, readNumbers, solve } from "../../generators/game24-search.ts";
import { candidatesWanted, linesOf } from "../prompt.ts";
import type { Domain, Player, Turn } from "./domain.ts";

export const game24: Domain = (turn) => {
  const [, given, goal] = /^Numbers: (\d+(?: \d+){1,5})\. Target: (-?\d+)\./.exec(turn.inputs.problem ?? "") ?? [];
  if (!given) return null;
  const [numbers, target] = [readNumbers(given), Number(goal)];
  return {
    propose: () => propose(turn, numbers, target),
    judge: () => judge(turn, target),
    report: () => ({ status: "missing", explanation: "Moves are no expression.", missing: "One expression." }),
    solve: () => solveWhole(turn, numbers, target),
  };
};

/** The moves that reach the target come first, and each is spoilt at the error rate. */
function propose(turn: Turn, puzzle: Fraction[], target: number): string[] {
  const { inputs, random } = turn;
  const left = /left: ([-\d/ ]+)/.exec(inputs.assignment ?? "")?.[1];
  const rejected = new Set(linesOf(inputs.rejected_steps).map((line) => line.split(" | ")[0]));
  const moves = random.shuffled(movesFrom(left ? readNumbers(left) : puzzle));
  const isNew = (line: string): boolean => !rejected.has(line);
  const sound = moves.filter((move) => solve(move.remaining, target));
  const deadEnds = moves.filter((move) => !sound.includes(move));
  return [...sound, ...deadEnds]
    .filter((move) => isNew(show(move)))
    .slice(0, candidatesWanted(inputs))
    .map((move) => (turn.errs() ? (mistakes(turn, move, deadEnds).find(isNew) ?? show(move)) : show(move)));
}

/** A wrong result, an operand that is not there, and a legal move that leads nowhere, in any order. */
function mistakes({ random }: Turn, move: Move, deadEnds: Move[]): string[] {
  const largest = [move.left, move.right, ...move.remaining].reduce((a, b) => (a.gt(b) ? a : b));
  const absent = largest.floor().add(random.int(1, 9));
  return random.shuffled([
    show({ ...move, result: move.result.add(random.int(1, 9)) }),
    show({ ...move, operator: "+", right: absent, result: move.left.add(absent) }),
    ...(deadEnds.length > 0 ? [show(random.pick(deadEnds))] : []),
  ]);
}

function judge({ inputs }: Turn, target: number): ReturnType<Player["judge"]> {
  const left = /left: ([-\d/ ]+)/.exec(inputs.candidate_step ?? "")?.[1];
  const path = left ? solve(readNumbers(left), target) : null;
  if (!path) return { valid: false, reason: `What it leaves does not make ${target}.` };
  return { valid: true, reason: `What it leaves makes ${target}: ${path.map(show).join(", ") || "it is there"}.` };
}

/** After a wrong move it plays on, and offers the expression as if it were right. */
function solveWhole({ random, errs }: Turn, numbers: Fraction[], target: number): ReturnType<Player["solve"]> {
  if (!solve(numbers, target) && !errs()) return { reasoning: "Nothing that I tried works.", answer: "no solution" };
  const path: Move[] = [];
  for (let left = numbers; left.length > 1; ) {
    const moves = random.shuffled(movesFrom(left));
    const goesWrong = errs();
    const move = moves.find(({ remaining }) => (solve(remaining, target) === null) === goesWrong) ?? random.pick(moves);
    path.push(move);
    left = move.remaining;
  }
  return { reasoning: `${path.map(show).join(", then ")}.`, answer: expressionOf(numbers, path) };
}

function show({ left, operator, right, result }: Move): string {
  const operand = (number: Fraction): string => number.toFraction().replace(/^.*[-/].*$/, "($&)");
  return `${operand(left)} ${operator} ${operand(right)} = ${result.toFraction()}`;
}
