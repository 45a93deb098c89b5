import { and, asc, eq, getTableColumns, gt, not, sql } from "drizzle-orm";
import { type Page, pageOf } from "../common/page.ts";
import { csvStream } from "../common/write-csv.ts";
import { type EvaluationRow, evaluationItems, evaluationResults } from "../db/tables/evaluations.ts";
import type { Caller } from "../tenants/caller.ts";
import { IS_LEFT_OUT } from "./left-out.ts";
import type { ItemResults, ResultsQuery } from "./schemas.ts";

/** The largest evaluation then takes 400 queries. */
const CSV_PAGE_ITEMS = 250;
const CSV_COLUMNS = [
  ...["item_id", "level", "problem", "expected", "arm", "repeat", "grade", "answer", "reason", "verification"],
  ...["calls", "input_tokens", "output_tokens", "cost_usd", "states_visited", "duration_ms", "run_id"],
  ...["graded_by", "left_out"],
];

const ARMS_DISAGREE = sql`(select coalesce(min(score) < max(score), false) from
  (select avg(grade = 'correct') as score from ${evaluationResults} as result
    where result.evaluation_id = ${evaluationItems}.evaluation_id and result.position = ${evaluationItems}.position
      and not ${IS_LEFT_OUT}
    group by arm))`;

/** The items in the order they were run, each with the runs that have finished. */
export async function listResults({ db }: Caller, row: EvaluationRow, query: ResultsQuery): Promise<Page<ItemResults>> {
  const items = await db
    .select()
    .from(evaluationItems)
    .where(
      and(
        eq(evaluationItems.evaluation_id, row.id),
        gt(evaluationItems.position, Number(query.cursor ?? -1)),
        query.disagree && (query.disagree === "true" ? ARMS_DISAGREE : not(ARMS_DISAGREE)),
      ),
    )
    .orderBy(asc(evaluationItems.position))
    .limit(query.limit + 1);
  const page = pageOf(items, query, ({ position }) => String(position));
  const positions = JSON.stringify(page.data.map(({ position }) => position));
  const results = await db
    .select({ ...getTableColumns(evaluationResults), left_out: IS_LEFT_OUT })
    .from(evaluationResults)
    .where(
      and(eq(evaluationResults.evaluation_id, row.id), sql`position in (select value from json_each(${positions}))`),
    )
    .orderBy(asc(evaluationResults.position), asc(evaluationResults.arm), asc(evaluationResults.repeat));
  const byPosition = Map.groupBy(results, ({ position }) => position);
  const data = page.data.map(({ evaluation_id, position, ...item }) => ({
    ...item,
    runs: (byPosition.get(position) ?? []).map(
      ({ evaluation_id, position, verifier_accepted, verifier_rejected, evidence, grader_spent, ...run }) => ({
        ...run,
        graded_by: grader_spent ? ("model" as const) : ("code" as const),
      }),
    ),
  }));
  return { ...page, data };
}

export function resultsAsCsv(caller: Caller, row: EvaluationRow, query: ResultsQuery): ReadableStream<Uint8Array> {
  async function* pages(): AsyncGenerator<Record<string, unknown>[]> {
    let { cursor } = query;
    do {
      const page = await listResults(caller, row, { ...query, cursor, limit: CSV_PAGE_ITEMS });
      const lines = page.data.flatMap((item) =>
        item.runs.map((run) => ({ ...item, ...run, ...run.usage, arm: row.arms[run.arm]?.label })),
      );
      if (lines.length > 0) yield lines;
      cursor = page.next_cursor ?? undefined;
    } while (cursor);
  }
  return csvStream(CSV_COLUMNS, pages());
}
