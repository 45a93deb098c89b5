import { z } from "zod";

const MAX_ITERATIONS = 100;
export const MAX_SESSION_STEPS = 500;
/** For all the programs of a run together. It is twenty times what one may take. */
export const MAX_SANDBOX_STEPS = 2_000_000_000;

export const limitFields = {
  max_iterations: z.int().min(1).max(MAX_ITERATIONS),
  max_calls: z.int().min(1).max(2_000),
  max_tokens: z.int().min(1).max(10_000_000),
  max_seconds: z.number().positive().max(86_400),
  max_cost_usd: z.number().positive(),
};

export const limitsSchema = z.strictObject({
  max_iterations: limitFields.max_iterations.default(25),
  max_calls: limitFields.max_calls.default(80),
  max_tokens: limitFields.max_tokens.default(100_000),
  max_seconds: limitFields.max_seconds.default(600),
  max_cost_usd: limitFields.max_cost_usd.nullable().default(null),
});
export type Limits = z.infer<typeof limitsSchema>;
