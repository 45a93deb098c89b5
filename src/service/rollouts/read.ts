import { and, desc, eq, isNull, lt } from "drizzle-orm";
import { warnOfLostRisk } from "../calibrations/calibrations.ts";
import { notFound } from "../common/errors.ts";
import { type Page, pageOf } from "../common/page.ts";
import { programs } from "../db/tables/programs.ts";
import { type RolloutRow, rolloutDecisions, rollouts } from "../db/tables/rollouts.ts";
import { getProgram } from "../programs/programs.ts";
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

export function findOpenRollout({ db, tenantId }: Caller, program: string): Promise<RolloutRow | undefined> {
  return db
    .select()
    .from(rollouts)
    .where(and(eq(rollouts.tenant_id, tenantId), eq(rollouts.program, program), isNull(rollouts.finished_at)))
    .get();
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
  const summary = summarize(row, (await getProgram(caller, row.program)).live_version);
  return {
    ...summary,
    forecast: isOpen ? forecastOf(row, await measureTraffic(caller, row, now), now) : null,
    warnings: isOpen
      ? [...warningsOf(row), ...(await warnOfLostRisk(caller, row.program, row.baseline_version, row.version))]
      : await warnOfUndoing(caller, summary),
    decisions: latest.reverse().map(({ decision }) => decisionSchema.parse(decision)),
    history: row.history,
  };
}

export async function listRollouts({ db, tenantId }: Caller, filter: RolloutFilter): Promise<Page<RolloutSummary>> {
  const { program, status, cursor, limit } = filter;
  const rows = await db
    .select({ row: rollouts, liveVersion: programs.live_version })
    .from(rollouts)
    .innerJoin(programs, and(eq(programs.tenant_id, rollouts.tenant_id), eq(programs.name, rollouts.program)))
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
  const summaries = rows.map(({ row, liveVersion }) => summarize(row, liveVersion));
  return pageOf(summaries, filter, ({ id }) => id);
}

/** Parsing leaves out the columns that are not shown, such as the salt. */
function summarize(row: RolloutRow, liveVersion: number): RolloutSummary {
  const isReplaced = row.status === "promoted" && liveVersion !== row.version;
  const now = isReplaced ? { share: 0, replaced_by: liveVersion } : { replaced_by: null };
  return rolloutSummarySchema.parse({ ...row, ...presentEvidence(row), ...now });
}

async function warnOfUndoing(caller: Caller, { program, status, replaced_by }: RolloutSummary): Promise<string[]> {
  const newer = status === "promoted" && replaced_by === null && (await findOpenRollout(caller, program));
  return newer ? [`Undoing this promotion would also end the rollout ${newer.id}, of version ${newer.version}.`] : [];
}

function warningsOf({ analysis, window_seconds, created_at, deadline_at }: RolloutRow): string[] {
  const warnings = [];
  if (isOutage(analysis)) {
    const failures = `The last ${analysis.failuresInARow} units all ended with no answer or outlasted window_seconds.`;
    warnings.push(`${failures} Nothing counts toward promotion until one succeeds.`);
  }
  if (window_seconds * 1000 >= Date.parse(deadline_at) - Date.parse(created_at)) {
    warnings.push("No window closes before the deadline, so nothing will be counted. Shorten window_seconds.");
  }
  return warnings;
}
