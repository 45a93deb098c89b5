import { z } from "zod";
import { RUN_STATUSES, STOP_REASONS } from "../../engine/domain/outcome.ts";
import { VERIFICATIONS } from "../../engine/domain/verification.ts";
import { GRADES } from "../../engine/grade-run.ts";
import { usageSchema } from "../../engine/runtime/ledger.ts";
import { STRATEGY_NAMES } from "../../engine/strategies/registry.ts";
import { TASK_NAMES } from "../../engine/tasks/index.ts";
import { timeSchema } from "../common/fields.ts";
import { idCursor, NUMBER_CURSOR, pageQuerySchema } from "../common/page.ts";
import { itemSchema, splitOrAllSchema } from "../datasets/schemas.ts";
import { versionNumberSchema } from "../programs/schemas.ts";
import { verdictsSchema } from "../sessions/verdicts.ts";

export const MAX_EVALUATION_RUNS = 50_000;

const budgetSchema = z
  .strictObject({ max_calls: z.int().min(1), max_tokens: z.int().min(1), max_cost_usd: z.number().positive() })
  .partial()
  .meta({ id: "EvaluationBudget", description: "For all its runs together." });
export type Budget = z.infer<typeof budgetSchema>;

const concurrencySchema = z.int().min(1).max(32);

const armRequestSchema = z.strictObject({
  program: z.string(),
  version: versionNumberSchema.nullish().meta({ description: "Default: the one that is live at the start." }),
  strategy: z.enum(STRATEGY_NAMES).nullish().meta({ description: "Default: the version's." }),
});
export type ArmRequest = z.infer<typeof armRequestSchema>;

export const evaluationRequestSchema = z
  .strictObject({
    dataset: z.string(),
    split: splitOrAllSchema,
    arms: z.array(armRequestSchema).min(1).max(8).meta({ description: "The first is the baseline." }),
    repeats: z.int().min(1).max(20).default(1),
    max_items: z.int().min(1).nullish().meta({ description: "Use a random sample of the split." }),
    seed: z.int().min(0).default(1).meta({ description: "Decides the sample, and the order of the items." }),
    concurrency: concurrencySchema.default(2).meta({ description: "Runs at a time." }),
    budget: budgetSchema.default({}),
  })
  .meta({ id: "EvaluationRequest" });
export type EvaluationRequest = z.input<typeof evaluationRequestSchema>;
export type ParsedEvaluationRequest = z.output<typeof evaluationRequestSchema>;

export const retryRequestSchema = z
  .strictObject({
    budget: budgetSchema.optional().meta({ description: "Replaces the limits that it names. What is spent counts." }),
    concurrency: concurrencySchema.optional().meta({ description: "Default: as before." }),
  })
  .meta({ id: "EvaluationRetry" });
export type RetryRequest = z.infer<typeof retryRequestSchema>;

const spentSchema = z.object({ calls: z.int(), tokens: z.int(), cost_usd: z.number().nullable() });

const armSchema = z.object({
  label: z.string(),
  program: z.string(),
  version: z.int(),
  strategy: z.enum(STRATEGY_NAMES),
});

export const evaluationSummarySchema = z
  .object({
    id: z.string(),
    dataset: z.string(),
    dataset_id: z.string(),
    split: splitOrAllSchema,
    task: z.enum(TASK_NAMES),
    seed: z.int(),
    item_count: z.int(),
    repeats: z.int(),
    concurrency: z.int(),
    status: z.enum(RUN_STATUSES),
    stop_reason: z.enum(STOP_REASONS).nullable().meta({ description: "Why it ended before its last run." }),
    error: z.object({ code: z.string(), message: z.string() }).nullable(),
    done: z.int(),
    total: z.int().meta({ description: "Runs: items times arms times repeats." }),
    budget: budgetSchema,
    spent: spentSchema.meta({ description: "Includes the grader, and runs that were cut short or made again." }),
    grader: z
      .object({ model: z.string().meta({ description: "The provider's id." }), rubric: z.string().nullable() })
      .nullable()
      .meta({ description: "The baseline's `task.grader`, which serves every arm." }),
    retries: z.int().meta({ description: "How often its failed runs were started again." }),
    arms: z.array(armSchema),
    created_at: timeSchema,
    finished_at: timeSchema.nullable(),
  })
  .meta({ id: "EvaluationSummary" });
export type EvaluationSummary = z.infer<typeof evaluationSummarySchema>;

const scoreSchema = z.object({
  items: z.int(),
  correct: z.int(),
  wrong: z.int(),
  errors: z.int().meta({ description: "Runs that failed or could not be graded. They count against accuracy." }),
  accuracy: z.number().nullable().meta({ description: "The mean over items of each one's share of right runs." }),
  interval: z.tuple([z.number(), z.number()]).meta({ description: "Wilson's, at 95%, with the item as the unit." }),
});
export type Score = z.infer<typeof scoreSchema>;

const armReportSchema = z
  .object({
    ...armSchema.shape,
    ...scoreSchema.shape,
    left_out: z.int().meta({
      description: "The errors that say nothing of the arm: the provider failed, or the answer could not be graded.",
    }),
    served: scoreSchema
      .extend({ usage: usageSchema })
      .meta({ description: "The score and the cost without the runs that were left out." }),
    model_graded: z.int().meta({ description: "Runs whose answer the grader's model found correct or wrong." }),
    grader_spent: spentSchema.meta({ description: "On this arm's answers. It is not in `usage`." }),
    by_level: z.array(scoreSchema.extend({ level: z.string() })),
    by_verification: z.array(scoreSchema.extend({ verification: z.enum(VERIFICATIONS) })),
    usage: usageSchema,
    per_correct: z
      .object({ calls: z.number(), tokens: z.number(), cost_usd: z.number().nullable() })
      .nullable()
      .meta({ description: "All that the arm spent, divided by its right answers." }),
    latency_ms: z.object({ median: z.int().nullable(), p95: z.int().nullable() }),
    consistency: z
      .number()
      .nullable()
      .meta({ description: "With repeats: the share of items that were right every time, or never." }),
    verifier: verdictsSchema,
    vs_baseline: z
      .object({
        items: z.int().meta({ description: "Those that both arms finished, and on which both were served." }),
        left_out: z.int().meta({ description: "Items that both finished, but on which one's runs were left out." }),
        accuracy: z.number().nullable().meta({ description: "This arm's, on `items`." }),
        baseline_accuracy: z.number().nullable(),
        wins: z.int(),
        losses: z.int(),
        difference: z.number().meta({ description: "In accuracy, on those items." }),
        p_value: z.number().meta({ description: "Exact McNemar, with Holm's correction over the arms." }),
        unadjusted_p_value: z.number(),
        verdict: z.enum(["better", "worse", "cannot_tell"]),
      })
      .nullable(),
  })
  .meta({ id: "ArmReport" });
export type ArmReport = z.infer<typeof armReportSchema>;

export const evaluationSchema = z
  .object({
    ...evaluationSummarySchema.shape,
    arms: z.array(armReportSchema),
    warnings: z.array(z.string()),
    recommended_arm: z.int().nullable().meta({ description: "An index into `arms`. Null where the data cannot tell." }),
    conclusion: z.string(),
  })
  .meta({ id: "Evaluation" });
export type Evaluation = z.infer<typeof evaluationSchema>;

export const evaluationFilterSchema = pageQuerySchema(idCursor("eval")).extend({
  dataset: z.string().optional(),
  status: z.enum(RUN_STATUSES).optional(),
});
export type EvaluationFilter = z.infer<typeof evaluationFilterSchema>;

export const itemResultsSchema = z
  .object({
    item_id: z.string(),
    level: z.string().nullable(),
    problem: itemSchema.shape.problem,
    expected: itemSchema.shape.expected,
    runs: z.array(
      z.object({
        arm: z.int().meta({ description: "An index into `arms`." }),
        repeat: z.int(),
        run_id: z.string().nullable().meta({ description: "Null where the run was refused." }),
        grade: z.enum(GRADES),
        reason: z.string(),
        graded_by: z.enum(["code", "model"]),
        left_out: z.boolean().meta({ description: "An error that says nothing of the arm. A retry makes it again." }),
        answer: z.string().nullable().meta({ description: "A long one is cut. The run has it whole." }),
        verification: z.enum(VERIFICATIONS),
        usage: usageSchema,
        duration_ms: z.int().nullable(),
      }),
    ),
  })
  .meta({ id: "ItemResults" });
export type ItemResults = z.infer<typeof itemResultsSchema>;

export const resultsQuerySchema = pageQuerySchema(NUMBER_CURSOR).extend({
  disagree: z
    .enum(["true", "false"])
    .optional()
    .meta({ description: "Only the items on which arms score differently, or alike." }),
  format: z.enum(["json", "csv"]).default("json").meta({ description: "CSV has every page, with a row for each run." }),
});
export type ResultsQuery = z.infer<typeof resultsQuerySchema>;
