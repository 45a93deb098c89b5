import type { NewRun } from "../../../client/index.ts";

export type Example = Pick<NewRun, "problem"> & { label: string; program: string };

/** One for each built-in program. */
export const EXAMPLES: Example[] = [
  { label: "Game of 24", program: "game24", problem: "4 9 10 13" },
  {
    label: "Word problem",
    program: "general",
    problem:
      "Farah starts with 68 marbles. On day 1, Farah finds 50 more. On day 2, Farah gives 21 away. How many marbles does Farah have after day 2?",
  },
  { label: "Algebra", program: "math", problem: "Solve for x: ((x * 4) + 33) - 19 = 358." },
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
      text: "Write transform(numbers), which gives a new list. In this order: drop the multiples of 8; multiply each by 9.",
      tests: ["assert.deepEqual(transform([1, 16, 3]), [9, 27]);", "assert.deepEqual(transform([8]), []);"],
    },
  },
];
