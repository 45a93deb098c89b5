import { and, desc, eq, lt } from "drizzle-orm";
import { warnOfLostRisk } from "../calibrations/calibrations.ts";
import { notFound } from "../common/errors.ts";
import { type Page, pageOf } from "../common/page.ts";
import { type RolloutRow, rolloutDecisions, rollouts } from "../db/tables/rollouts.ts";
import type { Caller } from "../tenants/caller.ts";
import { isOutage } from "./decide.ts";
import { presentEvidence } from "./evidence.ts";
import { forecastOf } from "./forecast.ts";
import {
  decisionSchema,
  type Rollout,
  type RolloutFilter,
  type RolloutSummary,
  rolloutSummarySchema,
} from "./schemas.ts";
import { measureTraffic } from "./traffic.ts";

const DECISIONS_SHOWN = 100;

export async function getRolloutRow({ db, tenantId }: Caller, id: string): Promise<RolloutRow> {
  const row = await db
    .select()
    .from(rollouts)
    .where(and(eq(rollouts.tenant_id, tenantId), eq(rollouts.id, id)))
    .get();
  if (!row) throw notFound("rollout");
  return row;
}

export async function readRollout(caller: Caller, row: RolloutRow): Promise<Rollout> {
  const now = Date.now();
  const isOpen = row.finished_at === null;
  const latest = await caller.db
    .select({ decision: rolloutDecisions.decision })
    .from(rolloutDecisions)
    .where(eq(rolloutDecisions.rollout_id, row.id))
    .orderBy(desc(rolloutDecisions.position))
    .limit(DECISIONS_SHOWN);
  return {
    ...summarize(row),
    forecast: isOpen ? forecastOf(row, await measureTraffic(caller, row, now), now) : null,
    warnings: isOpen
      ? [...warningsOf(row), ...(await warnOfLostRisk(caller, row.program, row.baseline_version, row.version))]
      : [],
    decisions: latest.reverse().map(({ decision }) => decisionSchema.parse(decision)),
    history: row.history,
  };
}

export async function listRollouts({ db, tenantId }: Caller, filter: RolloutFilter): Promise<Page<RolloutSummary>> {
  const { program, status, cursor, limit } = filter;
  const rows = await db
    .select()
    .from(rollouts)
    .where(
      and(
        eq(rollouts.tenant_id, tenantId),
        program === undefined ? undefined : eq(rollouts.program, program),
        status && eq(rollouts.status, status),
        cursor ? lt(rollouts.id, cursor) : undefined,
      ),
    )
    .orderBy(desc(rollouts.id))
    .limit(limit + 1);
  return pageOf(rows.map(summarize), filter, ({ id }) => id);
}

/** Parsing leaves out the columns that are not shown, such as the salt. */
function summarize(row: RolloutRow): RolloutSummary {
  return rolloutSummarySchema.parse({ ...row, ...presentEvidence(row) });
}

function warningsOf({ analysis, window_seconds, created_at, deadline_at }: RolloutRow): string[] {
  const warnings = [];
  if (isOutage(analysis)) {
    const failures = `The last ${analysis.failuresInARow} units all failed or outlasted window_seconds.`;
    warnings.push(`${failures} Nothing counts toward promotion until one succeeds.`);
  }
  if (window_seconds * 1000 >= Date.parse(deadline_at) - Date.parse(created_at)) {
    warnings.push("No window closes before the deadline, so nothing will be counted. Shorten window_seconds.");
  }
  return warnings;
}
