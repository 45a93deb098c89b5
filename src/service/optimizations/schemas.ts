import { z } from "zod";
import { RUN_ERROR_CODES } from "../../engine/domain/errors.ts";
import { EFFORTS } from "../../engine/domain/model.ts";
import { TASK_NAMES } from "../../engine/tasks/index.ts";
import { jsonObjectSchema } from "../../lib/json.ts";
import { textSchema, timeSchema } from "../common/fields.ts";
import { idCursor, pageQuerySchema } from "../common/page.ts";
import { versionNumberSchema } from "../programs/schemas.ts";

/** Until one is `finished`, the request that created it resumes it. */
const OPTIMIZATION_STATUSES = ["running", "stopped", "finished", "interrupted"] as const;
/** An optimizer that sends neither a call nor a heartbeat for this long is taken to have died. */
export const SILENCE_MS = 60_000;
export const OUTCOMES = ["improved", "inconclusive", "no_improvement"] as const;
/** The caller's request waits for the reply, and Node's `fetch` gives up after 300 s. */
export const MAX_CALL_MS = 280_000;

const keySchema = textSchema(300).min(1);

const capsSchema = z
  .strictObject({
    max_calls: z.int().min(1),
    max_tokens: z.int().min(1).nullable().default(null),
    max_cost_usd: z.number().positive().nullable().default(null),
  })
  .meta({ id: "OptimizationCaps", description: "For all its calls together: the teacher's, retries and the gate." });
export type Caps = z.output<typeof capsSchema>;

const spentSchema = z.object({ calls: z.int(), tokens: z.int(), cost_usd: z.number().nullable() });
export type Spent = z.infer<typeof spentSchema>;

export const optimizationRequestSchema = z
  .strictObject({
    program: z.string(),
    base_version: versionNumberSchema.optional().meta({ description: "Default: the live version." }),
    dataset: z.string(),
    seed: z.int().min(0).default(1),
    settings: jsonObjectSchema
      .default({})
      .meta({ description: "The optimizer's own. Other settings, another optimization." }),
    caps: capsSchema,
    engine_revision: z.int().meta({ description: "That of the client's engine, which must be the server's." }),
    restart: z.boolean().default(false).meta({ description: "Give up an unfinished one instead of resuming it." }),
  })
  .meta({ id: "OptimizationRequest" });
export type OptimizationRequest = z.input<typeof optimizationRequestSchema>;
export type ParsedOptimizationRequest = z.output<typeof optimizationRequestSchema>;

const modelTraitsSchema = z.object({
  name: z.string(),
  id: z.string(),
  context: z.int(),
  prices: z.object({ input: z.number(), output: z.number(), cached_input: z.number().optional() }).nullable(),
  weak_verifier: z.boolean(),
  thinking_tokens: z.int(),
});
export type ModelTraits = z.infer<typeof modelTraitsSchema>;

export const gateSchema = z
  .object({
    version: z.int().meta({ description: "The winner, as it was stored. It is the evaluation's second arm." }),
    live_version: z.int().meta({ description: "The first arm." }),
    evaluation_id: z.string(),
    test_uses: z.int().meta({ description: "Gates that have used this dataset's `test` split, this one included." }),
  })
  .meta({ id: "Gate" });
export type Gate = z.infer<typeof gateSchema>;

export const optimizationSummarySchema = z
  .object({
    id: z.string(),
    program: z.string(),
    task: z.enum(TASK_NAMES),
    base_version: z.int(),
    dataset: z.string(),
    dataset_id: z.string(),
    seed: z.int(),
    settings: jsonObjectSchema,
    engine_revision: z.int(),
    caps: capsSchema,
    spent: spentSchema.meta({ description: "Calls in flight, and a gate that is running, count at their worst case." }),
    status: z
      .enum(OPTIMIZATION_STATUSES)
      .meta({ description: "`interrupted` after a minute with no call and no heartbeat." }),
    stop_reason: z.string().nullable(),
    resume_command: z.string().nullable().meta({
      description: "For a POSIX shell. Null unless it is stopped or interrupted, and `cairn optimize` can resume it.",
    }),
    outcome: z.enum(OUTCOMES).nullable().meta({ description: "Null until it has finished, or if it was given up." }),
    version: z.int().nullable().meta({ description: "The one that the gate stored." }),
    gate: gateSchema.nullable(),
    created_at: timeSchema,
    finished_at: timeSchema.nullable(),
  })
  .meta({ id: "OptimizationSummary" });
export type OptimizationSummary = z.infer<typeof optimizationSummarySchema>;

export const optimizationSchema = z
  .object({
    ...optimizationSummarySchema.shape,
    models: z.array(modelTraitsSchema).meta({ description: "The deployment's models, the default first." }),
    earlier_test_uses: z.int().meta({ description: "Gates of other optimizations on this dataset's `test` split." }),
    report: jsonObjectSchema.nullable(),
    evidence: jsonObjectSchema.nullable().meta({ description: "What the outcome rests on." }),
  })
  .meta({ id: "Optimization" });
export type Optimization = z.infer<typeof optimizationSchema>;

export const openedOptimizationSchema = z
  .object({ ...optimizationSchema.shape, resumed: z.boolean() })
  .meta({ id: "OpenedOptimization" });
export type OpenedOptimization = z.infer<typeof openedOptimizationSchema>;

export const optimizationFilterSchema = pageQuerySchema(idCursor("opt")).extend({
  program: z.string().optional(),
  status: z.enum(OPTIMIZATION_STATUSES).optional(),
});
export type OptimizationFilter = z.infer<typeof optimizationFilterSchema>;

export const stopRequestSchema = z.strictObject({ reason: textSchema(2_000), report: jsonObjectSchema.optional() });
export type StopRequest = z.infer<typeof stopRequestSchema>;

export const finishRequestSchema = z.strictObject({
  outcome: z
    .enum(OUTCOMES)
    .nullable()
    .meta({ description: "Null gives it up. `improved` and `inconclusive` need a gate." }),
  report: jsonObjectSchema.optional(),
  evidence: jsonObjectSchema.optional(),
});
export type FinishRequest = z.infer<typeof finishRequestSchema>;

export const gateRequestSchema = z.strictObject({
  config: jsonObjectSchema.meta({ description: "The winner, as a JSON merge patch on the base version." }),
  note: textSchema(2_000).optional(),
  concurrency: z.int().min(1).max(32).optional().meta({ description: "The evaluation's runs at a time." }),
  retry: z
    .boolean()
    .optional()
    .meta({ description: "Evaluate again if the last evaluation ended before its last run." }),
});
export type GateRequest = z.infer<typeof gateRequestSchema>;

export const trialRequestSchema = z.strictObject({
  key: keySchema.meta({ description: "The first record under a key stands." }),
  stage: textSchema(100).min(1),
  label: textSchema(500),
  patch: jsonObjectSchema.nullable().default(null),
  instruction: z.string().nullable().default(null),
  scores: jsonObjectSchema,
  usage: spentSchema,
});
export type TrialRequest = z.input<typeof trialRequestSchema>;
export type ParsedTrialRequest = z.output<typeof trialRequestSchema>;

export const trialSchema = z
  .object({ id: z.string(), ...trialRequestSchema.shape, created_at: timeSchema })
  .meta({ id: "Trial" });
export type Trial = z.infer<typeof trialSchema>;

const failureSchema = z.strictObject({
  code: z.enum(RUN_ERROR_CODES),
  message: z.string(),
  retry_in_ms: z.number().nullable().meta({ description: "When to try again. Null where that would not help." }),
});

export const callRequestSchema = z.strictObject({
  key: keySchema.meta({ description: "A key that was answered gives the same reply again, for free." }),
  model: z.string().nullable().default(null).meta({ description: "A name in `models`. Default: the first." }),
  messages: z.array(z.strictObject({ role: z.enum(["system", "user", "assistant"]), content: z.string() })).min(1),
  max_tokens: z.int().min(1).max(1_000_000),
  temperature: z.number().min(0).max(2),
  stop: z.array(z.string().min(1).max(200)).max(8).default([]),
  reply_schema: jsonObjectSchema.optional(),
  effort: z.enum(EFFORTS).optional(),
  earlier: z.array(failureSchema).max(100).default([]).meta({ description: "This call's failures so far." }),
  timeout_ms: z.int().min(1).max(MAX_CALL_MS).default(120_000),
});
export type CallRequest = z.input<typeof callRequestSchema>;
export type ParsedCallRequest = z.output<typeof callRequestSchema>;

const attemptShape = {
  tokens: z
    .object({ input_tokens: z.int(), output_tokens: z.int(), cached_tokens: z.int() })
    .nullable()
    .meta({ description: "The provider's count, where it gave one." }),
  replayed: z.boolean().meta({ description: "The reply was stored, and cost nothing this time." }),
};
const replySchema = z.object({
  text: z.string(),
  reasoning: z.string().nullable(),
  truncated: z.boolean(),
  thinking_tokens: z
    .int()
    .optional()
    .meta({ description: "Only in a truncated reply: about how much of the cap went to thinking." }),
});

export const callResultSchema = z
  .union([z.object({ reply: replySchema, ...attemptShape }), z.object({ failure: failureSchema, ...attemptShape })])
  .meta({ id: "CallResult" });
export type CallResult = z.infer<typeof callResultSchema>;
