import { z } from "zod";
import { type DeliveryType, EVENTS, TEST_EVENT } from "../../service/common/webhook-events.ts";
import { eventSchema } from "../../service/deliveries/events.ts";
import { jsonContent, type Operation } from "../operation.ts";

const SUMMARIES: Record<DeliveryType, string> = { ...EVENTS, [TEST_EVENT]: "Someone asked for a test delivery." };

const headers = z.object({
  "webhook-id": z.string().meta({ description: "The same on every try." }),
  "webhook-timestamp": z.string().meta({ description: "The time of this try, in seconds since 1970." }),
  "webhook-signature": z.string().meta({ description: "As Standard Webhooks defines it, with the scheme `v1`." }),
});

/** The requests that Cairn sends, under `webhooks` in the description. */
export const describeEvents: Operation = (app, tag) => {
  for (const type of Object.keys(SUMMARIES) as DeliveryType[]) {
    app.openAPIRegistry.registerWebhook({
      method: "post",
      path: type,
      summary: type,
      description: SUMMARIES[type],
      tags: [tag],
      request: { headers, body: { required: true, content: jsonContent(eventSchema(type)) } },
      responses: {
        "2XX": { description: "It is delivered." },
        410: { description: "The webhook is switched off." },
        default: { description: "It is tried again, for a day." },
      },
    });
  }
};
