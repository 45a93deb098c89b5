import type { Context } from "../../core/context.ts";
import { type Outcome, outcome } from "../../core/outcome.ts";
import type { Route, Stage } from "../../core/route.ts";
import { HALT_REASONS, type HaltReason } from "../../core/stops.ts";
import { meets, verificationOf } from "../../core/verification.ts";
import { cr } from "../cr/index.ts";
import { attempt, isOutOfBudget, isUnreadable, summarize } from "./attempts.ts";
import { bandOf, type Decision, decide } from "./decide.ts";
import { situationOf } from "./situation.ts";

/** The router: cheap attempts while they may do, and `cr` where they will not. `decide` holds the rules. */
export async function auto(context: Context): Promise<Outcome> {
  const { task, config } = context;
  const scope = context.scope("auto");
  // Journalled, so that a deploy with a better estimate does not turn a run onto another route.
  const situation = scope.check("situation", null, () => situationOf(context));
  const outcomes: Outcome[] = [];
  let announced = 0;
  const announce = ({ path, reason }: Pick<Route, "path" | "reason">, strategy: Stage): void => {
    const data = { path, difficulty: situation.difficulty, reason, strategy };
    scope.emit(`routed${++announced}`, { type: "run.routed", data });
  };

  for (;;) {
    const answers = outcomes.map(({ answer }) => answer);
    const decision = scope.check(`decision${outcomes.length + 1}`, answers, () =>
      decide(situation, config, summarize(task, outcomes)),
    );
    const { path, next } = decision;
    if (typeof next === "number") {
      announce(decision, path[next] as Stage);
      return outcomes[next] as Outcome;
    }
    announce(decision, next);

    const spare = spareAnswer(outcomes, decision);
    const fallBack = (ended: Outcome): Outcome => {
      if (!spare || !isBetter(spare.outcome, ended)) return ended;
      const reason = `${decision.reason} Then ${next} did no better, so the answer of ${spare.stage} stands.`;
      announce({ path, reason }, spare.stage);
      if (verificationOf(spare.outcome) !== "none") return spare.outcome;
      return {
        ...spare.outcome,
        stopReason: ended.stopReason === "refuted" ? "stuck" : ended.stopReason,
        gaps: ended.gaps,
      };
    };
    try {
      if (next === "cr") {
        const cap = config.router.max_iterations[bandOf(situation.difficulty, config.router)];
        return fallBack(await cr(context.withIterationCap(cap)));
      }
      const ended = await attempt(context, next, outcomes.length + 1);
      if (HALT_REASONS.includes(ended.stopReason as HaltReason)) return fallBack(ended);
      outcomes.push(ended);
    } catch (error) {
      if (spare && isOutOfBudget(error)) return fallBack(outcome(error.reason));
      if (spare && isUnreadable(error)) return fallBack(outcome("stuck", { gaps: [error.message] }));
      throw error;
    }
  }
}

/** The earliest cheap answer that nothing refuted. */
function spareAnswer(outcomes: readonly Outcome[], { path }: Decision): { outcome: Outcome; stage: Stage } | null {
  const index = outcomes.findIndex(({ answer }) => answer !== null);
  const [found, stage] = [outcomes[index], path[index]];
  return found && stage ? { outcome: found, stage } : null;
}

/** That the problem does not give enough is a finding, which a guess does not beat. */
function isBetter(cheap: Outcome, later: Outcome): boolean {
  const isEmpty = later.answer === null && later.stopReason !== "insufficient_information";
  return isEmpty || !meets(later.stopReason === "answered" ? verificationOf(later) : "none", verificationOf(cheap));
}
