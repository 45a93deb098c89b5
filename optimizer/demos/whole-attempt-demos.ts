import { checkMath } from "../../src/engine/checkers/math/index.ts";
import type { SolverReply } from "../../src/engine/domain/solution.ts";
import { readReply } from "../../src/engine/domain/task.ts";
import { sameAnswer } from "../../src/engine/grading/same-answer.ts";
import { fenced } from "../../src/engine/prompting/replies/code-blocks.ts";
import { screen } from "../../src/engine/strategies/cr/solutions/screen.ts";
import { ROLES, type RoleName } from "../../src/engine/strategies/registry.ts";
import { comparisonsIn, showComparison } from "../../src/verifier-scoring/comparisons.ts";
import type { Runner, ScoredRun } from "../search/runner.ts";
import type { Draft } from "./draft.ts";

/** For the roles that answer in one call, from the replies that gave the run's right answer. */
export function wholeAttemptDemos(runner: Runner, { item, exchanges, result }: ScoredRun): Draft[] {
  const { task } = runner;
  const question = { task, instance: runner.instanceOf(item.problem), sent: item.problem };
  // A run can be right although its program or translation was not.
  const givesAnswer = (kind: "program" | "translation", text: string): boolean => {
    const found = screen(question, { kind, text });
    return "kind" in found && found.kind === kind && sameAnswer(question, found.answer, result.answer ?? "");
  };
  const drafts = new Map<RoleName, Draft["output"]>();
  for (const { key, role, reply } of exchanges) {
    const said = readReply(task, ROLES[role], reply);
    // A best effort leans on steps that its demo would not show.
    if (said === null || key.includes("best-effort")) continue;
    if (role === "cot" || role === "direct") {
      const { answer, reasoning } = said as SolverReply;
      if (answer !== result.answer && task.grade(answer, result.answer ?? "").verdict !== "valid") continue;
      if (hasFalseArithmetic(reasoning ?? "")) continue;
      const written = /```(?:js|javascript)\b/.test(reply.text) && answer.includes("\n") ? fenced(answer) : answer;
      drafts.set(role, role === "cot" ? { reasoning: reasoning ?? "", answer: written } : { answer: written });
    }
    if (role === "pal" && givesAnswer("program", said as string)) drafts.set(role, { program: fenced(said as string) });
    if (role === "translator" && givesAnswer("translation", said as string))
      drafts.set(role, { translation: said as string });
  }
  return [...drafts].map(([role, output]) => ({ role, kind: "whole", input: {}, output }));
}

/** An answer can be right by luck. */
function hasFalseArithmetic(reasoning: string): boolean {
  return comparisonsIn(reasoning).some((comparison) => checkMath(showComparison(comparison)).verdict === "invalid");
}
