import type { RoleName } from "../../src/engine/strategies/registry.ts";
import { Random } from "../../src/lib/random.ts";
import { collect } from "../demos/bootstrap.ts";
import { chooseDemos } from "../demos/choose.ts";
import type { Harvested } from "../demos/harvest.ts";
import type { Solver } from "../search/alone.ts";
import { type Change, contest, contestAlone } from "../search/contest.ts";
import { withRole } from "../search/edit.ts";
import { rolesIn } from "../search/merit.ts";
import type { Search } from "../search/search.ts";

const FIRST_SIZE = 4;
const LATER_SIZES = [2, 6, 4];
const MIN_ITEMS = 16;

/** Bootstraps demos from right solutions on `train`, and tries sets of them. */
export async function demos(search: Search): Promise<string> {
  if (!search.canChallenge) return "The budget left nothing for demos.";
  const roles = rolesIn(search.best.runs);
  const solvers = roles.flatMap((role) => search.soloOf(role) ?? []);
  const others = roles.filter((role) => !search.soloOf(role));
  // A Verifier's demos come only from a Proposer's steps.
  const groups = [...solvers, ...(others.some((role) => role !== "verifier") ? [undefined] : [])];
  const found: string[] = [];
  for (const [index, alone] of groups.entries()) {
    const { used } = search.budget;
    const limit = used + (search.stageLimit - used) / (groups.length - index);
    found.push(await teach(search, alone ? [alone] : others, limit, alone));
  }
  return found.join(" ") || "No role gave a reply to learn from.";
}

async function teach(search: Search, roles: RoleName[], limit: number, alone?: Solver): Promise<string> {
  const { used } = search.budget;
  const wanted = Math.max((limit - used) / 3, MIN_ITEMS * search.shareOf(alone));
  const pool = await collect(search, roles, Math.min(used + wanted, search.limit - search.challengeShare), alone);
  const taught = roles.filter((role) => pool.some((each) => each.role === role));
  if (taught.length === 0) return `No right solution on train gave a demo for ${roles.join(", ")}.`;
  const changes = setsOf(pool, taught, new Random(search.job.seed, "demos"));
  const { tried, kept } = await (alone ? contestAlone(search, alone, changes, limit) : contest(search, changes, limit));
  const missed = pool.filter(({ wasMissed }) => wasMissed).length;
  return (
    `Tried ${tried} of the sets made from ${pool.length} demos for ${taught.join(", ")} (${missed} from problems that it first got ` +
    `wrong), and kept ${kept.join("; ") || "none"}.`
  );
}

/** For all the roles at once, then role by role. */
function setsOf(pool: readonly Harvested[], taught: RoleName[], random: Random): Change[] {
  const plans = [
    { size: FIRST_SIZE, roles: taught.length > 1 ? taught.filter((role) => role !== "verifier") : taught },
    ...LATER_SIZES.flatMap((size) => taught.map((role) => ({ size, roles: [role] }))),
  ];
  const most = (roles: RoleName[]): number =>
    Math.max(...roles.map((role) => pool.filter((each) => each.role === role).length));
  const sets = plans.map(({ size, roles }) => ({ size: Math.min(size, most(roles)), roles }));
  // A set that takes the whole pool is the same each time.
  const isRepeat = ({ size, roles }: (typeof sets)[number], index: number): boolean =>
    size === most(roles) && sets.slice(0, index).some((each) => each.size === size && `${each.roles}` === `${roles}`);
  return sets
    .filter((set, index) => !isRepeat(set, index))
    .map(({ size, roles }) => ({
      label: `${size} ${size === 1 ? "demo" : "demos"} for ${roles.join(", ")}`,
      apply: (base) =>
        roles.reduce((config, role) => {
          const own = pool.filter((each) => each.role === role);
          return withRole(config, role, { demos: chooseDemos(own, size, random) });
        }, base),
    }));
}
