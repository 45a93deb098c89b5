import { count, eq, sql } from "drizzle-orm";
import type { BatchItem } from "drizzle-orm/batch";
import { sha256Hex } from "../../lib/json.ts";
import { invalidField } from "../common/errors.ts";
import { isoTime, newId, timeOfId } from "../common/ids.ts";
import { getDataset, itemsOf } from "../datasets/datasets.ts";
import type { Dataset } from "../datasets/schemas.ts";
import { datasetItems } from "../db/tables/datasets.ts";
import { type EvaluationRow, evaluationItems, evaluations } from "../db/tables/evaluations.ts";
import { configuredModels } from "../programs/served-by.ts";
import { audit } from "../tenants/audit.ts";
import type { Caller } from "../tenants/caller.ts";
import { NOTHING_SPENT } from "./budget.ts";
import { startDriver } from "./driver-of.ts";
import { pinArms } from "./pin.ts";
import { getEvaluationRow } from "./read.ts";
import { MAX_EVALUATION_RUNS, type ParsedEvaluationRequest } from "./schemas.ts";

/** `alongside` gives statements that stand or fall with the new evaluation. */
export async function createEvaluation(
  caller: Caller,
  request: ParsedEvaluationRequest,
  alongside: (id: string) => BatchItem<"sqlite">[] = () => [],
): Promise<EvaluationRow> {
  const { env, db, tenantId } = caller;
  const { split, seed, repeats, concurrency, budget } = request;
  const dataset = await getDataset(caller, request.dataset);
  const { arms, grader } = await pinArms(caller, dataset.task, request.arms, budget);
  configuredModels(env);
  const id = newId("eval");
  const row: EvaluationRow = {
    ...{ id, tenant_id: tenantId, dataset: dataset.name, dataset_id: dataset.id, task: dataset.task },
    ...{ split, seed, repeats, concurrency, budget, arms, grader, item_count: countItems(request, dataset) },
    ...{ status: "running", stop_reason: null, error: null, done: 0, spent: NOTHING_SPENT, retries: 0 },
    ...{ created_at: isoTime(timeOfId(id)), finished_at: null },
  };
  // The dataset may have lost items since it was read.
  const copied = db.select({ items: count() }).from(evaluationItems).where(eq(evaluationItems.evaluation_id, id));
  await db.batch([
    db.insert(evaluations).values(row),
    ...alongside(id),
    copyItems(caller, row),
    db
      .update(evaluations)
      .set({ item_count: sql`${copied}` })
      .where(eq(evaluations.id, id)),
    audit(caller, { action: "evaluation.started", target: id, details: { dataset: dataset.name, split } }),
  ]);
  await startDriver(env, { id, tenantId });
  return getEvaluationRow(caller, id);
}

function countItems({ split, max_items, arms, repeats }: ParsedEvaluationRequest, dataset: Dataset): number {
  const items = Math.min(split === "all" ? dataset.item_count : dataset.splits[split], max_items ?? Number.MAX_VALUE);
  if (items === 0) {
    const counts = Object.entries(dataset.splits).map(([name, size]) => `${name} has ${size}`);
    throw invalidField("split", `It has no items: ${counts.join(", ")}.`);
  }
  const most = Math.floor(MAX_EVALUATION_RUNS / (arms.length * repeats));
  if (items > most) {
    const runs = items * arms.length * repeats;
    throw invalidField(
      "max_items",
      `This needs ${runs} runs, and the limit is ${MAX_EVALUATION_RUNS}. Set it to ${most} or less.`,
    );
  }
  return items;
}

const PRIME = 2 ** 31 - 1;

/**
 * Copies the items in a seeded order, within D1. Any start of that order is a fair sample, which matters to an
 * evaluation that stops early: files are often sorted by difficulty.
 */
function copyItems({ db }: Caller, { id, dataset_id, split, seed, item_count }: EvaluationRow): BatchItem<"sqlite"> {
  const digest = sha256Hex(String(seed));
  // D1 binds numbers as floats, which could not hold the square below.
  const [step, offset] = [0, 8].map((at) => sql.raw(String(Number.parseInt(digest.slice(at, at + 8), 16))));
  const prime = sql.raw(String(PRIME));
  const inSplit = split === "all" ? sql`true` : sql`split = ${split}`;
  const spread = sql`select id, (row_number() over (order by id) * ${step} + ${offset}) % ${prime} as x
    from ${datasetItems} where ${itemsOf(dataset_id)} and ${inSplit}`;
  const shuffled = sql`select id, row_number() over (order by x * x % ${prime}, id) - 1 as position from (${spread})`;
  return db.insert(evaluationItems).select(
    sql`select ${id}, position, item.id, nullif(cast(metadata ->> 'level' as text), ''), problem, expected
      from (${shuffled}) as chosen cross join ${datasetItems} as item
      where item.dataset_id = ${dataset_id} and item.id = chosen.id and position < ${item_count}`,
  );
}
