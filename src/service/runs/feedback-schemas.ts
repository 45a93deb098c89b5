import { z } from "zod";
import { jsonObjectSchema } from "../../lib/json.ts";
import { timeSchema } from "../common/fields.ts";
import { itemSchema } from "../datasets/schemas.ts";

const SCORE_HINT = "Give a number from 0 (wrong) to 1 (right).";

export const feedbackRequestSchema = z
  .strictObject({
    score: z.number(SCORE_HINT).min(0, SCORE_HINT).max(1, SCORE_HINT),
    expected: z
      .union([z.string(), z.number(), z.boolean(), jsonObjectSchema, z.array(z.unknown())])
      .nullish()
      .meta({ description: "The right answer. A bare number or boolean is kept as text." }),
    comment: z.string().max(4_000).nullish(),
    reviewer: z.string().max(256).nullish(),
    dataset: z.string().nullish().meta({ description: "Adds the run's problem and `expected` to this dataset." }),
  })
  .meta({ id: "FeedbackRequest" });
export type FeedbackRequest = z.infer<typeof feedbackRequestSchema>;

export const feedbackSchema = z.object({
  score: z.number(),
  expected: itemSchema.shape.expected,
  comment: z.string().nullable(),
  reviewer: z.string().nullable(),
  dataset: z.string().nullable(),
  item_id: z.string().nullable().meta({ description: "The item that this feedback added to `dataset`." }),
  created_at: timeSchema,
});
export type Feedback = z.infer<typeof feedbackSchema>;
