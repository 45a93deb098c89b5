import { z } from "zod";

const formalSchema = z
  .object({ kind: z.string(), source: z.string() })
  .meta({ id: "Formal", description: "The part of a step that a checker reads." });
export type Formal = z.infer<typeof formalSchema>;

const citationSchema = z.object({ document_id: z.string(), quote: z.string() }).meta({ id: "Citation" });
export type Citation = z.infer<typeof citationSchema>;

export const candidateSchema = z.object({
  claim: z.string(),
  rationale: z.string().meta({ description: "Why the Proposer thinks that it helps." }),
  depends_on: z.array(z.string()),
  formal: formalSchema.nullable(),
  citations: z.array(citationSchema),
});
/** What the Proposer offers. It may depend on steps (`s3`) and on earlier candidates of its reply (`c1`). */
export type Candidate = z.infer<typeof candidateSchema>;

const originSchema = z
  .object({
    run_id: z.string(),
    problem: z.string().meta({ description: "That run's problem, cut at 2,000 characters." }),
    holds: z.boolean().meta({
      description: "True if the step holds by itself or the problem is the same. If false, no checker relied on it.",
    }),
  })
  .meta({ id: "Origin", description: "Only on a step that an earlier run of the session accepted." });
export type Origin = z.infer<typeof originSchema>;

export const stepSchema = z
  .object({
    id: z.string(),
    ...candidateSchema.shape,
    verified_by: z.enum(["checker", "model", "checker+model", "agreement"]),
    origin: originSchema.optional(),
  })
  .meta({ id: "Step" });
export type Step = z.infer<typeof stepSchema>;

export const rejectionSchema = z
  .object({ ...candidateSchema.shape, rejected_by: z.enum(["screen", "checker", "model"]), reason: z.string() })
  .meta({ id: "Rejection" });
export type Rejection = z.infer<typeof rejectionSchema>;

/** The named steps and all that they depend on, in the order of `steps`, which lists dependencies first. */
export function withAncestors(steps: readonly Step[], ids: Iterable<string>): Step[] {
  const wanted = new Set(ids);
  for (const step of steps.toReversed()) {
    if (wanted.has(step.id)) for (const id of step.depends_on) wanted.add(id);
  }
  return steps.filter((step) => wanted.has(step.id));
}

/** Whether an earlier run accepted the step for another problem. It may rest on premises that this one lacks. */
export function isFromOtherProblem({ origin }: Step): boolean {
  return origin !== undefined && !origin.holds;
}

/** A candidate with the name (`c1`, `c2`…) that later ones of its reply know it by. */
export interface Proposal {
  label: string;
  candidate: Candidate;
}
