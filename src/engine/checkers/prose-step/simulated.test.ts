import { expect, test } from "vitest";
import { runInProcess, simulatedModel } from "../../../../test/support/engine.ts";

const SEEDS = [1, 2, 3, 4, 5, 6];
const limits = Array.from({ length: 300 }, (_, index) => `The limit for item ${index} is ${7 * index} dollars.`);

test.each([
  {
    problem: "How many of the numbers from 1 to 1000 are multiples of 4 or 6?",
    answer: "333",
    verification: "checked",
  },
  {
    problem: { text: "What is the limit for item 250?", documents: [{ id: "policy", text: limits.join("\n") }] },
    answer: "1750",
    verification: "judged",
  },
])("a simulated model that slips and writes untidily ends at $answer", async ({ problem, ...expected }) => {
  const refusals: string[] = [];
  for (const seed of SEEDS) {
    const model = simulatedModel({ seed, errorRate: 0.4, verdictErrorRate: 0, untidyRate: 0.5 }, { context: 4_096 });
    const { result, events } = await runInProcess({ problem, model });
    expect(result).toMatchObject(expected);
    refusals.push(...events.flatMap(({ type, data }) => (type === "step.rejected" ? data.rejected_by : [])));
  }
  expect(refusals).toContain("checker");
});
