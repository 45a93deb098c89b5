import { and, asc, eq, exists, gt, lte, type SQL } from "drizzle-orm";
import { notFound } from "../common/errors.ts";
import type { Deleted } from "../common/fields.ts";
import type { Page } from "../common/page.ts";
import { datasetItems } from "../db/tables/datasets.ts";
import { audit } from "../tenants/audit.ts";
import type { Caller } from "../tenants/caller.ts";
import { getDataset, itemsOf, recount } from "./datasets.ts";
import type { Dataset, Item, ItemQuery, SplitOrAll } from "./schemas.ts";

/** A page ends with the item that takes it past this. */
const PAGE_CHARACTERS = 2_000_000;

export const itemColumns = {
  id: datasetItems.id,
  problem: datasetItems.problem,
  expected: datasetItems.expected,
  split: datasetItems.split,
  metadata: datasetItems.metadata,
  added_by: datasetItems.added_by,
  edited_at: datasetItems.edited_at,
};

/** From `getDataset`, which is what ties the items to the caller's tenant. */
type OwnDataset = Pick<Dataset, "id">;

/** In the order they were added, which is the order of their ids. A cursor is the id to start after. */
export async function listItems({ db }: Caller, dataset: OwnDataset, query: ItemQuery): Promise<Page<Item>> {
  const remaining = and(
    itemsOf(dataset.id),
    query.split === "all" ? undefined : eq(datasetItems.split, query.split),
    gt(datasetItems.id, query.cursor ?? ""),
  );
  const ahead = await db
    .select({ id: datasetItems.id, size: datasetItems.size })
    .from(datasetItems)
    .where(remaining)
    .orderBy(asc(datasetItems.id))
    .limit(query.limit + 1);
  let last = "";
  let characters = 0;
  for (const { id, size } of ahead.slice(0, query.limit)) {
    if (characters > PAGE_CHARACTERS) break;
    characters += size;
    last = id;
  }
  const data = await db
    .select(itemColumns)
    .from(datasetItems)
    .where(and(remaining, lte(datasetItems.id, last)))
    .orderBy(asc(datasetItems.id));
  return { data, next_cursor: ahead.some(({ id }) => id > last) ? last : null };
}

/** A whole split, a page at a time. */
export async function* itemPages(caller: Caller, dataset: OwnDataset, split: SplitOrAll): AsyncGenerator<Item[]> {
  let cursor: string | undefined;
  do {
    const page = await listItems(caller, dataset, { split, cursor, limit: 1_000 });
    yield page.data;
    cursor = page.next_cursor ?? undefined;
  } while (cursor);
}

export function isItem(dataset: OwnDataset, id: string): SQL | undefined {
  return and(itemsOf(dataset.id), eq(datasetItems.id, id));
}

export async function getItem({ db }: Caller, dataset: OwnDataset, id: string): Promise<Item> {
  const item = await db.select(itemColumns).from(datasetItems).where(isItem(dataset, id)).get();
  if (!item) throw notFound("item");
  return item;
}

export async function deleteItem(caller: Caller, name: string, id: string): Promise<Deleted> {
  const { db } = caller;
  const dataset = await getDataset(caller, name);
  const when = exists(db.select({ id: datasetItems.id }).from(datasetItems).where(isItem(dataset, id)));
  const [, deleted] = await db.batch([
    audit(caller, { action: "dataset.item_deleted", target: name, details: { item_id: id }, when }),
    db.delete(datasetItems).where(isItem(dataset, id)).returning({ id: datasetItems.id }),
    recount(caller, dataset.id),
  ]);
  if (deleted.length === 0) throw notFound("item");
  return { id, deleted: true };
}
