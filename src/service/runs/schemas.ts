import { z } from "zod";
import { limitFields } from "../../engine/domain/limits.ts";
import { RUN_STATUSES } from "../../engine/domain/outcome.ts";
import { VERIFICATIONS } from "../../engine/domain/verification.ts";
import { resultSchema } from "../../engine/result.ts";
import { STRATEGY_NAMES } from "../../engine/strategies/registry.ts";
import { jsonObjectSchema } from "../../lib/json.ts";
import { maxRiskSchema } from "../calibrations/schemas.ts";
import { textSchema, timeSchema } from "../common/fields.ts";
import { MAX_METADATA_CHARACTERS } from "../common/limits.ts";
import { idCursor, pageQuerySchema } from "../common/page.ts";
import { versionNumberSchema } from "../programs/schemas.ts";
import { runRolloutSchema } from "../rollouts/schemas.ts";
import { feedbackSchema } from "./feedback-schemas.ts";

export const problemSchema = z
  .union([z.string(), jsonObjectSchema], { error: "Send text, or the task's own object." })
  .meta({ description: "Text, or the task's own object." });

const draftSchema = z
  .union([z.string().regex(/\S/, "It is empty."), z.number(), z.boolean(), jsonObjectSchema, z.array(z.unknown())])
  .meta({ description: "An answer that you already have, with or without its working. No model is shown it." });

export const runRequestSchema = z
  .strictObject({
    problem: problemSchema,
    instructions: z
      .string()
      .nullish()
      .meta({ description: "The app's own, for the roles that write the answer. The Verifier never sees them." }),
    context: z
      .string()
      .nullish()
      .meta({ description: "Text such as earlier turns, which every role sees before the problem, as data." }),
    draft: draftSchema.nullish(),
    max_risk: maxRiskSchema
      .nullish()
      .meta({ description: "Replaces the calibration's. The version must have a calibration." }),
    program: z.string().default("general"),
    version: versionNumberSchema.nullish().meta({ description: "Default: the live one, or the canary's." }),
    strategy: z.enum(STRATEGY_NAMES).nullish().meta({ description: "Default: the version's." }),
    session_id: z.string().nullish().meta({ description: "Default: a new session." }),
    user: textSchema(256).nullish().meta({ description: "The app's end user." }),
    limits: z.strictObject(limitFields).partial().nullish().meta({ description: "Each replaces the version's." }),
    metadata: jsonObjectSchema
      .refine(
        (metadata) => JSON.stringify(metadata).length <= MAX_METADATA_CHARACTERS,
        `It may take ${MAX_METADATA_CHARACTERS} characters as JSON.`,
      )
      .nullish(),
    background: z.boolean().default(false).meta({ description: "Answer 202 at once." }),
    stream: z.boolean().default(false).meta({ description: "Answer with server-sent events." }),
  })
  .meta({ id: "RunRequest" });
export type RunRequest = z.input<typeof runRequestSchema>;
export type ParsedRunRequest = z.output<typeof runRequestSchema> & {
  /** Only an evaluation sets it. */
  evaluation_id?: string;
  /** Only OpenAI's routes set these. */
  warnings?: string[];
  system_messages?: string[];
};

export const runSchema = z
  .object({
    id: z.string(),
    session_id: z.string(),
    program: z.string(),
    version: z.int(),
    problem: problemSchema,
    instructions: z.string().nullable(),
    context: z.string().nullable(),
    interpreted_as: jsonObjectSchema.nullable().meta({ description: "The formal problem that `proved` is about." }),
    user: z.string().nullable(),
    metadata: jsonObjectSchema,
    strategy: z
      .enum(STRATEGY_NAMES)
      .meta({ description: "The one that gave the answer. It is `auto` only until the router has chosen." }),
    rollout: runRolloutSchema.nullable(),
    evaluation_id: z.string().nullable(),
    ...resultSchema.shape,
    engine_revision: z.int(),
    feedback: feedbackSchema.nullable(),
    created_at: timeSchema,
    finished_at: timeSchema.nullable(),
  })
  .meta({ id: "Run" });
export type Run = z.infer<typeof runSchema>;

export const runSummarySchema = runSchema.omit({ steps: true }).meta({ id: "RunSummary" });
export type RunSummary = z.infer<typeof runSummarySchema>;

/** In a query, the plus sign of an offset arrives as a space unless it was escaped. */
const instantSchema = z.preprocess(
  (given) => (typeof given === "string" ? given.replace(/(?<=T[\d:.]+) (?=\d\d:\d\d$)/, "+") : given),
  z.union([z.iso.datetime({ offset: true }), z.iso.date()], {
    error: "Give an ISO 8601 date, or a time with its zone, such as 2026-01-31 or 2026-01-31T09:00:00Z.",
  }),
);

export const runFilterSchema = pageQuerySchema(idCursor("run")).extend({
  program: z.string().optional(),
  version: z.coerce.number().int().min(1).optional(),
  session_id: z.string().optional(),
  evaluation_id: z
    .string()
    .optional()
    .meta({ description: "Without it or `session_id`, evaluations' runs are left out." }),
  status: z.enum(RUN_STATUSES).optional(),
  verification: z.enum(VERIFICATIONS).optional(),
  needs_review: z.enum(["true", "false"]).optional(),
  user: z.string().optional(),
  created_after: instantSchema.optional().meta({ description: "At or after this time." }),
  created_before: instantSchema.optional(),
});
export type RunFilter = z.infer<typeof runFilterSchema>;
