import { AxGEPA, type AxGEPAAdapter } from "@ax-llm/ax";
import type { RoleName } from "../../src/engine/strategies/registry.ts";
import { Random } from "../../src/lib/random.ts";
import { NO_AI, VersionProgram } from "../ax-program.ts";
import { withRole } from "../search/edit.ts";
import { meritOf, rolesIn } from "../search/merit.ts";
import type { ScoredRun } from "../search/runner.ts";
import type { Search } from "../search/search.ts";
import { feedbackOn, rewrite } from "../teacher.ts";
import type { Example } from "../workbench.ts";

/** With fewer runs than this, GEPA could not try two rewrites. */
const MIN_RUNS = 30;
const MAX_REWRITES = 12;
/** The merit of a right answer at a fair cost. A minibatch of those has nothing to teach. */
const FLAWLESS = 0.9;

/** Evolves one role's instruction at a time on `train`, and lets the result challenge the best version on `val`. */
export async function instructions(search: Search): Promise<string> {
  const { budget } = search;
  if (search.job.train.length < 2) return "There are too few train items to learn an instruction from.";
  const roles = rolesIn(search.best.runs);
  const found: string[] = [];
  for (const [index, role] of roles.entries()) {
    const least = MIN_RUNS * search.shareOf(search.soloOf(role)) + search.challengeShare;
    if (budget.used + least > (index === 0 ? search.limit : search.stageLimit)) break;
    const part = Math.max(least, (search.stageLimit - budget.used) / (roles.length - index));
    const instruction = await evolve(search, role, budget.used + part - search.challengeShare);
    const candidate = withRole(search.best.config, role, { instruction });
    if (instruction === search.best.config.roles[role].instruction) found.push(`${role}: no rewrite won on train`);
    else if (await search.challenge(`a new instruction for ${role}`, candidate)) found.push(`${role}: rewritten`);
    else found.push(`${role}: the rewrite did not win on val`);
  }
  return found.length > 0 ? `${found.join("; ")}.` : "The budget left nothing for instructions.";
}

async function evolve(search: Search, role: RoleName, limit: number): Promise<string> {
  const { budget, job } = search;
  const alone = search.soloOf(role);
  const runShare = search.shareOf(alone);
  const start = search.best.config.roles[role].instruction;
  const runs = Math.floor((limit - budget.used) / runShare);
  const minibatchSize = Math.min(12, Math.max(4, Math.floor(runs / 20)));
  const paretoSetSize = Math.min(40, Math.max(6, Math.floor(runs / 8)));
  const drawn = search.draw(paretoSetSize + Math.min(MAX_REWRITES * minibatchSize, Math.ceil(runs / 3)));
  // GEPA's own "validation" is `train` too, which keeps `val` fresh for the choice and away from the teacher.
  const validationExamples = drawn.slice(0, paretoSetSize);
  const examples = drawn.length >= paretoSetSize + minibatchSize ? drawn.slice(paretoSetSize) : drawn;
  const tunable = new VersionProgram(search, search.best.config, { role, alone });
  const settings = {
    studentAI: NO_AI,
    seed: new Random(job.seed, role).int(1, 2 ** 30),
    numTrials: MAX_REWRITES,
    earlyStoppingTrials: 4,
    minibatchSize: Math.min(minibatchSize, examples.length),
    paretoSetSize,
    mergeMax: 0,
  };
  const { optimizedProgram } = await new AxGEPA(settings).compile(tunable.program, examples, () => 0, {
    validationExamples,
    // Calls are bounded by the adapter, which knows that a run it has made before is free.
    maxMetricCalls: Number.MAX_SAFE_INTEGER,
    perfectScore: FLAWLESS,
    gepaAdapter: adapterFor(search, tunable, role, limit),
  });
  tunable.throwIfFailed();
  return optimizedProgram?.componentMap?.[role] ?? start;
}

function adapterFor(search: Search, tunable: VersionProgram, role: RoleName, limit: number): AxGEPAAdapter<Example> {
  const { budget } = search;
  const share = search.shareOf(search.soloOf(role));
  /** GEPA asks a model of its own unless the text changes, so "no rewrite" is a marked text that loses unscored. */
  const NO_REWRITE = "\0";
  let isSpent = false;
  return {
    async evaluate(batch, candidate) {
      const skips = isSpent || candidate[role] === NO_REWRITE;
      if (!skips) tunable.applyOptimizedComponents(candidate);
      const runs = skips ? [] : await budget.each(batch, limit, share, (item) => tunable.forward(NO_AI, item));
      if (runs.length === batch.length) {
        return { outputs: runs, scores: runs.map((run) => meritOf(run, search.liveTokens)) };
      }
      isSpent ||= !skips;
      return { outputs: batch.map(() => null), scores: batch.map(() => Number.MIN_SAFE_INTEGER) };
    },
    make_reflective_dataset: (_, { outputs }) => ({
      [role]: feedbackOn(
        search,
        role,
        (outputs as (ScoredRun | null)[]).flatMap((run) => run ?? []),
      ),
    }),
    async propose_new_texts(candidate, { [role]: feedback = [] }) {
      const current = candidate[role] ?? "";
      const asked = feedback.length > 0 && budget.used < limit;
      const written = asked ? await tunable.watch(rewrite(search, role, current, feedback)).catch(() => null) : null;
      return { [role]: written === null || written === current ? NO_REWRITE : written };
    },
  };
}
