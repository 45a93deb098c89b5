import { z } from "zod";
import { evidenceSchema } from "../../engine/domain/evidence.ts";
import { reliabilitySchema } from "../../engine/domain/reliability.ts";
import { timeSchema } from "../common/fields.ts";

const classSchema = evidenceSchema.shape.class;

const RISK_RANGE = { error: "Give a share above 0 and below 1, such as 0.02 for 2%." };
export const maxRiskSchema = z.number(RISK_RANGE).gt(0, RISK_RANGE).lt(1, RISK_RANGE);

export const calibrationRequestSchema = z.strictObject({
  evaluation_id: z.string().meta({ description: "One that has ended, with an arm of this version and its strategy." }),
  max_risk: maxRiskSchema
    .nullish()
    .meta({ description: "The greatest share of wrong answers among the runs that pass without review." }),
});
export type CalibrationRequest = z.infer<typeof calibrationRequestSchema>;

const cutSchema = z.object({
  class: classSchema.meta({ description: "The cut passes this class of evidence and all stronger ones." }),
  passed: z.int(),
  wrong: z.int().meta({ description: "Among those passed." }),
  share: z.number().meta({ description: "Of all items, those passed." }),
  risk: z.number().meta({ description: "Of those passed, the share that was wrong." }),
  certified_risk: z.number().meta({ description: "What the true risk is at most, with 95% confidence." }),
});
export type Cut = z.infer<typeof cutSchema>;

export const calibrationSchema = z
  .object({
    program: z.string(),
    version: z.int(),
    evaluation_id: z.string(),
    dataset: z.string(),
    items: z.int().meta({ description: "The items that count, without those left out." }),
    left_out: z.object({
      tuned_on: z.int().meta({ description: "The version, or one that it descends from, was tuned on them." }),
      duplicates: z.int().meta({ description: "An earlier item has the same problem." }),
      errors: z.int().meta({ description: "The run failed, or nothing could grade it." }),
    }),
    classes: z.array(reliabilitySchema.extend({ class: classSchema, correct: z.int() })),
    cuts: z.array(cutSchema).meta({ description: "From the strictest." }),
    max_risk: z.number().nullable(),
    cut: cutSchema.nullable().meta({ description: "The loosest that is certified at max_risk. Null if none is." }),
    models: z.array(z.string()).meta({ description: "The providers' ids of the models that it was measured on." }),
    engine_revision: z.int(),
    stale: z.boolean().meta({ description: "The version now runs on other models, or another engine_revision." }),
    warnings: z.array(z.string()),
    created_at: timeSchema,
  })
  .meta({ id: "Calibration" });
export type Calibration = z.infer<typeof calibrationSchema>;
