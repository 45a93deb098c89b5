import { z } from "zod";
import { rejectionSchema, stepSchema } from "../../engine/domain/graph.ts";
import { timeSchema } from "../common/fields.ts";

const ofRun = { run_id: z.string() };

export const sessionSummarySchema = z.object({ id: z.string(), created_at: timeSchema }).meta({ id: "SessionSummary" });
export type SessionSummary = z.infer<typeof sessionSummarySchema>;

export const sessionSchema = sessionSummarySchema
  .extend({
    run_ids: z.array(z.string()),
    steps: z.array(stepSchema.extend(ofRun)),
    rejected: z.array(rejectionSchema.extend(ofRun)),
  })
  .meta({ id: "Session" });
export type Session = z.infer<typeof sessionSchema>;
export type Graph = Omit<Session, keyof SessionSummary>;

export const modelCallSchema = z
  .object({
    key: z.string().meta({ description: "Its place in the run, and after `#` the number of the attempt." }),
    role: z.string(),
    model: z.string(),
    messages: z.array(z.object({ role: z.enum(["system", "user", "assistant"]), content: z.string() })),
    reply: z.string().nullable(),
    reasoning: z.string().nullable().meta({ description: "Thinking that the provider sent apart from the reply." }),
    truncated: z.boolean(),
    error: z.object({ code: z.string(), message: z.string() }).nullable(),
    usage: z.object({
      input_tokens: z.int(),
      output_tokens: z.int(),
      cost_usd: z.number().nullable(),
      estimated: z.boolean(),
    }),
    started_at: timeSchema,
    duration_ms: z.number().nullable().meta({ description: "Null while the call is in flight." }),
  })
  .meta({ id: "ModelCall" });
export type ModelCall = z.infer<typeof modelCallSchema>;
