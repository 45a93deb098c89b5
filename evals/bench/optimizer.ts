import { InProcess } from "../../optimizer/in-process.ts";
import { optimize, type Result } from "../../optimizer/optimize.ts";
import { withRole } from "../../optimizer/search/edit.ts";
import { rolesIn } from "../../optimizer/search/merit.ts";
import { Search } from "../../optimizer/search/search.ts";
import { bootstrap } from "../../optimizer/stages/demos.ts";
import { SCENARIOS, type Scenario, setUp } from "./optimizer-scenarios.ts";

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

/** ax's default, and the most that a version holds. */
const PLAIN_DEMO_COUNTS = [4, 32];

/** Seed sweeps on the simulated model, in process, each with 300 `test` items. */
export async function benchOptimizer({ seeds = 5, nullSeeds = 20 } = {}): Promise<OptimizerFigures> {
  const weak_version: OptimizerFigures["weak_version"] = [];
  for (const result of await sweep(SCENARIOS.weak, seeds)) {
    weak_version.push({
      ...result,
      plain_bootstrap_gain: await plainBootstrapGain(SCENARIOS.weak, result.seed, result.calls),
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
    low_cap: await sweep(SCENARIOS.lowCap, seeds),
    wasteful_cap: await sweep(SCENARIOS.wastefulCap, seeds),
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

/**
 * `AxBootstrapFewShot` alone: each role gets the first demos that pass, with no choosing. It may search with as many
 * calls as the optimizer spent in all, and is credited with the better of two sizes on `test`.
 */
async function plainBootstrapGain(scenario: Scenario, seed: number, calls: number): Promise<number> {
  const { job, model, test } = setUp(scenario, seed);
  const workbench = new InProcess(job, () => model, test);
  const search = new Search(job, workbench);
  const found: Awaited<ReturnType<typeof bootstrap>> = [];
  while (search.undrawn.length > 0 && workbench.calls < calls)
    found.push(...(await bootstrap(search, job.live, search.draw(1))));
  const gains: number[] = [];
  for (const count of PLAIN_DEMO_COUNTS) {
    const config = rolesIn([...search.solved.values()]).reduce((config, role) => {
      const demos = found.filter((each) => each.role === role).map(({ demo }) => demo);
      return withRole(config, role, { demos: demos.slice(0, count) });
    }, job.live);
    const { wins, losses, items } = await workbench.gate(config);
    gains.push(points((wins - losses) / items));
  }
  return Math.max(...gains);
}

function points(share: number): number {
  return Math.round(1_000 * share) / 10;
}
