import { count, eq, sql } from "drizzle-orm";
import type { BatchItem } from "drizzle-orm/batch";
import type { Limits } from "../../engine/domain/limits.ts";
import { sha256Hex } from "../../lib/json.ts";
import { currentSetup } from "../calibrations/setup.ts";
import { invalidField } from "../common/errors.ts";
import { isoTime, newId, timeOfId } from "../common/ids.ts";
import { logError } from "../common/log.ts";
import { getDataset, itemsOf } from "../datasets/datasets.ts";
import type { Dataset } from "../datasets/schemas.ts";
import { datasetItems } from "../db/tables/datasets.ts";
import { type EvaluationRow, evaluationItems, evaluations, type PinnedArm } from "../db/tables/evaluations.ts";
import { getProgram } from "../programs/programs.ts";
import { assertModelsPriced, configuredModels } from "../programs/served-by.ts";
import { getVersion } from "../programs/versions.ts";
import { audit } from "../tenants/audit.ts";
import type { Caller } from "../tenants/caller.ts";
import { NOTHING_SPENT, roundCost } from "./budget.ts";
import { driverOf } from "./driver-of.ts";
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
  const arms = await pinArms(caller, request, dataset);
  configuredModels(env);
  const id = newId("eval");
  const row: EvaluationRow = {
    ...{ id, tenant_id: tenantId, dataset: dataset.name, dataset_id: dataset.id, task: dataset.task },
    ...{ split, seed, repeats, concurrency, budget, arms, item_count: countItems(request, dataset) },
    ...{ status: "running", stop_reason: null, error: null, done: 0, spent: NOTHING_SPENT },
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
  // It exists from here on, so the caller must hear of it. The cron trigger starts one that cannot be reached now.
  await driverOf(env, id)
    .start({ id, tenantId })
    .catch((error) => logError("evaluation.start_delayed", error, { evaluation_id: id }));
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

async function pinArms(
  caller: Caller,
  request: ParsedEvaluationRequest,
  dataset: Dataset,
): Promise<EvaluationRow["arms"]> {
  const arms: PinnedArm[] = [];
  for (const [index, arm] of request.arms.entries()) {
    const program = await getProgram(caller, arm.program);
    if (program.task !== dataset.task) {
      const message = `The program ${program.name} is for the task ${program.task}, but the dataset is for ${dataset.task}.`;
      throw invalidField(`arms.${index}.program`, message);
    }
    const { version, config } = await getVersion(
      caller,
      program,
      arm.version ?? program.live_version,
      `arms.${index}.version`,
    );
    const { max_calls, max_tokens } = config.limits;
    const inDollars = request.budget.max_cost_usd !== undefined;
    if (inDollars) assertModelsPriced(caller.env, config, "budget.max_cost_usd");
    const allowance = { max_calls, max_tokens, max_cost_usd: inDollars ? mostCost(caller, config.limits) : undefined };
    const strategy = arm.strategy ?? config.strategy;
    const name = `${program.name}@${version}:${strategy}`;
    const label = arms.some((earlier) => earlier.label === name) ? `${name} (arm ${index + 1})` : name;
    arms.push({ label, program: program.name, version, strategy, allowance, setup: currentSetup(caller.env, config) });
  }
  return arms as EvaluationRow["arms"];
}

/** A version need not bound its dollars, but its bound on tokens does. */
function mostCost({ env }: Caller, { max_tokens, max_cost_usd }: Limits): number {
  const prices = configuredModels(env).flatMap(({ prices }) => (prices ? [prices.input, prices.output] : []));
  const byTokens = Math.max(roundCost((max_tokens * Math.max(...prices)) / 1e6), Number.EPSILON);
  return Math.min(byTokens, max_cost_usd ?? byTokens);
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
