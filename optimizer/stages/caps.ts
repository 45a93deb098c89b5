import type { ProgramConfig } from "../../src/engine/config.ts";
import { limitsSchema } from "../../src/engine/domain/limits.ts";
import { MAX_SOLUTIONS } from "../../src/engine/domain/solution.ts";
import { type Band, bandOf } from "../../src/engine/strategies/auto/decide.ts";
import { type Change, contest } from "../search/contest.ts";
import { withRole, withRouter } from "../search/edit.ts";
import { rolesIn } from "../search/merit.ts";
import { loops } from "../search/plan.ts";
import type { ScoredRun } from "../search/runner.ts";
import type { Search } from "../search/search.ts";

const BANDS: Band[] = ["easy", "medium", "hard"];
const MAX_ITEMS = 200;
/** A cap is read off no fewer right answers than this. */
const MIN_ANSWERS = 3;
/** Room for problems that need a little more than any that were seen. */
const HEADROOM = 1.25;
/** Two solutions are the fewest that can agree, and three the fewest that can settle a dispute. */
const LOWER_CAPS = [3, 2];

export async function capsAndSampling(search: Search): Promise<string> {
  return [await fitCaps(search), await fitSolutions(search), await trySampling(search)].filter(Boolean).join(" ");
}

async function fitCaps(search: Search): Promise<string> {
  const { budget, best, runShare } = search;
  if (!rolesIn(best.runs).includes("proposer")) return "";
  const highest = Math.max(best.config.limits.max_iterations, limitsSchema.parse({}).max_iterations);
  const generous = withCaps(best.config, () => highest);
  const wanted = Math.max((search.stageLimit - budget.used) / 2, 4 * MIN_ANSWERS * runShare);
  const limit = Math.min(budget.used + wanted, search.limit - search.challengeShare);
  const items = search.draw(Math.min(MAX_ITEMS, Math.ceil(wanted / runShare)));
  const runs = await budget.each(items, limit, runShare, (item) => search.runOnTrain(generous, item));
  const answers = runs.filter(
    ({ correct, result }) => correct && result.stop_reason === "answered" && result.usage.iterations > 0,
  );
  if (answers.length < MIN_ANSWERS) return "Too few loops on train were right to fit a cap.";

  const fitted = withCaps(best.config, (band) => {
    const own = answers.filter(
      ({ result }) => result.route && bandOf(result.route.difficulty, best.config.router) === band,
    );
    return Math.min(highest, capFor(own.length >= MIN_ANSWERS ? own : answers));
  });
  const [before, after] = [showCaps(best.config), showCaps(fitted)];
  const kept = await search.challenge(`iteration caps of ${after}`, fitted);
  return kept ? `The iteration caps went from ${before} to ${after}.` : `The iteration caps stay at ${before}.`;
}

function capFor(answers: readonly ScoredRun[]): number {
  // From the keys, because a run's usage adds up the iterations of all its branches.
  const reached = answers.flatMap(({ exchanges }) =>
    exchanges.map(({ key }) => /\/iteration(\d+)\//.exec(key)?.[1] ?? 1),
  );
  return Math.ceil(HEADROOM * Math.max(...reached.map(Number)));
}

function withCaps(config: ProgramConfig, capOf: (band: Band) => number): ProgramConfig {
  const caps = { easy: capOf("easy"), medium: capOf("medium"), hard: capOf("hard") };
  const limited = { ...config, limits: { ...config.limits, max_iterations: Math.max(...Object.values(caps)) } };
  return config.strategy === "auto" ? withRouter(limited, { max_iterations: caps }) : limited;
}

function showCaps({ strategy, router, limits }: ProgramConfig): string {
  if (strategy !== "auto") return String(limits.max_iterations);
  return BANDS.map((band) => Math.min(router.max_iterations[band], limits.max_iterations)).join("/");
}

/** A lower cap costs no call to try, since its runs are the beginnings of those already made. */
async function fitSolutions(search: Search): Promise<string> {
  const { config, runs } = search.best;
  if (!loops(config) || config.cr.mode !== "solutions") return "";
  const before = config.cr.max_solutions;
  const isReached = runs.some(({ result }) => result.evidence.class === "no_agreement");
  const higher = isReached && search.canChallenge ? [Math.min(MAX_SOLUTIONS, before + 2)] : [];
  for (const max_solutions of [...LOWER_CAPS.filter((cap) => cap < before), ...higher]) {
    await search.challenge(`cr.max_solutions ${max_solutions}`, { ...config, cr: { ...config.cr, max_solutions } });
  }
  const after = search.best.config.cr.max_solutions;
  return after === before
    ? `cr.max_solutions stays at ${before}.`
    : `cr.max_solutions went from ${before} to ${after}.`;
}

async function trySampling(search: Search): Promise<string> {
  if (!search.best.runs.some(({ correct }) => correct)) return "With no right answer, sampling was not tried.";
  const { tried, kept } = search.canChallenge
    ? await contest(search, changesFor(search), search.stageLimit)
    : { tried: 0, kept: [] };
  if (tried === 0) return "The budget left nothing for sampling.";
  return `Tried ${tried} of the sampling settings, and kept ${kept.join(", ") || "none"}.`;
}

function changesFor({ best: { config, runs } }: Search): Change[] {
  const roles = rolesIn(runs);
  const { candidates, rejections_shown } = config.cr;
  const loop = (name: keyof ProgramConfig["cr"], value: number): Change[] =>
    roles.includes("proposer") && value !== config.cr[name]
      ? [{ label: `cr.${name} ${value}`, apply: (each) => ({ ...each, cr: { ...each.cr, [name]: value } }) }]
      : [];
  const temperature = (shift: number): Change[] =>
    roles.slice(0, 1).flatMap((role): Change[] => {
      const now = config.roles[role].temperature;
      const value = Number(Math.min(1.2, Math.max(0, now + shift)).toFixed(2));
      return value === now
        ? []
        : [{ label: `${role} temperature ${value}`, apply: (each) => withRole(each, role, { temperature: value }) }];
    });
  return [
    ...loop("candidates", Math.min(12, 2 * candidates)),
    ...temperature(-0.4),
    ...loop("rejections_shown", rejections_shown === 0 ? 3 : 0),
    ...loop("candidates", Math.ceil(candidates / 2)),
    ...temperature(0.3),
  ];
}
