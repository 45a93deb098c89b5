import { z } from "zod";
import { HALT_REASONS, RUN_ERROR_CODES } from "../../engine/domain/errors.ts";
import { stepSchema } from "../../engine/domain/graph.ts";
import { MAX_SESSION_STEPS } from "../../engine/domain/limits.ts";
import { usageSchema } from "../../engine/runtime/ledger.ts";
import { problemSchema } from "./schemas.ts";

/** One wave of calls. */
export const MAX_CASES = 6;

const claimSchema = z.string().regex(/\S/, "The claim is empty.");

/** A run's step fits as it is. */
const givenStepSchema = z.union(
  [
    claimSchema,
    z
      .strictObject({ ...stepSchema.shape, id: z.string().regex(/^s\d{1,6}$/, "Give an id such as s1.") })
      .partial()
      .extend({ claim: claimSchema }),
  ],
  { error: "Send the step's text, or an object with its `claim`." },
);
export type GivenStep = z.infer<typeof givenStepSchema>;

const caseSchema = z.strictObject({
  problem: problemSchema,
  steps: z
    .array(givenStepSchema)
    .max(MAX_SESSION_STEPS)
    .default([])
    .meta({ description: "The accepted steps. Without ids they are s1, s2…" }),
  candidate: givenStepSchema.meta({ description: "Without `depends_on`, it uses all of `steps`." }),
});
export type VerifierCase = z.output<typeof caseSchema>;

export const rulingsRequestSchema = z
  .strictObject({ cases: z.array(caseSchema).min(1).max(MAX_CASES, `Send at most ${MAX_CASES} cases at a time.`) })
  .meta({ id: "RulingsRequest" });
export type RulingsRequest = z.input<typeof rulingsRequestSchema>;

const rulingSchema = z.object({
  ruling: z.enum(["accepted", "rejected", "unreadable", "error"]),
  reason: z.string().meta({ description: "The Verifier's own, or what went wrong." }),
  error_code: z.enum([...RUN_ERROR_CODES, ...HALT_REASONS]).nullable(),
  usage: usageSchema.omit({ iterations: true, states_visited: true }),
});
export type CaseRuling = z.infer<typeof rulingSchema>;

export const rulingsSchema = z
  .object({
    rulings: z.array(rulingSchema).meta({ description: "In the order of `cases`." }),
    models: z.array(z.string()),
    engine_revision: z.int(),
    warnings: z.array(z.string()),
  })
  .meta({ id: "Rulings" });
export type Rulings = z.infer<typeof rulingsSchema>;
