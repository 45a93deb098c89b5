import type { NewRun } from "../../../client/index.ts";
import ORDERS from "../../../examples/orders/dataset.json" with { type: "json" };
import { ordersCsv } from "../../../examples/orders/orders.mjs";
import REFUNDS from "../../../examples/refund/dataset.json" with { type: "json" };
import ROTAS from "../../../examples/shift-plan/dataset.json" with { type: "json" };

export type Example = Pick<NewRun, "problem"> & { label: string; program: string };

const firstOf = ([item]: { problem: string }[]): string => item?.problem ?? "";

/** One for each built-in program, and then those of the folder `examples`. */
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
  { label: "Refund", program: "refund", problem: firstOf(REFUNDS) },
  {
    label: "2,000-row CSV",
    program: "general",
    get problem() {
      return { text: firstOf(ORDERS), documents: [{ id: "orders", text: ordersCsv() }] };
    },
  },
  { label: "Rota", program: "shift-plan", problem: firstOf(ROTAS) },
];
