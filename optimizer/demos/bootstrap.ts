import { AxBootstrapFewShot } from "@ax-llm/ax";
import type { ProgramConfig } from "../../src/engine/config.ts";
import type { RoleName } from "../../src/engine/strategies/registry.ts";
import { NO_AI, VersionProgram } from "../ax-program.ts";
import type { Solver } from "../search/alone.ts";
import { withRole } from "../search/edit.ts";
import { scoreOf } from "../search/merit.ts";
import type { ScoredRun } from "../search/runner.ts";
import type { Search } from "../search/search.ts";
import type { Example } from "../workbench.ts";
import type { Harvested } from "./harvest.ts";

const ITEMS_AT_ONCE = 12;
const MAX_ITEMS = 200;
const ENOUGH_DEMOS = 12;
const RETRY_TEMPERATURES = [0.7, 1];
/** ax has no other way to say that no example passed. */
const NOTHING_PASSED = "No demonstrations found";

/** Demos for these roles from `train` items, until each has enough or `limit` is reached. */
export async function collect(
  search: Search,
  roles: readonly RoleName[],
  limit: number,
  alone?: Solver,
): Promise<Harvested[]> {
  const { budget, job, best } = search;
  const retries = retriesFor(search, roles, alone);
  const pool: Harvested[] = [];
  const hasEnough = (role: RoleName): boolean => pool.filter((each) => each.role === role).length >= ENOUGH_DEMOS;
  const solve = async (item: Example): Promise<Harvested[]> => {
    for (const config of [best.config, ...retries]) {
      const found = await bootstrap(search, config, item, alone);
      if (found.length > 0) return found.map((each) => ({ ...each, wasMissed: config !== best.config }));
    }
    return [];
  };
  for (let left = Math.min(MAX_ITEMS, job.train.length); left > 0 && !roles.every(hasEnough); ) {
    const items = search.draw(Math.min(left, ITEMS_AT_ONCE));
    left -= items.length;
    const found = await budget.each(items, limit, search.shareOf(alone), solve);
    pool.push(...found.flat());
    if (found.length < items.length) break;
  }
  return pool;
}

/** What tries an item that the version got wrong: the teacher, or else a hotter sample where that costs one call. */
function retriesFor(
  { best: { config, runs }, job }: Search,
  roles: readonly RoleName[],
  alone?: Solver,
): ProgramConfig[] {
  const { teacher: model } = job;
  const all = Object.keys(config.roles) as RoleName[];
  if (model !== null) return [all.reduce((taught, role) => withRole(taught, role, { model }), config)];
  const [role] = roles;
  if (!role || !(alone || scoreOf(runs).per_run.calls < 2)) return [];
  const hotter = RETRY_TEMPERATURES.filter((temperature) => temperature > config.roles[role].temperature);
  return hotter.map((temperature) => withRole(config, role, { temperature }));
}

/** ax shuffles without a seed, so it gets one item at a time. */
export async function bootstrap(
  search: Search,
  config: ProgramConfig,
  item: Example,
  alone?: Solver,
): Promise<Harvested[]> {
  const options = { maxRounds: 1, maxExamples: 1, maxDemos: Number.MAX_SAFE_INTEGER, verboseMode: false };
  const tunable = new VersionProgram(search, config, { alone });
  try {
    const { demos = [] } = await new AxBootstrapFewShot({ studentAI: NO_AI, options }).compile(
      tunable.program,
      [item],
      ({ prediction }) => Number((prediction as ScoredRun).correct),
    );
    return demos.flatMap(({ traces }) => traces as Harvested[]);
  } catch (error) {
    tunable.throwIfFailed();
    if (error instanceof Error && error.message.startsWith(NOTHING_PASSED)) return [];
    throw error;
  }
}
