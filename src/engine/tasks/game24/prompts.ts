import type { Puzzle } from "../../checkers/game24/index.ts";
import type { Task } from "../../domain/task.ts";

export function showPuzzle({ numbers, target }: Puzzle): string {
  return `Numbers: ${numbers.join(" ")}. Target: ${target}.`;
}

const RULES = "Make the target from the numbers with + - * / and brackets, using each number exactly once.";
const ANSWER_FORM = "The answer is one expression, or `no solution`";
const FIRST = showPuzzle({ numbers: [2, 3, 5, 12], target: 24 });
const SECOND = showPuzzle({ numbers: [1, 2, 7, 9], target: 24 });

export const game24Roles: Task["roles"] = {
  proposer: {
    instruction: `${RULES} A move replaces two of the numbers left with their result. Propose rival moves, the most promising first, each on the numbers left. Keep fractions exact.`,
    demos: [
      {
        input: { problem: FIRST, assignment: "Numbers left: 2 3 5 12. Propose 4 different moves." },
        output: { proposed_steps: "5 / 2 = 5/2\n12 * 2 = 24\n5 - 3 = 2\n3 + 12 = 15" },
      },
      {
        input: { problem: SECOND, assignment: "Numbers left: 1 9 14. Propose 4 different moves." },
        output: { proposed_steps: "9 + 14 = 23\n14 - 1 = 13\n1 * 9 = 9\n14 / 9 = 14/9" },
      },
    ],
    max_tokens: 300,
  },
  verifier: {
    instruction: `${RULES} The move's arithmetic is already checked. It is relevant only if the target can still be made from the numbers that it leaves, so try a few ways.`,
    demos: [
      {
        input: { problem: SECOND, candidate_step: "2 * 7 = 14 | left: 1 9 14" },
        output: { reason: "1 + 9 + 14 = 24.", verdict: "valid" },
      },
      {
        input: { problem: SECOND, candidate_step: "9 - 7 = 2 | left: 1 2 2" },
        output: { reason: "The most that 1 2 2 can make is (1 + 2) * 2 = 6.", verdict: "invalid" },
      },
    ],
  },
  cot: {
    instruction: `${RULES} Combine two numbers at a time, noting what is left. ${ANSWER_FORM}.`,
    demos: [
      {
        input: { problem: SECOND },
        output: {
          reasoning: "2 * 7 = 14, leaving 1 9 14. 9 + 14 = 23, leaving 1 23. 1 + 23 = 24.",
          answer: "1 + 9 + 2 * 7",
        },
      },
      {
        input: { problem: FIRST },
        output: {
          reasoning: "5 / 2 = 5/2, leaving 5/2 3 12. 3 - (5/2) = 1/2, leaving 1/2 12. 12 / (1/2) = 24.",
          answer: "12 / (3 - 5 / 2)",
        },
      },
    ],
    max_tokens: 600,
  },
  direct: {
    instruction: `${RULES} ${ANSWER_FORM}.`,
    demos: [
      { input: { problem: SECOND }, output: { answer: "1 + 9 + 2 * 7" } },
      { input: { problem: FIRST }, output: { answer: "12 / (3 - 5 / 2)" } },
    ],
    max_tokens: 100,
  },
};
