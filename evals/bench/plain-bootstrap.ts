import { InProcess } from "../../optimizer/in-process.ts";
import { withRole } from "../../optimizer/search/edit.ts";
import { rolesIn } from "../../optimizer/search/merit.ts";
import { Search } from "../../optimizer/search/search.ts";
import { bootstrap } from "../../optimizer/stages/demos.ts";
import { type Scenario, setUp } from "./optimizer-scenarios.ts";

/** ax's default, and the most that a version holds. */
const PLAIN_DEMO_COUNTS = [4, 32];

/**
 * `AxBootstrapFewShot` alone: each role gets the first demos that pass, with no choosing. It may search with as many
 * calls as the optimizer spent in all, and is credited with the better of two sizes on `test`.
 */
export async function plainBootstrapGain(scenario: Scenario, seed: number, calls: number): Promise<number> {
  const { job, model, test } = setUp({ ...scenario, calls: Number.MAX_SAFE_INTEGER }, seed);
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
    gains.push((wins - losses) / items);
  }
  return Math.max(...gains);
}
