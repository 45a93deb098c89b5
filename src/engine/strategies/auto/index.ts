import type { Context } from "../../core/context.ts";
import { type Outcome, outcome } from "../../core/outcome.ts";
import type { Route, Stage } from "../../core/route.ts";
import { HALT_REASONS, Halt, isUnreadable } from "../../core/stops.ts";
import { cr } from "../cr/index.ts";
import { attempt, summarize } from "./attempts.ts";
import { bandOf, decide } from "./decide.ts";
import { fallBack } from "./fall-back.ts";
import { situationOf } from "./situation.ts";

/** The router: cheap attempts while they may do, and `cr` where they will not. `decide` holds the rules. */
export async function auto(context: Context): Promise<Outcome> {
  const { config } = context;
  const scope = context.scope("auto");
  // Journalled, like the decisions, so that a deploy cannot turn a run onto another route.
  const situation = scope.check("situation", null, () => situationOf(context));
  const { difficulty } = situation;
  const capped = context.withIterationCap(config.router.max_iterations[bandOf(difficulty, config.router)]);
  const cheap: Outcome[] = [];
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

    // It is always the first attempt's, since a second is made only after an answer.
    const spare = cheap.find(({ answer }) => answer !== null);
    const running = next === "cr" ? cr(capped) : attempt(context, next, number);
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

/** Neither a budget nor an unreadable reply should lose an answer that is in hand. */
function asEmptyEnding(error: unknown): Outcome {
  if (error instanceof Halt && error.reason !== "cancelled") return outcome(error.reason);
  if (isUnreadable(error)) return outcome("stuck", { gaps: [error.message] });
  throw error;
}
