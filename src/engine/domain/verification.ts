import type { Step } from "./graph.ts";
import type { AnswerCheck } from "./task.ts";

/** From the weakest promise to the strongest. */
export const VERIFICATIONS = ["none", "judged", "checked", "proved"] as const;
export type Verification = (typeof VERIFICATIONS)[number];

export function meets(verification: Verification, least: Verification): boolean {
  return VERIFICATIONS.indexOf(verification) >= VERIFICATIONS.indexOf(least);
}

export interface Evidence {
  answerCheck: AnswerCheck | null;
  /** The steps that the answer cites, with their ancestors. */
  steps: readonly Step[];
}

/** The one place that decides how sure an answer is. */
export function verificationOf({ answerCheck, steps }: Evidence): Verification {
  if (answerCheck?.verdict === "invalid") return "none";
  if (answerCheck?.verdict === "valid") return answerCheck.conclusive ? "proved" : "checked";
  return steps.some((step) => step.verified_by !== "checker") ? "judged" : "none";
}
