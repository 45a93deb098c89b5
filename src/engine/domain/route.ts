import { z } from "zod";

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
