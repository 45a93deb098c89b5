import { deletedSchema } from "../../service/common/fields.ts";
import { idCursor, pageQuerySchema, pageSchema } from "../../service/common/page.ts";
import { listDeliveries, retryDelivery, sendTest } from "../../service/webhooks/deliveries.ts";
import {
  deliveryFilterSchema,
  deliverySchema,
  newWebhookSchema,
  webhookPatchSchema,
  webhookRequestSchema,
  webhookSchema,
} from "../../service/webhooks/schemas.ts";
import {
  createWebhook,
  deleteWebhook,
  getWebhookRow,
  listWebhooks,
  presentWebhook,
  updateWebhook,
} from "../../service/webhooks/webhooks.ts";
import { type Operation, operation } from "../operation.ts";
import { describeEvents } from "../reference/webhook-events.ts";

export const webhookOperations: Operation[] = [
  operation({
    id: "createWebhook",
    method: "post",
    path: "/v1/webhooks",
    summary: "Have events sent to an address",
    access: "manage",
    body: webhookRequestSchema,
    status: 201,
    response: newWebhookSchema,
    handle: ({ caller, body }) => createWebhook(caller, body),
  }),
  operation({
    id: "listWebhooks",
    method: "get",
    path: "/v1/webhooks",
    summary: "List webhooks, newest first",
    access: "manage",
    query: pageQuerySchema(idCursor("wh")),
    response: pageSchema(webhookSchema),
    handle: ({ caller, query }) => listWebhooks(caller, query),
  }),
  operation({
    id: "getWebhook",
    method: "get",
    path: "/v1/webhooks/{id}",
    summary: "Read a webhook",
    access: "manage",
    response: webhookSchema,
    handle: async ({ caller, params }) => presentWebhook(await getWebhookRow(caller, params.id)),
  }),
  operation({
    id: "updateWebhook",
    method: "patch",
    path: "/v1/webhooks/{id}",
    summary: "Change a webhook's address or events, or switch it on or off",
    access: "manage",
    body: webhookPatchSchema,
    response: webhookSchema,
    handle: ({ caller, params, body }) => updateWebhook(caller, params.id, body),
  }),
  operation({
    id: "deleteWebhook",
    method: "delete",
    path: "/v1/webhooks/{id}",
    summary: "Delete a webhook and its deliveries",
    access: "manage",
    response: deletedSchema,
    handle: ({ caller, params }) => deleteWebhook(caller, params.id),
  }),
  operation({
    id: "testWebhook",
    method: "post",
    path: "/v1/webhooks/{id}/test",
    summary: "Send a test delivery, and wait for the receiver",
    description: "It is tried once, even while the webhook is off. Its `status` says how it went.",
    access: "manage",
    response: deliverySchema,
    handle: async ({ caller, params }) => sendTest(caller, await getWebhookRow(caller, params.id)),
  }),
  operation({
    id: "listDeliveries",
    method: "get",
    path: "/v1/webhooks/{id}/deliveries",
    summary: "List a webhook's deliveries, newest first",
    access: "manage",
    query: deliveryFilterSchema,
    response: pageSchema(deliverySchema),
    handle: async ({ caller, params, query }) => listDeliveries(caller, await getWebhookRow(caller, params.id), query),
  }),
  operation({
    id: "retryDelivery",
    method: "post",
    path: "/v1/webhooks/{id}/deliveries/{delivery_id}/retry",
    summary: "Send a delivery again, under the same id",
    access: "manage",
    status: 202,
    response: deliverySchema,
    handle: async ({ caller, params }) =>
      retryDelivery(caller, await getWebhookRow(caller, params.id), params.delivery_id),
  }),
  describeEvents,
];
