import { z } from "zod";
import { isJudged } from "../../engine/domain/evidence.ts";
import type { Graph } from "./schemas.ts";

/** Fewer verdicts than this say too little of a Verifier. */
const LEAST_VERDICTS = 10;

export const verdictsSchema = z.object({
  accepted: z.int(),
  rejected: z.int(),
  flag: z.enum(["lenient", "strict"]).nullable().meta({ description: "It accepted over 80%, or under 20%." }),
});
export type Verdicts = z.infer<typeof verdictsSchema>;
export type VerdictCount = Omit<Verdicts, "flag">;

export const recentVerdictsSchema = verdictsSchema
  .extend({
    runs: z.int().meta({ description: "The runs that were counted." }),
    warning: z.string().nullable().meta({ description: "The flag, in words." }),
  })
  .meta({ id: "RecentVerdicts" });
export type RecentVerdicts = z.infer<typeof recentVerdictsSchema>;

/** What the model Verifier said in one run. Steps that a checker decided alone are left out. */
export function countVerdicts({ steps, rejected }: Graph, runId: string): VerdictCount {
  return {
    accepted: steps.filter((step) => step.run_id === runId && isJudged(step)).length,
    rejected: rejected.filter((step) => step.run_id === runId && step.rejected_by === "model").length,
  };
}

export function totalVerdicts(counts: readonly VerdictCount[]): Verdicts {
  const accepted = counts.reduce((sum, count) => sum + count.accepted, 0);
  const rejected = counts.reduce((sum, count) => sum + count.rejected, 0);
  const share = accepted / (accepted + rejected);
  const isFlagged = accepted + rejected >= LEAST_VERDICTS && (share > 0.8 || share < 0.2);
  return { accepted, rejected, flag: isFlagged ? (share > 0.5 ? "lenient" : "strict") : null };
}

export function verdictWarning(label: string, { accepted, rejected, flag }: Verdicts): string | null {
  const risk = flag === "lenient" ? "letting wrong steps through" : "refusing sound steps";
  return (
    flag &&
    `${label}: the Verifier accepted ${accepted} of the ${accepted + rejected} steps that reached it, so it may be ${risk}.`
  );
}
