import { bytesToHex, randomBytes } from "@noble/hashes/utils.js";
import { and, desc, eq, exists, lt, type SQL, sql } from "drizzle-orm";
import type { BatchItem } from "drizzle-orm/batch";
import { sha256Hex } from "../../lib/json.ts";
import { notFound } from "../common/errors.ts";
import { isoTime, newId } from "../common/ids.ts";
import { type Page, type PageQuery, pageOf } from "../common/page.ts";
import type { Database } from "../db/index.ts";
import { apiKeys, tenants } from "../db/tables/tenants.ts";
import { audit } from "./audit.ts";
import type { Caller } from "./caller.ts";
import { type ApiKey, type KeyRequest, type NewApiKey, SCOPES, type Scope } from "./schemas.ts";

const shown = {
  id: apiKeys.id,
  name: apiKeys.name,
  scopes: apiKeys.scopes,
  hint: apiKeys.hint,
  created_at: apiKeys.created_at,
};

export interface KeyHolder {
  keyId: string;
  scopes: Scope[];
  tenant: typeof tenants.$inferSelect;
  extra: string | null;
}

/** Read on every request and never cached, so that a revoked key stops at once. `extra` is one more column. */
export async function findKeyHolder(
  db: Database,
  secret: string,
  extra: SQL<string | null> = sql`null`,
): Promise<KeyHolder | undefined> {
  return db
    .select({ keyId: apiKeys.id, scopes: apiKeys.scopes, tenant: tenants, extra })
    .from(apiKeys)
    .innerJoin(tenants, eq(tenants.id, apiKeys.tenant_id))
    .where(and(eq(apiKeys.hash, sha256Hex(secret)), eq(tenants.deleted, false)))
    .get();
}

/** A key and the statements that store it. Its 192 random bits need no slow hash. */
export function draftKey(
  caller: Caller,
  request: KeyRequest,
): { key: NewApiKey; statements: [BatchItem<"sqlite">, BatchItem<"sqlite">] } {
  const secret = `cairn_${bytesToHex(randomBytes(24))}`;
  const scopes = SCOPES.filter((scope) => request.scopes.includes(scope));
  const key = { id: newId("key"), name: request.name ?? null, scopes, hint: secret.slice(-4), created_at: isoTime() };
  return {
    key: { ...key, api_key: secret },
    statements: [
      caller.db.insert(apiKeys).values({ ...key, tenant_id: caller.tenantId, hash: sha256Hex(secret) }),
      audit(caller, { action: "key.created", target: key.id, details: { scopes } }),
    ],
  };
}

export async function createKey(caller: Caller, request: KeyRequest): Promise<NewApiKey> {
  const { key, statements } = draftKey(caller, request);
  await caller.db.batch(statements);
  return key;
}

export async function getKey({ db, tenantId }: Caller, id: string): Promise<ApiKey> {
  const key = await db
    .select(shown)
    .from(apiKeys)
    .where(and(eq(apiKeys.tenant_id, tenantId), eq(apiKeys.id, id)))
    .get();
  if (!key) throw notFound("key");
  return key;
}

export async function listKeys({ db, tenantId }: Caller, query: PageQuery): Promise<Page<ApiKey>> {
  const keys = await db
    .select(shown)
    .from(apiKeys)
    .where(and(eq(apiKeys.tenant_id, tenantId), query.cursor ? lt(apiKeys.id, query.cursor) : undefined))
    .orderBy(desc(apiKeys.id))
    .limit(query.limit + 1);
  return pageOf(keys, query, ({ id }) => id);
}

export async function revokeKey(caller: Caller, id: string): Promise<void> {
  const { db, tenantId } = caller;
  const isKey = and(eq(apiKeys.tenant_id, tenantId), eq(apiKeys.id, id));
  const [, revoked] = await db.batch([
    audit(caller, { action: "key.revoked", target: id, when: exists(db.select().from(apiKeys).where(isKey)) }),
    db.delete(apiKeys).where(isKey).returning({ id: apiKeys.id }),
  ]);
  if (revoked.length === 0) throw notFound("key");
}
