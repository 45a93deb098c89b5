import { InProcess } from "../../optimizer/in-process.ts";
import { optimize, type Result } from "../../optimizer/optimize.ts";
import { SCENARIOS, type Scenario, setUp } from "./optimizer-scenarios.ts";
import { plainBootstrapGain } from "./plain-bootstrap.ts";

export interface SeedResult {
  seed: number;
  outcome: Result["outcome"];
  basis: "accuracy" | "cost" | null;
  /** On `test`, in points. 0 where nothing reached the gate. */
  gain: number;
  cost_ratio: number | null;
  max_iterations: number;
  calls: number;
}

export interface OptimizerFigures {
  simulated: true;
  weak_version: (SeedResult & { plain_bootstrap_gain: number })[];
  ignored_prompts: { seeds: number; claimed_gains: number; results: SeedResult[] };
  low_cap: SeedResult[];
  wasteful_cap: SeedResult[];
}

/** Seed sweeps on the simulated model, in process, each with 300 `test` items. */
export async function benchOptimizer({ seeds = 5, nullSeeds = 20, capSeeds = 2 } = {}): Promise<OptimizerFigures> {
  const weak_version: OptimizerFigures["weak_version"] = [];
  for (const result of await sweep(SCENARIOS.weak, seeds)) {
    weak_version.push({
      ...result,
      plain_bootstrap_gain: points(await plainBootstrapGain(SCENARIOS.weak, result.seed, result.calls)),
    });
  }
  const results = await sweep(SCENARIOS.ignoresPrompts, nullSeeds);
  return {
    simulated: true,
    weak_version,
    ignored_prompts: {
      seeds: nullSeeds,
      claimed_gains: results.filter(({ basis }) => basis === "accuracy").length,
      results,
    },
    low_cap: await sweep(SCENARIOS.lowCap, capSeeds),
    wasteful_cap: await sweep(SCENARIOS.wastefulCap, capSeeds),
  };
}

async function sweep(scenario: Scenario, seeds: number): Promise<SeedResult[]> {
  const results: SeedResult[] = [];
  for (let seed = 1; seed <= seeds; seed++) {
    const { job, model, test } = setUp(scenario, seed);
    const workbench = new InProcess(job, () => model, test);
    const { outcome, gate, winner } = await optimize(job, workbench);
    results.push({
      ...{ seed, outcome, basis: gate?.basis ?? null, gain: points(gate?.difference ?? 0) },
      cost_ratio: gate && Number(gate.cost_ratio.toFixed(2)),
      max_iterations: winner.limits.max_iterations,
      calls: workbench.calls,
    });
  }
  return results;
}

function points(share: number): number {
  return Math.round(1_000 * share) / 10;
}
