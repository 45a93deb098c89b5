import { and, desc, eq, lt, type SQL, sql } from "drizzle-orm";
import type { BatchItem } from "drizzle-orm/batch";
import { type Page, type PageQuery, pageOf } from "../common/page.ts";
import type { Database } from "../db/index.ts";
import { usageDays } from "../db/tables/tenants.ts";
import type { Caller } from "./caller.ts";
import type { UsageDay } from "./schemas.ts";

/** A statement that adds to a day's totals. `when` must turn false in the same batch, so that a retry adds nothing. */
export function addUsage(db: Database, tenantId: string, used: UsageDay, when: SQL): BatchItem<"sqlite"> {
  const { day, runs, calls, input_tokens, output_tokens, cost_usd } = used;
  return db
    .insert(usageDays)
    .select(
      sql`select ${tenantId}, ${day}, ${runs}, ${calls}, ${input_tokens}, ${output_tokens}, ${cost_usd} where ${when}`,
    )
    .onConflictDoUpdate({
      target: [usageDays.tenant_id, usageDays.day],
      set: {
        runs: sql`runs + excluded.runs`,
        calls: sql`calls + excluded.calls`,
        input_tokens: sql`input_tokens + excluded.input_tokens`,
        output_tokens: sql`output_tokens + excluded.output_tokens`,
        cost_usd: sql`round(coalesce(cost_usd + excluded.cost_usd, cost_usd, excluded.cost_usd), 10)`,
      },
    });
}

export async function listUsage({ db, tenantId }: Caller, query: PageQuery): Promise<Page<UsageDay>> {
  const rows = await db
    .select()
    .from(usageDays)
    .where(and(eq(usageDays.tenant_id, tenantId), query.cursor ? lt(usageDays.day, query.cursor) : undefined))
    .orderBy(desc(usageDays.day))
    .limit(query.limit + 1);
  return pageOf(
    rows.map(({ tenant_id, ...day }) => day),
    query,
    ({ day }) => day,
  );
}
