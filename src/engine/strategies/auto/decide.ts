import type { Stage } from "../../domain/route.ts";
import { meets, type Verification } from "../../domain/verification.ts";
import type { RouterSettings } from "./settings.ts";

export type Band = keyof RouterSettings["max_iterations"];

/** What is known before any model call. */
export interface Situation {
  difficulty: number;
  /** Why `cr` comes first whatever the difficulty, if it does. */
  headStart: keyof typeof HEAD_STARTS | null;
  secondOpinion: "pal" | "cot";
}

/** The result of a cheap attempt. */
export interface CheapAttempt {
  ended: "answered" | "refuted" | "unanswered";
  verification: Verification;
  /** The task's grader finds its answer equal to the first attempt's. */
  agrees: boolean;
}

export interface Policy {
  router: Pick<RouterSettings, "easy_below" | "hard_above">;
  min_verification: Verification;
}

export interface Decision {
  path: Stage[];
  reason: string;
  /** The strategy to run, which ends `path`; or the index of the attempt whose answer stands. */
  next: Stage | number;
}

export const HEAD_STARTS = {
  checker: "A checker can decide it, with no model call.",
  table: "It has a long table, which a program must read.",
  earlier_steps: "It can build on the session's earlier steps.",
};

export function bandOf(difficulty: number, { easy_below, hard_above }: Policy["router"]): Band {
  return difficulty > hard_above ? "hard" : difficulty < easy_below ? "easy" : "medium";
}

/**
 * The whole cascade, as a pure function. It reads only the attempts that it would have made, so given both recorded
 * attempts at a problem it replays the route under any policy.
 */
export function decide(situation: Situation, policy: Policy, [first, second]: readonly CheapAttempt[]): Decision {
  const { difficulty, headStart, secondOpinion } = situation;
  const band = bandOf(difficulty, policy.router);
  const path: Stage[] = [];
  const run = (next: Stage, reason: string): Decision => ({ path: [...path, next], reason, next });
  const stop = (next: number, reason: string): Decision => ({ path, reason, next });
  const byItsChecks = ({ ended, verification }: CheapAttempt, name: string): Decision | null => {
    if (ended === "unanswered") return run("cr", `${name} gave no usable answer.`);
    if (ended === "refuted") return run("cr", `${name} gave an answer that a check refuted.`);
    if (!meets(verification, policy.min_verification)) {
      return run("cr", `${name} gave an answer below min_verification (${policy.min_verification}).`);
    }
    return verification === "none" ? null : stop(path.length - 1, `${name} gave an answer that is ${verification}.`);
  };

  if (headStart) return run("cr", HEAD_STARTS[headStart]);
  if (band === "hard") return run("cr", "It looks hard.");
  if (!first) return run("cot", "It may need no more than a chain of thought.");

  path.push("cot");
  const afterFirst = byItsChecks(first, "The chain of thought");
  if (afterFirst) return afterFirst;
  if (band === "easy") return stop(0, "It looks easy, so one chain of thought stands.");
  if (!second) return run(secondOpinion, "No check decides the first answer, so it needs a second opinion.");

  path.push(secondOpinion);
  return (
    byItsChecks(second, secondOpinion === "pal" ? "The program" : "The second chain of thought") ??
    (second.agrees ? stop(0, "Two cheap answers agree.") : run("cr", "Two cheap answers disagree."))
  );
}
