import type { CrMode } from "../../src/engine/domain/solution.ts";
import { type Band, bandOf } from "../../src/engine/strategies/auto/decide.ts";
import { estimateDifficulty } from "../../src/engine/strategies/auto/difficulty.ts";
import type { RouterSettings } from "../../src/engine/strategies/auto/settings.ts";
import { binomialCdf } from "../../src/stats/binomial.ts";
import { withRouter } from "../search/edit.ts";
import type { Search } from "../search/search.ts";
import type { Example } from "../workbench.ts";

type Thresholds = Pick<RouterSettings, "easy_below" | "hard_above">;

/** How a problem fares in each band. `hard` is always-`cr`. */
export interface Routed {
  difficulty: number;
  correct: Record<Band, boolean>;
}

const MAX_LOSS = 0.05;
const RISK = 0.05;
/** With fewer, even no loss at all certifies nothing. */
const MIN_ITEMS = Math.ceil(Math.log(RISK) / Math.log(1 - MAX_LOSS));
const MAX_ITEMS = 400;

const TENTHS = Array.from({ length: 10 }, (_, index) => (index + 1) / 10);
/** Fixed before any data is seen, from nearly everything to `cr` to one chain of thought for everything. */
const EASIER: Thresholds[] = TENTHS.map((easy_below) => ({ easy_below, hard_above: 1 }));
const GRIDS: Record<CrMode, Thresholds[]> = {
  steps: [...TENTHS.map((hard_above) => ({ easy_below: 0, hard_above })), ...EASIER],
  // Here every problem that is not easy goes to `cr`.
  solutions: EASIER,
};
const ALL_IN: Record<Band, Thresholds> = {
  hard: { easy_below: 0, hard_above: 0 },
  medium: { easy_below: 0, hard_above: 1 },
  easy: { easy_below: 1, hard_above: 1 },
};

/** Learn then Test: the last thresholds of the grid before the first whose loss against always-`cr` may be too high. */
export function certify(routed: readonly Routed[], mode: CrMode = "steps"): (Thresholds & { losses: number }) | null {
  let certified: ReturnType<typeof certify> = null;
  for (const thresholds of GRIDS[mode]) {
    const lost = routed.filter(({ difficulty, correct }) => correct.hard && !correct[bandOf(difficulty, thresholds)]);
    if (binomialCdf(lost.length, routed.length, MAX_LOSS) > RISK) break;
    certified = { ...thresholds, losses: lost.length };
  }
  // Thresholds that keep no problem cheap pass without showing anything.
  const cheap: Band[] = mode === "steps" ? ["easy", "medium"] : ["easy"];
  const isCheap = ({ difficulty }: Routed): boolean =>
    certified !== null && cheap.includes(bandOf(difficulty, certified));
  return routed.some(isCheap) ? certified : null;
}

export async function router(search: Search): Promise<string> {
  const { budget, best, runShare } = search;
  if (best.config.strategy !== "auto") return `The strategy ${best.config.strategy} has no router.`;
  // Items that shaped or chose the prompts would flatter them.
  const items = [
    ...search.undrawn,
    ...search.job.val.filter(({ id }) => best.runs.every(({ item }) => item.id !== id)),
  ];
  const limit = search.limit - search.challengeShare;
  const tooFew = `Nothing is certified: that takes ${MIN_ITEMS} items that no earlier stage used`;
  if (items.length < MIN_ITEMS) return `${tooFew}, and ${items.length} are left.`;
  if (budget.used + MIN_ITEMS * 2 * runShare > limit) return `${tooFew}, which the budget does not cover.`;

  const routed = await budget.each(items.slice(0, MAX_ITEMS), limit, 2 * runShare, (item) => route(search, item));
  if (routed.length < MIN_ITEMS) return `${tooFew}, and the budget covered ${routed.length}.`;
  const certified = certify(routed, best.config.cr.mode);
  if (!certified) return `Nothing is certified: on ${routed.length} items, the cheap path lost too often against cr.`;

  const { losses, ...thresholds } = certified;
  const label = `easy_below ${thresholds.easy_below}, hard_above ${thresholds.hard_above}`;
  await search.challenge(label, withRouter(best.config, thresholds));
  const { easy_below, hard_above } = search.best.config.router;
  const isKept = easy_below === thresholds.easy_below && hard_above === thresholds.hard_above;
  return (
    `Certified ${label}: ${losses} of ${routed.length} items lost, so at most ${100 * MAX_LOSS} points against ` +
    `always-cr, with ${100 * (1 - RISK)}% confidence. ` +
    (isKept ? "The version has them." : "They did not win on val, so the version's own stay, which are not certified.")
  );
}

/** The three runs share their calls, so together they cost the cheap attempts and one `cr`. */
async function route({ runner, best }: Search, item: Example): Promise<Routed> {
  const isRight = async (band: Band): Promise<boolean> =>
    (await runner.run(withRouter(best.config, ALL_IN[band]), item)).correct;
  return {
    difficulty: estimateDifficulty(runner.task, runner.instanceOf(item.problem), best.config.router.weights),
    correct: { hard: await isRight("hard"), medium: await isRight("medium"), easy: await isRight("easy") },
  };
}
