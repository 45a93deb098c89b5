import { z } from "zod";
import { timeSchema } from "../common/fields.ts";
import type { DeliveryType } from "../common/webhook-events.ts";
import { evaluationSchema } from "../evaluations/schemas.ts";
import { rolloutSchema } from "../rollouts/schemas.ts";
import { runSchema } from "../runs/schemas.ts";
import { webhookSchema } from "../webhooks/schemas.ts";

const DATA_SCHEMAS = {
  "run.finished": runSchema,
  "run.needs_review": runSchema,
  "evaluation.finished": evaluationSchema,
  "rollout.decided": rolloutSchema,
  "webhook.test": webhookSchema,
} satisfies Record<DeliveryType, z.ZodType>;

/** The body of a delivery. */
export type WebhookEvent = {
  [Type in DeliveryType]: { type: Type; timestamp: string; data: z.infer<(typeof DATA_SCHEMAS)[Type]> };
}[DeliveryType];

export function eventSchema(type: DeliveryType): z.ZodType {
  const timestamp = timeSchema.meta({ description: "When the event happened." });
  return z.object({ type: z.literal(type), timestamp, data: DATA_SCHEMAS[type] });
}
