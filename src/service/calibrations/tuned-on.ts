import { and, eq, type SQL, sql } from "drizzle-orm";
import { datasetItems, datasets } from "../db/tables/datasets.ts";
import { evaluationItems } from "../db/tables/evaluations.ts";
import { versions } from "../db/tables/programs.ts";
import type { Version } from "../programs/schemas.ts";
import type { Caller } from "../tenants/caller.ts";

export interface Tuning {
  /** True for a row of `evaluation_items` that the version was tuned on. */
  covers: SQL<number>;
  /** Datasets that it was tuned on, and that have been deleted since. */
  lost: string[];
}

/**
 * A version was tuned on its demos, and on `train` and `val` of any dataset that gave it a demo, or on which it or an
 * ancestor was optimized. Items are matched by their problem, so a copy in another dataset counts too.
 */
export async function tuningOf(caller: Caller, version: Version): Promise<Tuning> {
  const demos = Object.values(version.config.roles).flatMap(({ demos }) => demos);
  const sources = demos.flatMap(({ source }) => source ?? []);
  const names = new Set([...sources.map(({ dataset }) => dataset), ...(await optimizedOn(caller, version))]);
  const found = await caller.db
    .select({ id: datasets.id, name: datasets.name })
    .from(datasets)
    .where(and(eq(datasets.tenant_id, caller.tenantId), sql`${datasets.name} in ${listOf([...names])}`));
  const shown = demos.flatMap(({ input }) => (input.problem ? JSON.stringify(input.problem) : []));
  const tuned = sql`select problem from ${datasetItems} where dataset_id in ${listOf(found.map(({ id }) => id))}
    and (split != 'test' or id in ${listOf(sources.map(({ item_id }) => item_id))})`;
  return {
    covers: sql<number>`(${evaluationItems.problem} in (${tuned}) or ${evaluationItems.problem} in ${listOf(shown)})`,
    lost: [...names].filter((name) => !found.some((dataset) => dataset.name === name)),
  };
}

async function optimizedOn({ db, tenantId }: Caller, { program, version }: Version): Promise<string[]> {
  const ofProgram = sql`tenant_id = ${tenantId} and program = ${program}`;
  const rows = await db.all<{ dataset: string }>(sql`
    with recursive lineage(number) as (
      select ${version} union select parent from ${versions}, lineage where ${ofProgram} and version = number
    )
    select provenance ->> 'dataset' as dataset from ${versions}
    where ${ofProgram} and version in lineage and provenance ->> 'source' = 'optimizer'`);
  return rows.map(({ dataset }) => dataset);
}

/** One parameter for a whole list, since D1 binds only a hundred. */
function listOf(values: readonly string[]): SQL {
  return sql`(select value from json_each(${JSON.stringify(values)}))`;
}
