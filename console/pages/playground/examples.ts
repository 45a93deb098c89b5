import type { NewRun } from "../../../client/index.ts";

export type Example = Pick<NewRun, "problem"> & { label: string; program: string };

/** One for each built-in program. */
export const EXAMPLES: Example[] = [
  { label: "Game of 24", program: "game24", problem: "4 9 10 13" },
  {
    label: "Word problem",
    program: "general",
    problem:
      "A bakery makes 14 trays of 12 rolls. It sells 95 in the morning and 48 after lunch. How many rolls are left?",
  },
  { label: "Algebra", program: "math", problem: "If $3x + 5 = 20$, what is $\\frac{x^2 - 1}{x + 1}$?" },
  {
    label: "Logic",
    program: "logic",
    problem: {
      premises_fol: ["∀x (Cat(x) → Mammal(x))", "∀x (Mammal(x) → ¬Fish(x))", "Cat(tom)"],
      conclusion_fol: "¬Fish(tom)",
    },
  },
  {
    label: "Code",
    program: "code",
    problem: {
      text: "Write digitSum(n), the sum of the digits of a whole number.",
      tests: ["assert.equal(digitSum(0), 0)", "assert.equal(digitSum(409), 13)"],
    },
  },
];
