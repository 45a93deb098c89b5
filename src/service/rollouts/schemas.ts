import { z } from "zod";
import { timeSchema } from "../common/fields.ts";
import { idCursor, pageQuerySchema } from "../common/page.ts";
import { ARMS, GUARDS, ROLLOUT_STATUSES } from "../db/tables/rollouts.ts";
import { versionNumberSchema } from "../programs/schemas.ts";

const DAY_SECONDS = 86_400;
const armSchema = z.enum(ARMS);
const guardSchema = z.enum(GUARDS);
const unitSchema = z.enum(["session", "user"]);
const SHARE_RANGE = "A share is a fraction from 0.001 to 0.99. Both arms need traffic to be compared.";

export const rolloutRequestSchema = z
  .strictObject({
    version: versionNumberSchema.meta({ description: "The candidate." }),
    shares: z
      .array(z.number().min(0.001, SHARE_RANGE).max(0.99, SHARE_RANGE))
      .min(1)
      .max(10)
      .refine(
        (shares) => shares.every((share, index) => share > (shares[index - 1] ?? 0)),
        "Each must exceed the last.",
      )
      .default([0.05, 0.25, 0.5])
      .meta({ description: "The canary's share of units in each stage." }),
    unit: unitSchema
      .default("session")
      .meta({ description: "With `user`, a run that names none goes by its session." }),
    margin: z.number().gt(0).max(0.5).default(0.05).meta({ description: "Promotion shows it less than this worse." }),
    max_token_ratio: z
      .number()
      .min(1)
      .max(1_000)
      .default(2)
      .meta({ description: "The canary may use this many times the live version's tokens a run." }),
    window_seconds: z
      .int()
      .min(0)
      .max(7 * DAY_SECONDS)
      .default(900)
      .meta({ description: "How long a unit's outcome waits for its runs and their feedback." }),
    deadline_seconds: z
      .int()
      .min(1)
      .max(90 * DAY_SECONDS)
      .default(14 * DAY_SECONDS),
  })
  .meta({ id: "RolloutRequest" });
export type RolloutRequest = z.input<typeof rolloutRequestSchema>;
export type ParsedRolloutRequest = z.output<typeof rolloutRequestSchema>;

export type RolloutCommand = "pause" | "resume" | "promote" | "rollback";

export const runRolloutSchema = z.object({ id: z.string(), arm: armSchema });

const armTotalsSchema = z
  .object({
    version: z.int(),
    units: z.int().meta({ description: "Those whose window has closed." }),
    failure_rate: z.number().nullable().meta({ description: "The share that ended with no answer, or too late." }),
    scored_rate: z.number().nullable().meta({ description: "The share that a check or feedback scored." }),
    mean_score: z.number().nullable(),
    mean_tokens: z.number().nullable().meta({ description: "Of a run that did not fail." }),
  })
  .meta({ id: "RolloutArm" });

const guardEvidenceSchema = z
  .object({
    worse: z.number().meta({ description: "The evidence that the canary is worse. It starts at 1." }),
    roll_back_at: z.number(),
    within_margin: z.number().meta({ description: "The evidence that it is less than the margin worse." }),
    promote_at: z.number(),
  })
  .meta({ id: "RolloutGuard" });

const evidenceSchema = z.object({
  arms: z.record(armSchema, armTotalsSchema),
  guards: z.record(guardSchema, guardEvidenceSchema),
});
export type Evidence = z.infer<typeof evidenceSchema>;

export const decisionSchema = z
  .object({
    action: z.enum(["started", "advanced", "paused", "resumed", "promoted", "rolled_back", "inconclusive"]),
    reason: z.string(),
    guard: guardSchema.nullable().meta({ description: "The one that raised the alarm." }),
    actor: z.string().meta({ description: "A key's id, or `system`." }),
    share: z.number().meta({ description: "The canary's, from then on." }),
    evidence: evidenceSchema,
    created_at: timeSchema,
  })
  .meta({ id: "RolloutDecision" });
export type Decision = z.infer<typeof decisionSchema>;

const forecastSchema = z.object({
  units_per_day: z.number(),
  units_needed: z.int().nullable().meta({ description: "For an equal candidate. Null with no quality signal." }),
  seconds_to_verdict: z.int().nullable().meta({ description: "Null unless one is expected before the deadline." }),
  deadline_first: z.boolean(),
  message: z.string(),
});
export type Forecast = z.infer<typeof forecastSchema>;

export const rolloutSummarySchema = z
  .object({
    id: z.string(),
    program: z.string(),
    version: z.int(),
    baseline_version: z.int().meta({ description: "The version that was live at the start." }),
    status: z.enum(ROLLOUT_STATUSES),
    share: z.number().meta({ description: "The candidate's now: 1 while its promotion stands, else 0 once ended." }),
    replaced_by: z
      .int()
      .nullable()
      .meta({ description: "After a promotion: the live version, if that is another now." }),
    shares: z.array(z.number()),
    unit: unitSchema,
    margin: z.number(),
    max_token_ratio: z.number(),
    window_seconds: z.int(),
    ...evidenceSchema.shape,
    created_at: timeSchema,
    deadline_at: timeSchema,
    finished_at: timeSchema.nullable(),
  })
  .meta({ id: "RolloutSummary" });
export type RolloutSummary = z.infer<typeof rolloutSummarySchema>;

const historyPointSchema = z.object({
  at: timeSchema,
  share: z.number(),
  units: z.record(armSchema, z.int()),
  worse: z.record(guardSchema, z.number()),
  within_margin: z.record(guardSchema, z.number()),
});

export const rolloutSchema = rolloutSummarySchema
  .extend({
    forecast: forecastSchema.nullable().meta({ description: "Null once it has ended." }),
    warnings: z.array(z.string()),
    decisions: z.array(decisionSchema).meta({ description: "The latest 100, oldest first." }),
    history: z.array(historyPointSchema).meta({ description: "At most 200 points, oldest first." }),
  })
  .meta({ id: "Rollout" });
export type Rollout = z.infer<typeof rolloutSchema>;

export const rolloutFilterSchema = pageQuerySchema(idCursor("rol")).extend({
  program: z.string().optional(),
  status: z.enum(ROLLOUT_STATUSES).optional(),
});
export type RolloutFilter = z.infer<typeof rolloutFilterSchema>;
