import type { ProgramConfig } from "../../src/engine/config.ts";
import type { Solver } from "./alone.ts";
import type { Scored, Search } from "./search.ts";

export interface Change {
  label: string;
  apply(config: ProgramConfig): ProgramConfig;
}

export interface Contested {
  tried: number;
  /** The labels of the changes that the best version now has. */
  kept: string[];
}

/** Lets each change challenge the best version. The first may pass `limit`, so that a small budget tries something. */
export async function contest(search: Search, changes: readonly Change[], limit: number): Promise<Contested> {
  const result: Contested = { tried: 0, kept: [] };
  for (const { label, apply } of changes) {
    if (search.budget.used + search.challengeShare > (result.tried === 0 ? search.limit : limit)) break;
    result.tried++;
    if (await search.challenge(label, apply(search.best.config))) result.kept.push(label);
  }
  return result;
}

/** Scores rival changes to one role at one call an item. Only the one that leads at the end is given whole runs. */
export async function contestAlone(
  search: Search,
  role: Solver,
  changes: readonly Change[],
  limit: number,
): Promise<Contested> {
  const { best, budget, runner } = search;
  const items = best.runs.map(({ item }) => item);
  const share = search.shareOf(role);
  const runs = await budget.each(items, search.limit, share, (item) => runner.run(best.config, item, role));
  let leader: Scored & { label?: string } = { config: best.config, runs };
  let tried = 0;
  for (const { label, apply } of changes) {
    const room = (tried === 0 ? search.limit : limit) - search.challengeShare;
    if (runs.length < items.length || budget.used + share * items.length > room) break;
    tried++;
    const before = runner.meter.spent;
    const raced = await search.race(apply(best.config), leader, role);
    const objection = search.whyBehind(raced, leader);
    await search.record(`${label}, alone`, raced, before, objection ?? "leads");
    if (objection === null) leader = { ...raced, label };
  }
  const { label, config } = leader;
  return { tried, kept: label !== undefined && (await search.challenge(label, config)) ? [label] : [] };
}
