import { z } from "zod";

const graderSchema = z
  .strictObject({
    rubric: z
      .string()
      .max(10_000)
      .regex(/\S/, "The rubric is empty.")
      .nullable()
      .default(null)
      .meta({ description: "What a right answer must do, on every item." }),
    model: z.string().min(1).nullable().default(null).meta({ description: "Null is the default model." }),
  })
  .meta({ description: "In evaluations and the optimizer, a model grades the answers that code cannot compare." });
export type GraderSettings = z.infer<typeof graderSchema>;

/** It has no default, so a version without a grader is stored and hashed as it always was. */
export const graderSettings = z.object({ grader: graderSchema.optional() });

/** The grader in a version's `config.task`, if it has one. */
export function graderOf(settings: unknown): GraderSettings | null {
  return graderSettings.parse(settings).grader ?? null;
}
