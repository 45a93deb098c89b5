import type { Example, Job } from "../../optimizer/workbench.ts";
import { configSchema } from "../../src/engine/config.ts";
import { simulatedModel, type TestModel } from "../../test/support/engine.ts";
import { wordProblems } from "../generators/index.ts";
import type { SimulatorSettings } from "../simulator/settings.ts";

/** Generated word problems, a simulated model, and the version to start from. */
export interface Scenario {
  simulator: SimulatorSettings;
  /** What differs from the default version of `general`. */
  config: object;
  sizes: { train: number; val: number; test: number };
  calls: number;
  /** Otherwise the strategy is kept, so that the scenario tests what it was made for. */
  choosesStrategy?: true;
}

const sizes = { train: 900, val: 300, test: 300 };
const flawed = { errorRate: 0.2, weaknessRate: 0.6 };
const loop = (max_iterations: number): object => ({ strategy: "cr", limits: { max_iterations, max_calls: 200 } });

export const SCENARIOS = {
  weak: { simulator: { ...flawed, heedsPrompts: true }, config: { strategy: "cot" }, sizes, calls: 2_500 },
  ignoresPrompts: { simulator: flawed, config: { strategy: "cot" }, sizes, calls: 2_500 },
  lowCap: { simulator: { errorRate: 0.3 }, config: loop(1), sizes, calls: 10_000 },
  // It can never multiply, and a checker refuses each new try, so such a problem runs to the cap.
  wastefulCap: { simulator: { errorRate: 0.05, weaknessRate: 1 }, config: loop(25), sizes, calls: 14_000 },
} satisfies Record<string, Scenario>;

export function setUp(scenario: Scenario, seed: number): { job: Job; model: TestModel; test: Example[] } {
  const { train, val, test } = scenario.sizes;
  const items = wordProblems({ count: train + val + test, seed }).map(({ problem, expected }, index) => ({
    id: `item${index}`,
    problem,
    expected,
  }));
  const job: Job = {
    task: "general",
    live: configSchema("general").parse(scenario.config),
    dataset: "word-problems",
    train: items.slice(0, train),
    val: items.slice(train, train + val),
    testCount: test,
    caps: { max_calls: scenario.calls, max_tokens: null, max_cost_usd: null },
    seed,
    teacher: null,
    keepStrategy: !scenario.choosesStrategy,
    concurrency: 4,
  };
  return { job, model: simulatedModel({ ...scenario.simulator, seed }), test: items.slice(train + val) };
}
