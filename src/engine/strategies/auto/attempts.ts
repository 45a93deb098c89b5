import { isUnreadable } from "../../domain/errors.ts";
import { verificationOf } from "../../domain/evidence.ts";
import { type Outcome, outcome } from "../../domain/outcome.ts";
import { cot } from "../cot/index.ts";
import { sample } from "../cot-sc/index.ts";
import { tryPal } from "../pal/solve.ts";
import { finishWithChain } from "../shared/finish.ts";
import { vote } from "../shared/vote.ts";
import type { CheapAttempt } from "./decide.ts";
import type { AutoContext } from "./settings.ts";

/** The cheap attempt of this number. An unreadable reply gives no answer, and does not fail the run. */
export async function attempt(context: AutoContext, stage: "cot" | "pal", number: number): Promise<Outcome> {
  try {
    if (stage === "pal") return await tryPal(context);
    if (number === 1) return await cot.run(context);
    const scope = context.scope("cot");
    const reading = await sample(scope, number);
    if ("fault" in reading) throw reading.fault;
    return finishWithChain(scope.scope(`sample${number}`), reading.said);
  } catch (error) {
    if (!isUnreadable(error)) throw error;
    context.warn(error.message);
    return outcome("stuck");
  }
}

/** All that the decision may know of the attempts so far. */
export function summarize(context: AutoContext, outcomes: readonly Outcome[]): CheapAttempt[] {
  return outcomes.map((each, index) => ({
    ended: each.stopReason === "answered" || each.stopReason === "refuted" ? each.stopReason : "unanswered",
    verification: verificationOf(each),
    agrees: index > 0 && vote(context, outcomes).most === outcomes.length,
  }));
}
