import { HALT_REASONS, Halt, isUnreadable } from "../../domain/errors.ts";
import { type Outcome, outcome } from "../../domain/outcome.ts";
import type { Route, Stage } from "../../domain/route.ts";
import { solveByCr } from "../cr/solve.ts";
import { withEvidence } from "../shared/evidence.ts";
import { attempt, summarize } from "./attempts.ts";
import { bandOf, decide, type Situation } from "./decide.ts";
import { fallBack } from "./fall-back.ts";
import type { AutoContext } from "./settings.ts";
import { situationOf } from "./situation.ts";
import { routeSolutions } from "./solutions.ts";

export async function route(context: AutoContext): Promise<Outcome> {
  // Journalled, like the decisions, so that a deploy cannot turn a run onto another route.
  const situation = context.check("auto/situation", null, () => situationOf(context));
  if (context.config.cr.mode === "solutions") return routeSolutions(context, situation);
  const cheap: Outcome[] = [];
  const ended = await cascade(context, situation, cheap);
  const solutions = [...new Set([...cheap, ended].flatMap((each) => each.solutions))];
  return withEvidence(context, ended, solutions);
}

/** The router in `steps` mode, whose rules are in `decide`. It adds each cheap attempt to `cheap`. */
async function cascade(context: AutoContext, situation: Situation, cheap: Outcome[]): Promise<Outcome> {
  const { config } = context;
  const scope = context.scope("auto");
  const { difficulty } = situation;
  const capped = context.withIterationCap(config.router.max_iterations[bandOf(difficulty, config.router)]);
  const announce = (key: string, route: Omit<Route, "difficulty">): void =>
    scope.emit(key, { type: "run.routed", data: { ...route, difficulty } });

  for (let number = 1; ; number++) {
    const answers = cheap.map(({ answer }) => answer);
    const { path, reason, next } = scope.check(`decision${number}`, answers, () =>
      decide(situation, config, summarize(context, cheap)),
    );
    const stands = typeof next === "number";
    announce(`routed${number}`, { path, reason, strategy: stands ? (path[next] as Stage) : next });
    if (stands) return cheap[next] as Outcome;

    // This is always the first attempt's answer, since a second attempt is made only after one.
    const spare = cheap.find(({ answer }) => answer !== null);
    const running = next === "cr" ? solveByCr(capped) : attempt(context, next, number);
    const ended = await (spare ? running.catch(asEmptyEnding) : running);
    if (next !== "cr" && !HALT_REASONS.some((limit) => limit === ended.stopReason)) {
      cheap.push(ended);
      continue;
    }
    const kept = spare && fallBack(spare, ended);
    if (!kept) return ended;
    announce("kept", {
      path,
      reason: `${reason} Then ${next} did no better, so the first answer stands.`,
      strategy: "cot",
    });
    return kept;
  }
}

/** Turns a limit or an unreadable reply into an outcome with no answer, so that an earlier answer is not lost. */
function asEmptyEnding(error: unknown): Outcome {
  if (error instanceof Halt && error.reason !== "cancelled") return outcome(error.reason);
  if (isUnreadable(error)) return outcome("stuck", { gaps: [error.message] });
  throw error;
}
