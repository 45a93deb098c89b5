import type { ProgramConfig } from "../../src/engine/config.ts";
import { prefersSolutions, upgraded } from "../../src/engine/new-program.ts";
import type { StrategyName } from "../../src/engine/strategies/registry.ts";
import { loops, valCount } from "../search/plan.ts";
import type { Scored, Search } from "../search/search.ts";

const ENOUGH_ITEMS = 50;
/** Every candidate runs on the added items too, which must not starve the later stages. */
const MOST_OF_SEARCH = 1 / 3;

/** Chooses among the strategies and the modes of `cr`, on accuracy against tokens. */
export async function strategy(search: Search): Promise<string> {
  const { job, budget } = search;
  if (job.keepStrategy) return `It stays ${nameOf(job.live)}, as asked.`;
  const { likely, others } = candidatesFor(search);
  const live = await withTrain(search, likely);
  search.best = live;
  const tried: string[] = [];
  const skipped: string[] = [];
  for (const config of [...likely, ...others]) {
    const name = nameOf(config);
    if ([nameOf(job.live), ...tried, ...skipped].includes(name)) continue;
    const limit = likely.includes(config) ? search.limit : search.stageLimit;
    const fits = budget.used + search.guessShare(config) * search.best.runs.length <= limit;
    (fits ? tried : skipped).push(name);
    if (fits) await search.challenge(name, config);
  }
  const { best } = search;
  const sentences = [
    best === live ? `It stays ${nameOf(live.config)}.` : `Chose ${nameOf(best.config)} over ${nameOf(live.config)}.`,
    tried.length > 0 && `Tried ${tried.join(", ")}.`,
    skipped.length > 0 && `The budget left out ${skipped.join(", ")}.`,
    warnOfLostLabels(live, best),
  ];
  search.best = best === live ? search.live : await onVal(search);
  return sentences.filter(Boolean).join(" ");
}

function nameOf(config: ProgramConfig): string {
  return loops(config) ? `${config.strategy} in ${config.cr.mode} mode` : config.strategy;
}

/** The likely ones share most of their calls with each other, so they are tried on any budget that allows it. */
function candidatesFor({ job: { task, live }, runner }: Search): Record<"likely" | "others", ProgramConfig[]> {
  const using = (config: ProgramConfig, ...names: StrategyName[]): ProgramConfig[] =>
    names.map((strategy) => ({ ...config, strategy }));
  // Without a loop, a version that asks for a label would send nearly every run to review.
  const single = (...names: StrategyName[]): ProgramConfig[] =>
    live.min_verification === "none" ? using(live, ...names) : [];
  const inSteps: ProgramConfig = { ...live, cr: { ...live.cr, mode: "steps" } };
  const preferred = prefersSolutions(task) && live.cr.mode === "steps" ? upgraded(task, live) : live;
  return {
    likely: [...single("cot"), ...(runner.task.suitsPrograms ? single("pal") : []), ...using(preferred, "cr", "auto")],
    others: [...single("direct", "cot-sc"), ...using(inSteps, "cr", "auto")],
  };
}

function warnOfLostLabels(live: Scored, best: Scored): string | false {
  const [before, after] = [live, best].map(({ runs }) => runs.filter(({ result }) => result.verification !== "none"));
  return (
    after?.length === 0 &&
    Boolean(before?.length) &&
    `None of its answers was verified, where ${before?.length} of ${live.runs.length} were before. To keep those labels, pass --keep-strategy.`
  );
}

/** No choice matters more, and this search has not used `train` yet, so a small `val` is topped up from there. */
async function withTrain(search: Search, candidates: readonly ProgramConfig[]): Promise<Scored> {
  const { live, budget, runShare, limit, stageLimit } = search;
  const dearest = Math.max(...candidates.map((config) => search.guessShare(config)));
  const affordable = Math.floor((MOST_OF_SEARCH * (limit - budget.used)) / dearest);
  const items = search.preview(Math.max(0, Math.min(ENOUGH_ITEMS, affordable) - live.runs.length));
  const runs = await budget.each(items, stageLimit, runShare, (item) => search.runOnTrain(live.config, item));
  return { config: live.config, runs: [...live.runs, ...runs] };
}

/** The later stages choose on `val` alone, and on more of it if the strategy is now a cheaper one. */
async function onVal(search: Search): Promise<Scored> {
  const { live, best, budget, runner, runShare, limit, val } = search;
  const more = val.slice(live.runs.length, valCount(val.length, limit, runShare));
  const runs = await budget.each(more, limit, runShare, (item) => runner.run(best.config, item));
  return { config: best.config, runs: [...best.runs.slice(0, live.runs.length), ...runs] };
}
