import { and, desc, eq, lt, type SQL, sql } from "drizzle-orm";
import type { Env } from "../common/env.ts";
import { notFound } from "../common/errors.ts";
import { isoTime, newId } from "../common/ids.ts";
import { type Page, type PageQuery, pageOf } from "../common/page.ts";
import { database } from "../db/index.ts";
import { NO_QUOTAS, tenants } from "../db/tables/tenants.ts";
import { audit } from "./audit.ts";
import type { Caller } from "./caller.ts";
import { draftKey } from "./keys.ts";
import { type NewTenant, SCOPES, type Tenant, type TenantPatch } from "./schemas.ts";

const shown = {
  id: tenants.id,
  name: tenants.name,
  suspended: tenants.suspended,
  quotas: tenants.quotas,
  retention_days: tenants.retention_days,
  created_at: tenants.created_at,
};

export function adminOf(env: Env, tenantId: string): Caller {
  return { env, db: database(env), tenantId, actor: "admin" };
}

export async function createTenant(env: Env, name: string): Promise<NewTenant> {
  const tenant: Tenant = {
    id: newId("ten"),
    name,
    suspended: false,
    quotas: NO_QUOTAS,
    retention_days: null,
    created_at: isoTime(),
  };
  const admin = adminOf(env, tenant.id);
  const created = audit(admin, { action: "tenant.created", target: tenant.id });
  const { key, statements } = draftKey(admin, { scopes: [...SCOPES] });
  await admin.db.batch([admin.db.insert(tenants).values(tenant), created, ...statements]);
  return { ...tenant, api_key: key.api_key };
}

export async function getTenant({ db, tenantId }: Caller): Promise<Tenant> {
  const tenant = await db
    .select(shown)
    .from(tenants)
    .where(and(eq(tenants.id, tenantId), eq(tenants.deleted, false)))
    .get();
  if (!tenant) throw notFound("tenant");
  return tenant;
}

export async function listTenants(env: Env, query: PageQuery): Promise<Page<Tenant>> {
  const found = await database(env)
    .select(shown)
    .from(tenants)
    .where(and(eq(tenants.deleted, false), query.cursor ? lt(tenants.id, query.cursor) : undefined))
    .orderBy(desc(tenants.id))
    .limit(query.limit + 1);
  return pageOf(found, query, ({ id }) => id);
}

export async function updateTenant(admin: Caller, patch: TenantPatch): Promise<Tenant> {
  const { db, tenantId } = admin;
  const tenant = await getTenant(admin);
  if (Object.keys(patch).length === 0) return tenant;
  await db.batch([
    db
      .update(tenants)
      .set({ ...patch, quotas: withQuotas(patch.quotas) })
      .where(eq(tenants.id, tenantId)),
    audit(admin, { action: "tenant.updated", target: tenantId, details: patch }),
  ]);
  return getTenant(admin);
}

/** Merged by the database, so that two changes at once both count. */
function withQuotas(given: TenantPatch["quotas"] = {}): SQL {
  const changes = Object.entries(given ?? NO_QUOTAS).map(([name, value]) => sql`, ${`$.${name}`}, ${value}`);
  return sql`json_set(${tenants.quotas}${sql.join(changes)})`;
}
