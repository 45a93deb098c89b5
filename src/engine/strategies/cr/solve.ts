import type { Outcome } from "../../domain/outcome.ts";
import { withEvidence } from "../shared/evidence.ts";
import { inBranches } from "./branches.ts";
import { earlierSteps } from "./earlier.ts";
import { inHintRounds } from "./hint-rounds.ts";
import type { CrContext } from "./settings.ts";
import type { Pool, Response } from "./solutions/attempts.ts";
import { solutionsLoop } from "./solutions/loop.ts";
import { loop } from "./steps/loop.ts";

/** Cumulative Reasoning, in as many rounds and branches as the version asks for. `chain` is one that the router has. */
export async function solveByCr(run: CrContext, chain?: Response): Promise<Outcome> {
  const context = run.scope("cr");
  const earlier = earlierSteps(context);
  const solveBy = (solve: (branch: CrContext) => Promise<Outcome>): Promise<Outcome> =>
    inHintRounds(context, (round) => inBranches(round, solve));
  if (context.config.cr.mode === "steps") return solveBy((branch) => loop(branch, earlier));

  const pool: Pool = { asked: 0, solutions: [] };
  const unclaimed = [chain];
  const ended = await solveBy((branch) => solutionsLoop(branch, { earlier, pool, first: unclaimed.pop() }));
  // An answer that another branch disputes is disputed, however well its own branch agreed.
  return withEvidence(context, ended, pool.solutions);
}
