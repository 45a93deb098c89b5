import { and, desc, eq, gte, inArray, lt, type SQL, type SQLWrapper, sql } from "drizzle-orm";
import { RUN_STATUSES } from "../../engine/domain/outcome.ts";
import { VERIFICATIONS } from "../../engine/domain/verification.ts";
import { idBoundAt } from "../common/ids.ts";
import { type Page, pageOf } from "../common/page.ts";
import { versions } from "../db/tables/programs.ts";
import { runs } from "../db/tables/runs.ts";
import type { Caller } from "../tenants/caller.ts";
import { presentSummary } from "./present.ts";
import { IS_RUNNING, IS_TRAFFIC } from "./read.ts";
import type { RunFilter, RunSummary } from "./schemas.ts";

const HAS_ENDED = sql`${runs.status} != 'running'`;
const END_STATUSES = RUN_STATUSES.filter((status) => status !== "running");

export async function listRuns(caller: Caller, filter: RunFilter): Promise<Page<RunSummary>> {
  const rows = await caller.db
    .select()
    .from(runs)
    .where(and(eq(runs.tenant_id, caller.tenantId), sql`${runs.id} in (${newestIds(caller, filter)})`))
    .orderBy(desc(runs.id))
    .limit(filter.limit + 1);
  return pageOf(rows.map(presentSummary), filter, ({ id }) => id);
}

/**
 * Names the index to read, since D1 has no statistics to choose one by. Where the filter leaves one of its columns open,
 * an IN lists every value: SQLite then reads at most a page for each, where it would otherwise scan.
 */
function newestIds({ db, tenantId }: Caller, filter: RunFilter): SQL {
  const { session_id, evaluation_id, user, program, version, status, verification, needs_review } = filter;
  const wanted = and(eq(runs.tenant_id, tenantId), matches(filter));
  const from = (index: string, ...more: (SQL | undefined)[]): SQL =>
    sql`select id from (select id from ${runs} indexed by ${sql.identifier(index)}
      where ${and(wanted, ...more)} order by id desc limit ${filter.limit + 1})`;

  if (session_id !== undefined) return from("runs_by_session");
  if (evaluation_id !== undefined) return from("runs_by_evaluation");
  const running = from("runs_running", IS_RUNNING);
  if (status === "running") return running;
  if (user !== undefined) return from("runs_by_user");
  const itsVersions = db
    .select({ program: versions.program, version: versions.version })
    .from(versions)
    .where(and(eq(versions.tenant_id, tenantId), is(versions.program, program), is(versions.version, version)));
  const ended = from(
    "runs_by_outcome",
    HAS_ENDED,
    sql`(${runs.program}, ${runs.version}) in ${itsVersions}`,
    status === undefined ? inArray(runs.status, END_STATUSES) : undefined,
    verification === undefined ? inArray(runs.verification, VERIFICATIONS) : undefined,
    needs_review === undefined ? inArray(runs.needs_review, [false, true]) : undefined,
  );
  return status === undefined ? sql`${ended} union all ${running}` : ended;
}

function matches(filter: RunFilter): SQL | undefined {
  const idAt = (time: string | undefined): string | undefined => time && idBoundAt("run", Date.parse(time));
  const after = idAt(filter.created_after);
  // SQLite would seek to only one of two upper bounds, and step from there to the other.
  const [before] = [idAt(filter.created_before), filter.cursor].sort();
  return and(
    is(runs.session_id, filter.session_id),
    is(runs.evaluation_id, filter.evaluation_id),
    (filter.evaluation_id ?? filter.session_id) === undefined ? IS_TRAFFIC : undefined,
    is(runs.user, filter.user),
    is(runs.program, filter.program),
    is(runs.version, filter.version),
    is(runs.status, filter.status),
    is(runs.verification, filter.verification),
    is(runs.needs_review, filter.needs_review && Number(filter.needs_review === "true")),
    after === undefined ? undefined : gte(runs.id, after),
    before === undefined ? undefined : lt(runs.id, before),
  );
}

function is(column: SQLWrapper, value: string | number | undefined): SQL | undefined {
  return value === undefined ? undefined : sql`${column} = ${value}`;
}
