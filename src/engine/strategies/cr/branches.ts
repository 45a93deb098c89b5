import type { Outcome } from "../../domain/outcome.ts";
import { type Gate, inLockstep } from "../../runtime/lockstep.ts";
import { approachOf } from "../shared/approaches.ts";
import { type Attempt, choose, isProved, keepAttemptError } from "./attempts.ts";
import type { CrContext } from "./settings.ts";

/** Solves the problem `cr.branches` times side by side, with nothing shared but the run's limits. */
export async function inBranches(
  context: CrContext,
  solve: (context: CrContext) => Promise<Outcome>,
): Promise<Outcome> {
  const { branches } = context.config.cr;
  if (branches === 1) return solve(context);
  const jobs = Array.from({ length: branches }, (_, index) => (gate: Gate): Promise<Attempt> => {
    const branch = index + 1;
    const scope = context.scope(`branch${branch}`, {
      gate,
      mark: { branch },
      extraInputs: { approach: approachOf(branch) },
    });
    return solve(scope).catch(keepAttemptError);
  });
  return choose(context, await inLockstep(jobs, isProved), "branch");
}
