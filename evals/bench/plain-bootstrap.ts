import { bootstrap } from "../../optimizer/demos/bootstrap.ts";
import type { Harvested } from "../../optimizer/demos/harvest.ts";
import { InProcess } from "../../optimizer/in-process.ts";
import { withRole } from "../../optimizer/search/edit.ts";
import { rolesIn } from "../../optimizer/search/merit.ts";
import { Search } from "../../optimizer/search/search.ts";
import type { Job } from "../../optimizer/workbench.ts";
import type { ProgramConfig } from "../../src/engine/config.ts";
import { type Scenario, setUp } from "./optimizer-scenarios.ts";

export const AX_DEFAULT_DEMOS = 4;
const MOST_DEMOS = 32;

/** `AxBootstrapFewShot` alone: each role gets the first `count` demos that pass, with no choosing. */
export async function plainBootstrap(
  job: Job,
  workbench: InProcess,
  count: number,
  calls: number,
): Promise<ProgramConfig> {
  const search = new Search(job, workbench);
  const found: Harvested[] = [];
  const demosOf = (role: Harvested["role"]): Harvested["demo"][] =>
    found.flatMap((each) => (each.role === role ? each.demo : [])).slice(0, count);
  const roles = (): Harvested["role"][] => rolesIn([...search.solved.values()]);
  const isFull = (): boolean => found.length > 0 && roles().every((role) => demosOf(role).length === count);
  while (search.undrawn.length > 0 && search.runner.meter.spent.calls < calls && !isFull()) {
    const items = search.draw(Math.min(job.concurrency, search.undrawn.length));
    found.push(...(await Promise.all(items.map((item) => bootstrap(search, job.live, item)))).flat());
  }
  const taught = roles().filter((role) => demosOf(role).length > 0);
  return taught.reduce((config, role) => withRole(config, role, { demos: demosOf(role) }), job.live);
}

/** It may search with as many calls as the optimizer spent in all, and is credited with the better of two sizes. */
export async function plainBootstrapGain(scenario: Scenario, seed: number, calls: number): Promise<number> {
  const { job, model, test } = setUp({ ...scenario, calls: Number.MAX_SAFE_INTEGER }, seed);
  const workbench = new InProcess(job, () => model, test);
  const gains: number[] = [];
  for (const count of [AX_DEFAULT_DEMOS, MOST_DEMOS]) {
    const { wins, losses, items } = await workbench.gate(await plainBootstrap(job, workbench, count, calls));
    gains.push((wins - losses) / items);
  }
  return Math.max(...gains);
}
