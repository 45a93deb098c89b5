import { and, asc, eq, exists, gt, ne, type SQL, sql } from "drizzle-orm";
import type { BatchItem } from "drizzle-orm/batch";
import { ServiceError } from "../common/errors.ts";
import type { Deleted } from "../common/fields.ts";
import { cursorOfName, nameInCursor, type Page, type PageQuery, pageOf } from "../common/page.ts";
import { datasetItems, datasets, stagedItems } from "../db/tables/datasets.ts";
import { audit } from "../tenants/audit.ts";
import type { Caller } from "../tenants/caller.ts";
import type { Dataset, DatasetPatch, FileReading } from "./schemas.ts";

/** Until its import ends, a new dataset has its id for a name. */
export const isNamed = ne(datasets.name, datasets.id);

/** A dataset's items, without those of an import that has not ended. The first test spares reading the rows. */
export function itemsOf(datasetId: string): SQL {
  return sql`(${datasetItems.dataset_id} = ${datasetId} and (not exists (select 1 from ${stagedItems})
    or not exists (select 1 from ${stagedItems} where ${stagedItems.import_id} = ${datasetItems.import_id})))`;
}

function presentDataset({ tenant_id, counts, reading, ...row }: typeof datasets.$inferSelect): Dataset {
  const splits = { train: 0, val: 0, test: 0, ...counts };
  return {
    ...row,
    item_count: splits.train + splits.val + splits.test,
    splits,
    reading: reading as FileReading | null,
  };
}

export function noSuchDataset(): ServiceError {
  return new ServiceError("not_found", "There is no such dataset. GET /v1/datasets lists them.", { param: "dataset" });
}

export async function findDataset({ db, tenantId }: Caller, name: string): Promise<Dataset | undefined> {
  const row = await db
    .select()
    .from(datasets)
    .where(and(eq(datasets.tenant_id, tenantId), eq(datasets.name, name), isNamed))
    .get();
  return row && presentDataset(row);
}

export async function getDataset(caller: Caller, name: string): Promise<Dataset> {
  const dataset = await findDataset(caller, name);
  if (!dataset) throw noSuchDataset();
  return dataset;
}

export async function listDatasets({ db, tenantId }: Caller, query: PageQuery): Promise<Page<Dataset>> {
  const rows = await db
    .select()
    .from(datasets)
    .where(
      and(
        eq(datasets.tenant_id, tenantId),
        isNamed,
        query.cursor ? gt(datasets.name, nameInCursor(query.cursor)) : undefined,
      ),
    )
    .orderBy(asc(datasets.name))
    .limit(query.limit + 1);
  return pageOf(rows.map(presentDataset), query, cursorOfName);
}

export async function updateDataset(caller: Caller, name: string, patch: DatasetPatch): Promise<Dataset> {
  const { db } = caller;
  const isIt = eq(datasets.id, (await getDataset(caller, name)).id);
  const when = exists(db.select({ id: datasets.id }).from(datasets).where(isIt));
  const [, [row]] = await db.batch([
    audit(caller, { action: "dataset.updated", target: name, details: patch, when }),
    db.update(datasets).set(patch).where(isIt).returning(),
  ]);
  if (!row) throw noSuchDataset();
  return presentDataset(row);
}

export async function deleteDataset(caller: Caller, name: string): Promise<Deleted> {
  const { db } = caller;
  const { id, item_count } = await getDataset(caller, name);
  const isIt = eq(datasets.id, id);
  const when = exists(db.select({ id: datasets.id }).from(datasets).where(isIt));
  await db.batch([
    audit(caller, { action: "dataset.deleted", target: name, details: { item_count }, when }),
    db.delete(datasets).where(isIt),
  ]);
  return { id, deleted: true };
}

/** The last statement of a batch that adds or removes items. */
export function recount({ db }: Caller, datasetId: string): BatchItem<"sqlite"> {
  const counts: SQL = sql`(select json_group_object(split, items) from
    (select split, count(*) as items from ${datasetItems} where ${itemsOf(datasetId)} group by split))`;
  return db.update(datasets).set({ counts }).where(eq(datasets.id, datasetId));
}
