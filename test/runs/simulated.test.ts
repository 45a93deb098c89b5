import Fraction from "fraction.js";
import { expect, it, onTestFinished } from "vitest";
import { game24Puzzles } from "../../evals/generators/game24.ts";
import { startSimulator } from "../../evals/simulator/server.ts";
import { inWaves } from "../../src/engine/runtime/waves.ts";
import type { Run } from "../../src/service/runs/schemas.ts";
import { modelVars, startTestServer } from "../support/server.ts";

const OPERATIONS = { "+": "add", "-": "sub", "*": "mul", "/": "div" } as const;

/** Shares no code with the product's checker. */
function solves(answer: string, puzzle: string): boolean {
  const tokens = answer.match(/\d+|\S/g) ?? [];
  const used = tokens.filter((token) => /\d/.test(token));
  const chain = (operators: string, operand: () => Fraction): Fraction => {
    let value = operand();
    while (tokens[0] && operators.includes(tokens[0])) {
      value = value[OPERATIONS[tokens.shift() as keyof typeof OPERATIONS]](operand());
    }
    return value;
  };
  const sum = (): Fraction => chain("+-", () => chain("*/", atom));
  const atom = (): Fraction => {
    const token = tokens.shift() ?? "";
    if (token !== "(") return new Fraction(token);
    const value = sum();
    expect(tokens.shift()).toBe(")");
    return value;
  };
  return sum().equals(24) && tokens.length === 0 && used.sort().join() === puzzle.split(" ").sort().join();
}

it("tells right answers from wrong ones", () => {
  const answers = ["8 / (3 - 8 / 3)", "8 * 3", "8 + 3 + 8 + 3"];
  expect(answers.map((answer) => solves(answer, "3 3 8 8"))).toEqual([true, false, false]);
});

it("proves 95 of 100 puzzles with a simulator that errs 30% of the time, and counts what it spent", async () => {
  const simulator = await startSimulator({ seed: 1, errorRate: 0.3 });
  onTestFinished(simulator.stop);
  const server = await startTestServer({ vars: modelVars(simulator.url) });
  onTestFinished(server.stop);
  const { api } = await server.newTenant();
  const runs: Run[] = await inWaves(
    game24Puzzles({ count: 100, seed: 1 }),
    async ({ problem }) => (await api.post("/v1/runs", { program: "game24", strategy: "cr", problem })).body,
  );

  const proved = runs.filter(({ verification }) => verification === "proved");
  expect(proved.length).toBeGreaterThanOrEqual(95);
  expect(proved.filter(({ answer, problem }) => !solves(String(answer), String(problem)))).toEqual([]);
  for (const { id, usage } of runs.filter(({ usage }) => usage.calls !== usage.iterations)) {
    const { data } = (await api.get(`/v1/runs/${id}/transcript`)).body;
    expect(data.slice(usage.iterations)).toMatchObject([{ role: "cot" }]);
  }
  const total = (of: "calls" | "input_tokens" | "output_tokens" | "iterations"): number =>
    runs.reduce((sum, { usage }) => sum + usage[of], 0);
  const spent = { calls: total("calls"), input_tokens: total("input_tokens"), output_tokens: total("output_tokens") };
  expect(spent).toEqual(simulator.counts());
  expect((await api.get("/v1/usage")).body.data).toMatchObject([{ runs: 100, ...spent }]);
});
