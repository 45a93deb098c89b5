import { z } from "zod";
import { limitFields } from "../../domain/limits.ts";
import type { Context } from "../context.ts";
import type { CotScSettings } from "../cot-sc/index.ts";
import type { CrSettings } from "../cr/settings.ts";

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

/** The router also runs other strategies, and so reads their settings. */
export type AutoContext = Context<{ router: RouterSettings } & CrSettings & CotScSettings>;
