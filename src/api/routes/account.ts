import { deletedSchema } from "../../service/common/fields.ts";
import { DAY_CURSOR, idCursor, pageQuerySchema, pageSchema } from "../../service/common/page.ts";
import { listAudit } from "../../service/tenants/audit.ts";
import { createKey, getKey, listKeys, revokeKey } from "../../service/tenants/keys.ts";
import {
  apiKeySchema,
  auditEntrySchema,
  keyRequestSchema,
  newApiKeySchema,
  usageDaySchema,
} from "../../service/tenants/schemas.ts";
import { listUsage } from "../../service/tenants/usage.ts";
import { type Operation, operation } from "../operation.ts";

export const accountOperations: Operation[] = [
  operation({
    id: "createKey",
    method: "post",
    path: "/v1/keys",
    summary: "Create a key",
    access: "manage",
    body: keyRequestSchema,
    status: 201,
    response: newApiKeySchema,
    handle: ({ caller, body }) => createKey(caller, body),
  }),
  operation({
    id: "listKeys",
    method: "get",
    path: "/v1/keys",
    summary: "List keys, newest first",
    access: "manage",
    query: pageQuerySchema(idCursor("key")),
    response: pageSchema(apiKeySchema),
    handle: ({ caller, query }) => listKeys(caller, query),
  }),
  operation({
    id: "getKey",
    method: "get",
    path: "/v1/keys/{id}",
    summary: "Read a key's name and scopes",
    access: "manage",
    response: apiKeySchema,
    handle: ({ caller, params }) => getKey(caller, params.id),
  }),
  operation({
    id: "revokeKey",
    method: "delete",
    path: "/v1/keys/{id}",
    summary: "Revoke a key",
    access: "manage",
    response: deletedSchema,
    handle: async ({ caller, params: { id } }) => {
      await revokeKey(caller, id);
      return { id, deleted: true as const };
    },
  }),
  operation({
    id: "listUsage",
    method: "get",
    path: "/v1/usage",
    summary: "Read tokens and cost by day, newest first",
    access: "manage",
    query: pageQuerySchema(DAY_CURSOR),
    response: pageSchema(usageDaySchema),
    handle: ({ caller, query }) => listUsage(caller, query),
  }),
  operation({
    id: "listAudit",
    method: "get",
    path: "/v1/audit",
    summary: "Read who changed what, newest first",
    access: "manage",
    query: pageQuerySchema(idCursor("aud")),
    response: pageSchema(auditEntrySchema),
    handle: ({ caller, query }) => listAudit(caller, query),
  }),
];
