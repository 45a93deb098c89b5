import { comparisonsIn, showComparison } from "../../evals/verifier/comparisons.ts";
import { checkMath } from "../../src/engine/checkers/math/index.ts";
import type { RoleName } from "../../src/engine/core/version.ts";
import { ROLES } from "../../src/engine/roles/index.ts";
import { fenced } from "../../src/engine/roles/programmer.ts";
import type { Solution } from "../../src/engine/roles/solvers.ts";
import type { Runner, ScoredRun } from "../search/runner.ts";
import type { Draft } from "./harvest.ts";

/** For the roles that answer in one call, from the replies that gave the run's right answer. */
export function wholeAttemptDemos({ task }: Runner, { exchanges, result }: ScoredRun): Draft[] {
  const drafts = new Map<RoleName, Draft["output"]>();
  const endedInLoop = exchanges.some(({ role }) => role === "proposer");
  for (const { key, role, reply } of exchanges) {
    const said = (task.readers?.[role] ?? ROLES[role].parse)(reply);
    // A best effort leans on steps that its demo would not show.
    if (said === null || key.includes("best-effort")) continue;
    if (role === "cot" || role === "direct") {
      const { answer, reasoning } = said as Solution;
      if (answer !== result.answer && task.grade(answer, result.answer ?? "").verdict !== "valid") continue;
      if (hasFalseArithmetic(reasoning ?? "")) continue;
      const written = /```(?:js|javascript)\b/.test(reply.text) && answer.includes("\n") ? fenced(answer) : answer;
      drafts.set(role, role === "cot" ? { reasoning: reasoning ?? "", answer: written } : { answer: written });
    }
    // Where the loop had to run, the program or translation was not what gave the answer.
    if (role === "pal" && !endedInLoop) drafts.set(role, { program: fenced(said as string) });
    if (role === "translator" && !endedInLoop) drafts.set(role, { translation: said as string });
  }
  return [...drafts].map(([role, output]) => ({ role, kind: "whole", input: {}, output }));
}

/** An answer can be right by luck. */
function hasFalseArithmetic(reasoning: string): boolean {
  return comparisonsIn(reasoning).some((comparison) => checkMath(showComparison(comparison)).verdict === "invalid");
}
