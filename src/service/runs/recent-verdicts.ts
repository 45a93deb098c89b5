import { and, desc, eq, sql } from "drizzle-orm";
import { inWaves } from "../../engine/runtime/waves.ts";
import { runs } from "../db/tables/runs.ts";
import { getProgram } from "../programs/programs.ts";
import { getVersion } from "../programs/versions.ts";
import { callSession } from "../sessions/call-session.ts";
import { type RecentVerdicts, totalVerdicts, verdictWarning } from "../sessions/verdicts.ts";
import type { Caller } from "../tenants/caller.ts";
import { IS_TRAFFIC } from "./read.ts";

const RUNS_SEARCHED = 1_000;
/** Each costs a call to its session. */
const RUNS_COUNTED = 50;

/** How a version's model Verifier has ruled on the tenant's own traffic. Counted when asked, so runs pay nothing. */
export async function recentVerdicts(caller: Caller, name: string, number: number): Promise<RecentVerdicts> {
  const { version } = await getVersion(caller, await getProgram(caller, name), number);
  const latest = await caller.db
    .select({
      id: runs.id,
      sessionId: runs.session_id,
      counts: sql<
        number | null
      >`${IS_TRAFFIC} and ${runs.version} = ${version} and ${runs.result} ->> '$.usage.iterations' > 0`,
    })
    .from(runs)
    .where(and(eq(runs.tenant_id, caller.tenantId), eq(runs.program, name)))
    .orderBy(desc(runs.id))
    .limit(RUNS_SEARCHED);
  const counted = latest.filter((run) => run.counts).slice(0, RUNS_COUNTED);
  const verdicts = totalVerdicts(
    await inWaves(counted, ({ id, sessionId }) =>
      callSession(caller.env, sessionId, (session) => session.verdicts(id)),
    ),
  );
  return { runs: counted.length, ...verdicts, warning: verdictWarning(`${name}@${version}`, verdicts) };
}
