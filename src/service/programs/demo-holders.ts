import { and, asc, eq, sql } from "drizzle-orm";
import { versions } from "../db/tables/programs.ts";
import type { Caller } from "../tenants/caller.ts";
import type { DemoHolder } from "./schemas.ts";

/** The tenant's versions with a demo that came from this item, or without one from any item of the dataset. */
export function demoHolders({ db, tenantId }: Caller, dataset: string, itemId?: string): Promise<DemoHolder[]> {
  const isItem = itemId === undefined ? sql`true` : sql`demo.value ->> '$.source.item_id' = ${itemId}`;
  const holds = sql`exists (select 1 from json_each(config, '$.roles') as role, json_each(role.value, '$.demos') as demo
    where demo.value ->> '$.source.dataset' = ${dataset} and ${isItem})`;
  return db
    .select({ program: versions.program, version: versions.version })
    .from(versions)
    .where(and(eq(versions.tenant_id, tenantId), holds))
    .orderBy(asc(versions.program), asc(versions.version));
}
