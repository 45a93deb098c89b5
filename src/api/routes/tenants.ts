import { deletedSchema } from "../../service/common/fields.ts";
import { idCursor, pageQuerySchema, pageSchema } from "../../service/common/page.ts";
import { createKey, listKeys } from "../../service/tenants/keys.ts";
import {
  apiKeySchema,
  keyRequestSchema,
  newApiKeySchema,
  newTenantSchema,
  SCOPES,
  tenantPatchSchema,
  tenantRequestSchema,
  tenantSchema,
} from "../../service/tenants/schemas.ts";
import { adminOf, createTenant, getTenant, listTenants, updateTenant } from "../../service/tenants/tenants.ts";
import { deleteTenant } from "../../service/upkeep/erase-tenant.ts";
import { type Operation, operation } from "../operation.ts";

export const tenantOperations: Operation[] = [
  operation({
    id: "createTenant",
    method: "post",
    path: "/v1/tenants",
    summary: "Create a tenant and its first key",
    access: "admin",
    body: tenantRequestSchema,
    status: 201,
    response: newTenantSchema,
    handle: ({ c, body }) => createTenant(c.env, body.name),
  }),
  operation({
    id: "listTenants",
    method: "get",
    path: "/v1/tenants",
    summary: "List tenants, newest first",
    access: "admin",
    query: pageQuerySchema(idCursor("ten")),
    response: pageSchema(tenantSchema),
    handle: ({ c, query }) => listTenants(c.env, query),
  }),
  operation({
    id: "getTenant",
    method: "get",
    path: "/v1/tenants/{id}",
    summary: "Read a tenant",
    access: "admin",
    response: tenantSchema,
    handle: ({ c, params }) => getTenant(adminOf(c.env, params.id)),
  }),
  operation({
    id: "updateTenant",
    method: "patch",
    path: "/v1/tenants/{id}",
    summary: "Change or suspend a tenant",
    access: "admin",
    body: tenantPatchSchema,
    response: tenantSchema,
    handle: ({ c, params, body }) => updateTenant(adminOf(c.env, params.id), body),
  }),
  operation({
    id: "deleteTenant",
    method: "delete",
    path: "/v1/tenants/{id}",
    summary: "Erase a tenant and all that it owns",
    access: "admin",
    response: deletedSchema,
    handle: async ({ c, params: { id } }) => {
      await deleteTenant(adminOf(c.env, id));
      return { id, deleted: true as const };
    },
  }),
  operation({
    id: "createTenantKey",
    method: "post",
    path: "/v1/tenants/{id}/keys",
    summary: "Give a tenant a key for one that was lost",
    access: "admin",
    body: keyRequestSchema.extend({ scopes: keyRequestSchema.shape.scopes.default([...SCOPES]) }),
    status: 201,
    response: newApiKeySchema,
    handle: async ({ c, params, body }) => {
      const admin = adminOf(c.env, params.id);
      await getTenant(admin);
      return createKey(admin, body);
    },
  }),
  operation({
    id: "listTenantKeys",
    method: "get",
    path: "/v1/tenants/{id}/keys",
    summary: "List a tenant's keys, newest first",
    access: "admin",
    query: pageQuerySchema(idCursor("key")),
    response: pageSchema(apiKeySchema),
    handle: async ({ c, params, query }) => {
      const admin = adminOf(c.env, params.id);
      await getTenant(admin);
      return listKeys(admin, query);
    },
  }),
];
