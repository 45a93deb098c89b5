import { and, eq, sql } from "drizzle-orm";
import { ServiceError } from "../common/errors.ts";
import type { Database } from "../db/index.ts";
import { tenants } from "../db/tables/tenants.ts";

const WINDOW_MS = 60_000;

/**
 * Counts a request in the tenant's minute, which begins with the first request after the last one ended. Gives the
 * refusal if the minute is full. `tenant` was read with the key, so a flood costs no query beyond that.
 */
export async function countRequest(db: Database, tenant: typeof tenants.$inferSelect): Promise<ServiceError | null> {
  const limit = tenant.quotas.requests_per_minute;
  if (limit == null) return null;
  const now = Date.now();
  const isOpen = tenant.minute_ends_at > now;
  if (!isOpen || tenant.minute_requests < limit) {
    const hasEnded = sql`${tenants.minute_ends_at} <= ${now}`;
    const counted = await db
      .update(tenants)
      .set({
        minute_requests: sql`iif(${hasEnded}, 1, ${tenants.minute_requests} + 1)`,
        minute_ends_at: sql`iif(${hasEnded}, ${now + WINDOW_MS}, ${tenants.minute_ends_at})`,
      })
      .where(and(eq(tenants.id, tenant.id), sql`(${hasEnded} or ${tenants.minute_requests} < ${limit})`))
      .returning({ id: tenants.id });
    if (counted.length > 0) return null;
  }
  const retryAfterSeconds = Math.ceil(Math.min(isOpen ? tenant.minute_ends_at - now : WINDOW_MS, WINDOW_MS) / 1000);
  const message = `This tenant may make ${limit} requests a minute. Try again in ${retryAfterSeconds} s.`;
  return new ServiceError("rate_limited", message, { retryAfterSeconds });
}
