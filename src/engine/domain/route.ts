import { z } from "zod";
import { limitFields } from "./limits.ts";

const share = z.number().min(0).max(1);
const weight = z.number().min(-20).max(20);

export const routerSettingsSchema = z
  .strictObject({
    easy_below: share.default(0.3),
    hard_above: share.default(0.6),
    max_iterations: z
      .strictObject({
        easy: limitFields.max_iterations.default(10),
        medium: limitFields.max_iterations.default(15),
        hard: limitFields.max_iterations.default(25),
      })
      .prefault({}),
    weights: z
      .strictObject({
        bias: weight.default(-4.6),
        length: weight.default(0.8),
        numbers: weight.default(0.4),
        notation: weight.default(0.15),
        conditions: weight.default(0.3),
        documents: weight.default(0.15),
      })
      .prefault({}),
  })
  .refine(({ easy_below, hard_above }) => easy_below <= hard_above, {
    path: ["easy_below"],
    message: "It must not be above router.hard_above.",
  });
export type RouterSettings = z.infer<typeof routerSettingsSchema>;

const stageSchema = z.enum(["cot", "pal", "cr"]);
export type Stage = z.infer<typeof stageSchema>;

export const routeSchema = z
  .object({
    path: z.array(stageSchema).meta({ description: "The strategies that were begun, in order." }),
    difficulty: z.number().meta({ description: "From 0 to 1, estimated from the problem alone." }),
    reason: z.string(),
    strategy: stageSchema.meta({ description: "The one that gave the answer; without one, the last that was begun." }),
  })
  .meta({ id: "Route" });
export type Route = z.infer<typeof routeSchema>;
