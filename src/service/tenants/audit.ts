import { and, desc, eq, is, lt, SQL, sql } from "drizzle-orm";
import type { BatchItem } from "drizzle-orm/batch";
import type { JsonObject } from "../../lib/json.ts";
import { isoTime, newId } from "../common/ids.ts";
import { type Page, type PageQuery, pageOf } from "../common/page.ts";
import { auditEntries } from "../db/tables/tenants.ts";
import type { Caller } from "./caller.ts";
import type { AuditEntry } from "./schemas.ts";

interface Change {
  action: string;
  target: string;
  details?: JsonObject | SQL;
  /** For a change that may not happen: the condition under which it does. */
  when?: SQL;
}

/** A statement for the batch that makes the change, so that neither is stored without the other. */
export function audit({ db, tenantId, actor }: Caller, change: Change): BatchItem<"sqlite"> {
  const { action, target, details = {}, when = sql`true` } = change;
  const json = is(details, SQL) ? details : JSON.stringify(details);
  return db
    .insert(auditEntries)
    .select(
      sql`select ${tenantId}, ${newId("aud")}, ${actor}, ${action}, ${target}, ${json}, ${isoTime()} where ${when}`,
    );
}

export async function listAudit({ db, tenantId }: Caller, query: PageQuery): Promise<Page<AuditEntry>> {
  const rows = await db
    .select()
    .from(auditEntries)
    .where(and(eq(auditEntries.tenant_id, tenantId), query.cursor ? lt(auditEntries.id, query.cursor) : undefined))
    .orderBy(desc(auditEntries.id))
    .limit(query.limit + 1);
  return pageOf(
    rows.map(({ tenant_id, ...entry }) => entry),
    query,
    ({ id }) => id,
  );
}
