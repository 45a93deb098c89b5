import { sha256Hex } from "../lib/json.ts";
import { notFound, ServiceError } from "../service/common/errors.ts";
import { database } from "../service/db/index.ts";
import { liveProgramColumn } from "../service/programs/live.ts";
import { keyHasRun } from "../service/runs/admit.ts";
import type { Caller } from "../service/tenants/caller.ts";
import { findKeyHolder } from "../service/tenants/keys.ts";
import { countRequest } from "../service/tenants/request-rate.ts";
import type { Scope } from "../service/tenants/schemas.ts";
import type { AppContext } from "./context.ts";

/** What a request for a run says of it. */
export interface RunRequested {
  /** Its Idempotency-Key. Asking again for a run that exists is never refused. */
  key: string | undefined;
  program: string | undefined;
}

export async function authenticateTenant(c: AppContext, scope: Scope, run?: RunRequested): Promise<Caller> {
  const key = bearerOf(c);
  const db = database(c.env);
  const name = run?.program;
  const holder = await findKeyHolder(db, key, name === undefined ? undefined : liveProgramColumn(name));
  if (!holder) {
    const message = isAdminToken(c, key)
      ? "This route takes a tenant's key, not the admin's token. POST /v1/tenants makes one."
      : "The key is unknown or was revoked.";
    throw new ServiceError("unauthorized", message);
  }
  const { tenant, scopes, keyId, extra: json } = holder;
  c.set("tenantId", tenant.id);
  if (tenant.suspended) throw new ServiceError("tenant_suspended", "This tenant is suspended. Ask the admin.");
  if (!scopes.includes(scope)) throw new ServiceError("insufficient_scope", `Use a key with the scope "${scope}".`);
  const traceparent = c.req.header("traceparent");
  const liveProgram = name !== undefined && json !== null ? { name, json } : undefined;
  const { id: tenantId, quotas } = tenant;
  const caller = { env: c.env, db, tenantId, actor: keyId, scopes, quotas, liveProgram, traceparent };
  const refusal = await countRequest(db, tenant);
  if (refusal && !(await keyHasRun(caller, run?.key))) throw refusal;
  return caller;
}

export async function authenticateAdmin(c: AppContext): Promise<void> {
  const key = bearerOf(c);
  if (isAdminToken(c, key)) return;
  const holder = await findKeyHolder(database(c.env), key);
  if (!holder)
    throw new ServiceError("unauthorized", "This route takes the deployment's ADMIN_TOKEN, which must be set.");
  if ((c.req.param("id") ?? holder.tenant.id) !== holder.tenant.id) throw notFound("tenant");
  throw new ServiceError("insufficient_scope", "This route takes the admin's token, not a tenant's key.");
}

function bearerOf(c: AppContext): string {
  const key = /^Bearer +(\S.*)$/i.exec(c.req.header("Authorization") ?? "")?.[1];
  if (!key) throw new ServiceError("unauthorized", "Send a key in the header `Authorization: Bearer KEY`.");
  return key;
}

/** Compares hashes, so that the time it takes says nothing of the token. */
function isAdminToken(c: AppContext, key: string): boolean {
  const token = c.env.ADMIN_TOKEN?.trim();
  return Boolean(token) && sha256Hex(key) === sha256Hex(token ?? "");
}
