import { DAY_MS } from "../common/ids.ts";

const WAIT_MS = { least: 1_000, most: 4 * 3_600_000 };

/**
 * When to try again after a try that failed at `now`, or null once the delivery has had its day. It waits as long again
 * as it has already taken, so the tries also thin out when a slow receiver has let the queue grow.
 */
export function nextTryAt(queuedAt: number, now: number): number | null {
  const endsAt = queuedAt + DAY_MS;
  if (now >= endsAt) return null;
  return Math.min(now + Math.min(Math.max(now - queuedAt, WAIT_MS.least), WAIT_MS.most), endsAt);
}
