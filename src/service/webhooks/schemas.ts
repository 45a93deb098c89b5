import { z } from "zod";
import { textSchema, timeSchema } from "../common/fields.ts";
import { idCursor, pageQuerySchema } from "../common/page.ts";
import { DELIVERY_STATUSES, EVENT_TYPES, TEST_EVENT } from "../common/webhook-events.ts";

export const webhookRequestSchema = z
  .strictObject({
    url: textSchema(2_000).meta({ description: "On a host in `WEBHOOK_HOSTS`. HTTPS, unless the host is loopback." }),
    events: z.array(z.enum(EVENT_TYPES)).min(1, "Choose at least one event."),
  })
  .meta({ id: "WebhookRequest" });
export type WebhookRequest = z.infer<typeof webhookRequestSchema>;

export const webhookPatchSchema = z.strictObject({
  ...webhookRequestSchema.partial().shape,
  enabled: z.boolean().optional().meta({ description: "Switching it on sends its pending deliveries at once." }),
});
export type WebhookPatch = z.infer<typeof webhookPatchSchema>;

export const webhookSchema = z
  .object({
    id: z.string(),
    url: z.string(),
    events: z.array(z.enum(EVENT_TYPES)),
    enabled: z.boolean().meta({ description: "While it is off, no event is queued for it." }),
    disabled_reason: z.string().nullable(),
    last_delivered_at: timeSchema.nullable().meta({ description: "Tests do not count." }),
    created_at: timeSchema,
  })
  .meta({ id: "Webhook" });
export type Webhook = z.infer<typeof webhookSchema>;

export const newWebhookSchema = webhookSchema
  .extend({ secret: z.string().meta({ description: "Signs its deliveries. Shown once." }) })
  .meta({ id: "NewWebhook" });
export type NewWebhook = z.infer<typeof newWebhookSchema>;

export const deliverySchema = z
  .object({
    id: z.string().meta({ description: "The header `webhook-id` of every try." }),
    webhook_id: z.string(),
    type: z.enum([...EVENT_TYPES, TEST_EVENT]),
    subject_id: z.string().meta({ description: "The `id` in its `data`." }),
    status: z.enum(DELIVERY_STATUSES),
    attempts: z.int(),
    response_status: z.int().nullable().meta({ description: "Of the last try. Null where no response came." }),
    error: z.string().nullable().meta({ description: "Why the last try failed." }),
    created_at: timeSchema,
    last_attempt_at: timeSchema.nullable(),
    next_attempt_at: timeSchema.nullable().meta({ description: "Null unless it is pending and the webhook is on." }),
  })
  .meta({ id: "WebhookDelivery" });
export type Delivery = z.infer<typeof deliverySchema>;

export const deliveryFilterSchema = pageQuerySchema(idCursor("msg")).extend({
  status: z.enum(DELIVERY_STATUSES).optional(),
});
export type DeliveryFilter = z.infer<typeof deliveryFilterSchema>;
