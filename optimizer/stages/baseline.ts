import { NOTHING_SPENT } from "../../src/service/evaluations/budget.ts";
import { scoreOf } from "../search/merit.ts";
import { MIN_VAL_ITEMS, valCount } from "../search/plan.ts";
import type { ScoredRun } from "../search/runner.ts";
import type { Search } from "../search/search.ts";
import { showScore } from "../show.ts";
import type { Example } from "../workbench.ts";

const PILOT_ITEMS = 8;
const PILOT_SHARE = 0.15;

/** Scores the live version, which also tells how many `val` items the budget can afford. */
export async function baseline(search: Search): Promise<string> {
  const { job, budget, runner, val } = search;
  const score = (items: Example[], limit: number): Promise<ScoredRun[]> =>
    budget.each(items, limit, search.runShare, (item) => runner.run(job.live, item));
  const settle = (runs: ScoredRun[]): void => {
    search.live = { config: job.live, runs };
    search.best = search.live;
  };

  settle(await score(val.slice(0, PILOT_ITEMS), Math.max(PILOT_SHARE, MIN_VAL_ITEMS / job.caps.max_calls)));
  const pilot = search.live.runs;
  const count = valCount(val.length, search.limit, search.runShare);
  settle([...pilot, ...(await score(val.slice(pilot.length, count), search.limit))]);
  await search.record("the live version", search.live, NOTHING_SPENT, "the baseline");
  return `The live version: ${showScore(scoreOf(search.live.runs))}.`;
}
