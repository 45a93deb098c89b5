import { and, eq, gt, isNull } from "drizzle-orm";
import { sha256Hex } from "../../lib/json.ts";
import { isoTime } from "../common/ids.ts";
import { type Arm, rollouts, rolloutUnits } from "../db/tables/rollouts.ts";
import type { Program } from "../programs/schemas.ts";
import type { Caller } from "../tenants/caller.ts";

const POINT_DIGITS = 12;

/** Where a rollout sends one run. */
export interface Placement {
  rolloutId: string;
  hash: string;
  arm: Arm;
  share: number;
  version: number;
  sharesCheck: boolean;
  at: number;
  /** When the unit's window closes, if this run is its first. */
  closesAt: number;
}

export function unitHash(salt: string, kind: "session" | "user", id: string): string {
  return sha256Hex(`${salt}/${kind}/${id}`).slice(0, 32);
}

/** A unit keeps its point between 0 and 1, so a growing share only adds to the canary. */
export function armAt(hash: string, share: number): Arm {
  return Number.parseInt(hash.slice(0, POINT_DIGITS), 16) / 16 ** POINT_DIGITS < share ? "canary" : "live";
}

/** Null, after one query, where the program has no rollout. Nothing is cached, so a rollback holds at once. */
export async function placeRun(
  { db, tenantId }: Caller,
  program: Program,
  { sessionId, user }: { sessionId: string; user: string | null },
): Promise<Placement | null> {
  const at = Date.now();
  const { id, version, share, unit, salt, shares_check, window_seconds } = rollouts;
  const rollout = await db
    .select({ id, version, share, unit, salt, shares_check, window_seconds })
    .from(rollouts)
    .where(
      and(
        eq(rollouts.tenant_id, tenantId),
        eq(rollouts.program, program.name),
        isNull(rollouts.finished_at),
        eq(rollouts.baseline_version, program.live_version),
        gt(rollouts.deadline_at, isoTime(at)),
      ),
    )
    .get();
  if (!rollout) return null;

  const hash =
    rollout.unit === "user" && user
      ? unitHash(rollout.salt, "user", user)
      : unitHash(rollout.salt, "session", sessionId);
  // Within its window a unit keeps its arm though the share grows, or its outcome would mix the two versions.
  const inWindow = await db
    .select({ arm: rolloutUnits.arm })
    .from(rolloutUnits)
    .where(and(eq(rolloutUnits.rollout_id, rollout.id), eq(rolloutUnits.hash, hash), gt(rolloutUnits.closes_at, at)))
    .get();
  const arm = inWindow?.arm ?? armAt(hash, rollout.share);
  return {
    rolloutId: rollout.id,
    hash,
    arm,
    share: rollout.share,
    version: arm === "canary" ? rollout.version : program.live_version,
    sharesCheck: rollout.shares_check,
    at,
    closesAt: at + rollout.window_seconds * 1000,
  };
}
