import { and, eq, inArray, sql } from "drizzle-orm";
import { type EvaluationRow, evaluationResults } from "../db/tables/evaluations.ts";
import { runs } from "../db/tables/runs.ts";
import type { Caller } from "../tenants/caller.ts";
import { IS_LEFT_OUT } from "./left-out.ts";
import { placeOf, type Slot, totalRuns } from "./progress.ts";

/** The next slots to work on. In a retry, those are the ones whose result is missing or was left out. */
export async function owedSlots({ db }: Caller, row: EvaluationRow, from: number, count: number): Promise<number[]> {
  const total = totalRuns(row);
  if (row.retries === 0) return Array.from({ length: Math.min(count, total - from) }, (_, index) => from + index);
  // D1 binds numbers as floats, which would not divide as `placeOf` does.
  const [first, end, arms, repeats] = [from, total, row.arms.length, row.repeats].map((n) => sql.raw(String(n)));
  const found = await db.all<{ slot: number }>(sql`
    with recursive slots(slot) as (select ${first} union all select slot + 1 from slots where slot < ${end})
    select slot from slots where slot < ${end} and not exists (select 1 from ${evaluationResults}
      where evaluation_id = ${row.id} and position = slot / ${arms} / ${repeats} and arm = slot % ${arms}
        and repeat = slot / ${arms} % ${repeats} + 1 and not ${IS_LEFT_OUT})
    limit ${count}`);
  return found.map(({ slot }) => slot);
}

/** The slot's earlier run, if that ended well and only its grading failed. */
export async function ungradedRun({ db }: Caller, row: EvaluationRow, slot: number): Promise<Slot["run"]> {
  if (row.retries === 0) return undefined;
  const { position, arm, repeat } = placeOf(row, slot);
  const results = evaluationResults;
  const run = await db
    .select({ id: runs.id, sessionId: runs.session_id })
    .from(results)
    .innerJoin(runs, and(eq(runs.tenant_id, row.tenant_id), eq(runs.id, results.run_id)))
    .where(
      and(
        ...[eq(results.evaluation_id, row.id), eq(results.position, position)],
        ...[eq(results.arm, arm), eq(results.repeat, repeat)],
        inArray(runs.status, ["completed", "incomplete"]),
      ),
    )
    .get();
  return run && { ...run, isPaid: true };
}
