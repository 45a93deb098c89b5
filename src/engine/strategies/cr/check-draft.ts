import type { DraftReport } from "../../domain/draft.ts";
import type { Evidence } from "../../domain/evidence.ts";
import type { Outcome } from "../../domain/outcome.ts";
import { configOf } from "../../domain/role.ts";
import { canAgree } from "../../domain/solution.ts";
import { readReply } from "../../domain/task.ts";
import { sameAnswer } from "../../grading/same-answer.ts";
import { cotRole } from "../cot/role.ts";
import { earlierSteps } from "./earlier.ts";
import type { CrContext } from "./settings.ts";
import { firstAgreed } from "./solutions/agreement.ts";
import type { Pool } from "./solutions/attempts.ts";
import { solutionsLoop } from "./solutions/loop.ts";

/** The loop of `solutions` mode, with the caller's answer as its first solution. No model is shown that answer. */
export async function checkDraft(run: CrContext, draft: string): Promise<Outcome> {
  const context = run.scope("cr");
  const pool: Pool = { asked: 0, solutions: [] };
  const first = { kind: "draft", ...readDraft(context, draft) } as const;
  const ended = await solutionsLoop(context, { earlier: earlierSteps(context), pool, first });
  // The caller knows the draft, so it is explained by the solution that confirmed it.
  const [agreeing, confirming] = pool.solutions.filter((_, index) => ended.solutions[index]?.agrees);
  return agreeing?.kind === "draft" && confirming?.text ? { ...ended, explanation: confirming.text } : ended;
}

/** A draft is read as a chain of thought is. If no answer stands out in it, all of it is the answer. */
function readDraft({ task, config }: CrContext, draft: string): { text: string; answer: string } {
  const said = readReply(task, cotRole, { text: draft, reasoning: null, truncated: false }, configOf(config, cotRole));
  const answer = said?.answer ?? draft.trim();
  return { text: said?.reasoning === answer ? "" : (said?.reasoning ?? ""), answer };
}

export function reportOnDraft(context: CrContext, draft: string, evidence: Evidence): DraftReport {
  const given = evidence.solutions.find(({ kind }) => kind === "draft");
  if (!given) return { answer: readDraft(context, draft).answer, verdict: "unsettled" };
  const { answer } = given;
  if (given.refuted !== undefined) return { answer, verdict: "contradicted" };
  const own = evidence.solutions.filter((solution) => solution !== given && canAgree(solution));
  const isProved = given.agrees && evidence.class === "proved";
  if (isProved || own.some((solution) => sameAnswer(context, solution.answer, answer))) {
    return { answer, verdict: "confirmed" };
  }
  return { answer, verdict: firstAgreed(context, own) ? "contradicted" : "unsettled" };
}
