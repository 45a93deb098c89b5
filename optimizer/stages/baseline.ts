import type { ProgramConfig } from "../../src/engine/config.ts";
import { Random } from "../../src/lib/random.ts";
import { NOTHING_SPENT } from "../../src/service/evaluations/budget.ts";
import { scoreOf } from "../search/merit.ts";
import { MIN_VAL_ITEMS, valCount } from "../search/plan.ts";
import type { ScoredRun } from "../search/runner.ts";
import type { Search } from "../search/search.ts";
import { showScore } from "../show.ts";
import type { Example } from "../workbench.ts";

const PILOT_ITEMS = 8;
const PILOT_SHARE = 0.15;

/** Scores the live version, which also tells how many `val` items the budget can afford; then `cot`, for comparison. */
export async function baseline(search: Search): Promise<string> {
  const { job, budget, runner } = search;
  const val = new Random(job.seed, "val").shuffled(job.val);
  const score = (config: ProgramConfig, items: Example[], limit: number): Promise<ScoredRun[]> =>
    budget.each(items, limit, search.runShare, (item) => runner.run(config, item));
  const settle = (runs: ScoredRun[]): void => {
    search.live = { config: job.live, runs };
    search.best = search.live;
  };

  settle(await score(job.live, val.slice(0, PILOT_ITEMS), Math.max(PILOT_SHARE, MIN_VAL_ITEMS / job.caps.max_calls)));
  const pilot = search.live.runs;
  const count = valCount(val.length, search.limit, search.runShare);
  settle([...pilot, ...(await score(job.live, val.slice(pilot.length, count), search.limit))]);
  await search.record("the live version", search.live, NOTHING_SPENT, "the baseline");
  const found = `The live version: ${showScore(scoreOf(search.live.runs))}.`;
  if (job.live.strategy === "cot") return found;

  const before = runner.meter.spent;
  const config: ProgramConfig = { ...job.live, strategy: "cot" };
  const runs = await score(config, val.slice(0, search.live.runs.length), search.limit);
  if (runs.length === 0) return found;
  // Never a candidate: the strategy decides what verification a tenant's answers can have.
  await search.record("cot alone", { config, runs }, before, "for comparison");
  return `${found} cot alone: ${showScore(scoreOf(runs))}.`;
}
