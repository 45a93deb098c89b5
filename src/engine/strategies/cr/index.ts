import type { Context } from "../../core/context.ts";
import type { Outcome } from "../../core/outcome.ts";
import { inBranches } from "./branches.ts";
import { earlierSteps } from "./earlier.ts";
import { inHintRounds } from "./hint-rounds.ts";
import { loop } from "./loop.ts";

/** Cumulative Reasoning, in as many rounds and branches as the version asks for. */
export async function cr(run: Context): Promise<Outcome> {
  const context = run.scope("cr");
  const earlier = earlierSteps(context);
  return inHintRounds(context, (round) => inBranches(round, (branch) => loop(branch, earlier)));
}
