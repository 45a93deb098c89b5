import { z } from "zod";
import { type CrMode, canAgree, methodOf, type Solution, solutionSchema } from "./solution.ts";
import type { Verification } from "./verification.ts";

/** Each class of evidence and the verification that it earns, from the strongest. */
const CLASSES = {
  proved: "proved",
  own_check: "checked",
  two_kinds_agree: "checked",
  steps_checked: "checked",
  steps_judged: "judged",
  one_kind_agrees: "none",
  one_solution: "none",
  agree_after_dispute: "none",
  no_agreement: "none",
  no_answer: "none",
} satisfies Record<string, Verification>;
export type EvidenceClass = keyof typeof CLASSES;
export const EVIDENCE_CLASSES = Object.keys(CLASSES) as [EvidenceClass, ...EvidenceClass[]];

export const evidenceSchema = z
  .object({
    class: z
      .enum(EVIDENCE_CLASSES)
      .meta({ description: "What stands behind the answer. The values are listed from the strongest." }),
    solutions: z.array(solutionSchema).meta({ description: "The whole attempts that gave an answer, in order." }),
  })
  .meta({ id: "Evidence" });
export type Evidence = z.infer<typeof evidenceSchema>;

/** All that a label is decided from. */
export interface Grounds {
  answer: string | null;
  answerCheck: { verdict: string; conclusive: boolean; own?: true } | null;
  /** The steps that the answer rests on. */
  steps: readonly { verified_by: string; origin?: unknown }[];
  solutions: readonly Solution[];
  /** Only in `solutions` mode does an agreement raise `verification`. */
  mode: CrMode;
}

export interface Label {
  class: EvidenceClass;
  verification: Verification;
}

/** The one place that decides how sure an answer is, for the server and for `cairn verify`. */
export function labelOf(grounds: Grounds): Label {
  const found = classOf(grounds);
  const counts = found !== "two_kinds_agree" || grounds.mode === "solutions";
  return { class: found, verification: counts ? CLASSES[found] : "none" };
}

export function verificationOf(grounds: Grounds): Verification {
  return labelOf(grounds).verification;
}

/** Whether a model's verdict helped to accept a step. */
export function isJudged({ verified_by }: { verified_by: string }): boolean {
  return verified_by === "model" || verified_by === "checker+model";
}

function classOf({ answer, answerCheck, steps, solutions, mode }: Grounds): EvidenceClass {
  if (answer === null || answerCheck?.verdict === "invalid") return "no_answer";
  if (answerCheck?.verdict === "valid") {
    return answerCheck.conclusive ? "proved" : answerCheck.own ? "own_check" : "steps_checked";
  }
  const agreeing = solutions.filter((solution) => solution.agrees && canAgree(solution));
  const isDisputed = solutions.some(({ agrees, refuted }) => !agrees && refuted === undefined);
  const twoKindsAgree = !isDisputed && new Set(agreeing.map(methodOf)).size > 1;
  if (twoKindsAgree && mode === "solutions") return "two_kinds_agree";
  // In `solutions` mode no Verifier has ruled on whether an earlier run's step applies here.
  if (steps.some((step) => isJudged(step) && !(step.origin && mode === "solutions"))) return "steps_judged";
  if (twoKindsAgree) return "two_kinds_agree";
  if (agreeing.length > 1) return isDisputed ? "agree_after_dispute" : "one_kind_agrees";
  return isDisputed ? "no_agreement" : "one_solution";
}
