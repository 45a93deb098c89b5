import { AxBootstrapFewShot } from "@ax-llm/ax";
import type { ProgramConfig } from "../../src/engine/config.ts";
import type { RoleName } from "../../src/engine/strategies/registry.ts";
import { canonicalJson } from "../../src/lib/json.ts";
import { Random } from "../../src/lib/random.ts";
import { NO_AI, VersionProgram } from "../ax-program.ts";
import { chooseDemos } from "../demos/choose.ts";
import type { Harvested } from "../demos/harvest.ts";
import { withRole } from "../search/edit.ts";
import { rolesIn } from "../search/merit.ts";
import type { ScoredRun } from "../search/runner.ts";
import type { Search } from "../search/search.ts";
import type { Example } from "../workbench.ts";

const BATCH = 2;
const BATCHES_AT_ONCE = 4;
const MAX_ITEMS = 200;
const ENOUGH_DEMOS = 12;
const FIRST_SIZE = 4;
const LATER_SIZES = [2, 6, 4];

/** Bootstraps demos from right runs on `train`, then tries sets of them: for all roles at once, then role by role. */
export async function demos(search: Search): Promise<string> {
  if (!search.canChallenge) return "The budget left nothing for demos.";
  const roles = rolesIn(search.best.runs);
  const pool = await collect(search, roles);
  const taught = roles.filter((role) => pool.some((each) => each.role === role));
  if (taught.length === 0) return "No run on train was right, so there was nothing to make demos of.";

  const random = new Random(search.job.seed, "demos");
  const plans = [
    { size: FIRST_SIZE, roles: taught.length > 1 ? taught.filter((role) => role !== "verifier") : taught },
    ...LATER_SIZES.flatMap((size) => taught.map((role) => ({ size, roles: [role] }))),
  ];
  const kept: string[] = [];
  let tried = 0;
  for (const { size, roles } of plans) {
    if (!search.canChallenge) break;
    const config = roles.reduce((config, role) => {
      const own = pool.filter((each) => each.role === role);
      return withRole(config, role, { demos: chooseDemos(own, size, random) });
    }, search.best.config);
    const label = `${size} demos for ${roles.join(", ")}`;
    tried++;
    if (await search.challenge(label, config)) kept.push(label);
  }
  return `Tried ${tried} sets from ${pool.length} demos, and kept ${kept.join("; ") || "none"}.`;
}

async function collect(search: Search, roles: readonly RoleName[]): Promise<Harvested[]> {
  const { budget, job, runShare } = search;
  const config = asTaught(search.best.config, job.teacher);
  const wanted = Math.max((search.stageLimit - budget.used) / 3, 4 * BATCH * runShare);
  const limit = Math.min(budget.used + wanted, search.limit - search.challengeShare);
  const pool: Harvested[] = [];
  const hasEnough = (role: RoleName): boolean => pool.filter((each) => each.role === role).length >= ENOUGH_DEMOS;
  for (let left = Math.min(MAX_ITEMS, job.train.length); left > 0 && !roles.every(hasEnough); ) {
    const items = search.draw(Math.min(left, BATCH * BATCHES_AT_ONCE));
    left -= items.length;
    const batches = Array.from({ length: Math.ceil(items.length / BATCH) }, (_, n) =>
      items.slice(n * BATCH, (n + 1) * BATCH),
    );
    const found = await budget.each(batches, limit, BATCH * runShare, (batch) => bootstrap(search, config, batch));
    pool.push(...found.flat());
    if (found.length < batches.length) break;
  }
  return pool;
}

/** ax shuffles without a seed, so it gets a batch that it must finish, and what it finds is sorted. */
export async function bootstrap(search: Search, config: ProgramConfig, batch: Example[]): Promise<Harvested[]> {
  const options = { maxRounds: 1, maxExamples: batch.length, maxDemos: Number.MAX_SAFE_INTEGER, verboseMode: false };
  const tunable = new VersionProgram(search, config);
  const compiled = await new AxBootstrapFewShot({ studentAI: NO_AI, options })
    .compile(tunable.program, batch, ({ prediction }) => Number((prediction as ScoredRun).correct))
    // It throws when nothing passes.
    .catch(() => null);
  tunable.throwIfFailed();
  const found = (compiled?.demos ?? []).flatMap(({ traces }) => traces as Harvested[]);
  return found.sort((a, b) => (canonicalJson(a.demo) < canonicalJson(b.demo) ? -1 : 1));
}

function asTaught(config: ProgramConfig, model: string | null): ProgramConfig {
  const roles = model === null ? [] : (Object.keys(config.roles) as RoleName[]);
  return roles.reduce((taught, role) => withRole(taught, role, { model }), config);
}
