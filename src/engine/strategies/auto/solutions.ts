import { verificationOf } from "../../domain/evidence.ts";
import type { Outcome } from "../../domain/outcome.ts";
import type { Stage } from "../../domain/route.ts";
import { meets } from "../../domain/verification.ts";
import { Attempts } from "../cr/solutions/attempts.ts";
import { withoutAgreement } from "../cr/solutions/report.ts";
import { solveByCr } from "../cr/solve.ts";
import { withEvidence } from "../shared/evidence.ts";
import { bandOf, HEAD_STARTS, type Situation } from "./decide.ts";
import type { AutoContext } from "./settings.ts";

/** The router in `solutions` mode: one chain for an easy problem, and `cr` for any other. */
export async function routeSolutions(context: AutoContext, { difficulty, headStart }: Situation): Promise<Outcome> {
  const { router, min_verification } = context.config;
  const announce = (key: string, path: Stage[], reason: string): void => {
    const strategy = path.at(-1) as Stage;
    context.emit(`auto/${key}`, { type: "run.routed", data: { path, difficulty, reason, strategy } });
  };
  if (headStart || bandOf(difficulty, router) !== "easy") {
    announce(
      "routed1",
      ["cr"],
      headStart ? HEAD_STARTS[headStart] : "It does not look easy, so it gets a second solution.",
    );
    return solveByCr(context);
  }

  announce("routed1", ["cot"], "It looks easy, so it may need no more than a chain of thought.");
  const attempts = new Attempts(context.scope("cot"));
  const response = await attempts.ask("chain");
  const chain = attempts.take(1, response);
  if (attempts.stop) return withoutAgreement(attempts);
  const verification = chain ? verificationOf(chain.alone) : "none";
  if (chain && !chain.refuted && meets(verification, min_verification)) {
    attempts.add(chain);
    const reason =
      verification === "none"
        ? "It looks easy, so one chain of thought stands."
        : `The chain of thought gave an answer that is ${verification}.`;
    announce("routed2", ["cot"], reason);
    return withEvidence(context, { ...chain.alone, mode: "solutions" as const }, [chain]);
  }
  const fault = chain?.refuted
    ? "an answer that a check refuted"
    : `an answer below min_verification (${min_verification})`;
  announce("routed2", ["cot", "cr"], `The chain of thought gave ${chain ? fault : "no usable answer"}.`);
  return solveByCr(context, response);
}
