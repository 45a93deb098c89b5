import { and, eq, inArray, lt, not, type SQL, sql } from "drizzle-orm";
import type { BatchItem } from "drizzle-orm/batch";
import type { SQLiteColumn } from "drizzle-orm/sqlite-core";
import { letOthersRun, PAUSE, type Paced, type Pause } from "../../lib/pause.ts";
import type { Env } from "../common/env.ts";
import { ServiceError } from "../common/errors.ts";
import { idBoundAt, newId } from "../common/ids.ts";
import { logError } from "../common/log.ts";
import { type Database, database, violates } from "../db/index.ts";
import { datasetItems, datasets, stagedItems } from "../db/tables/datasets.ts";
import { audit } from "../tenants/audit.ts";
import type { Caller } from "../tenants/caller.ts";
import { isNamed, noSuchDataset, recount } from "./datasets.ts";
import { MAX_IMPORT_CHARACTERS, MAX_ITEMS } from "./limits.ts";
import type { PreparedItem } from "./prepare.ts";
import type { Dataset } from "./schemas.ts";

/** A part is one parameter of one query. The largest import has about 260, and makes two queries for each. */
const PART_CHARACTERS = 250_000;
/** Far longer than a request can spend on staging. */
const ABANDONED_MS = 60 * 60_000;

type Destination = Pick<Dataset, "id" | "name" | "item_count">;

/**
 * Stores every item or none, and gives their number. Parts are staged as the items are read, so memory holds one at a
 * time. They are then moved in one by one, since D1 serves nobody else during a transaction, and the last move shows
 * them all. `create` inserts a dataset that is new.
 */
export async function storeItems(
  caller: Caller,
  dataset: Destination,
  items: Iterable<PreparedItem | Pause>,
  create?: () => BatchItem<"sqlite">,
): Promise<number> {
  const { db, tenantId } = caller;
  const importId = newId("imp");
  const isOwn = eq(stagedItems.import_id, importId);
  try {
    let [parts, added] = [0, 0];
    for (const texts of inParts(items, MAX_ITEMS - dataset.item_count)) {
      if (texts === PAUSE) {
        await letOthersRun();
        continue;
      }
      added += texts.length;
      const part = { import_id: importId, part: parts++, tenant_id: tenantId, dataset_id: dataset.id };
      await db.insert(stagedItems).values({ ...part, items: `[${texts.join(",")}]` });
    }
    const rename = (name: string) => db.update(datasets).set({ name }).where(eq(datasets.id, dataset.id));
    const action = create ? "dataset.created" : "dataset.items_added";
    const begin = create ? [create(), rename(dataset.id)] : [];
    const end = [
      ...(create ? [rename(dataset.name)] : []),
      audit(caller, { action, target: dataset.name, details: { added } }),
      recount(caller, dataset.id),
    ];
    for (let part = 0; part < parts; part++) {
      if (part > 0) await letOthersRun();
      const statements = [
        ...(part === 0 ? begin : []),
        moveIn(caller, importId, part, dataset.id),
        db.delete(stagedItems).where(and(isOwn, eq(stagedItems.part, part))),
        ...(part === parts - 1 ? end : []),
      ];
      await db.batch(statements as [BatchItem<"sqlite">, ...BatchItem<"sqlite">[]]);
    }
    return added;
  } catch (error) {
    await discard(db, isOwn).catch((failure) => logError("import.discard_delayed", failure, { id: importId }));
    throw violates(error, "FOREIGN KEY") ? noSuchDataset() : error;
  }
}

/** Reads every item within the same limits, and stores none. */
export async function countItems(
  dataset: Pick<Dataset, "item_count">,
  items: Iterable<PreparedItem | Pause>,
): Promise<number> {
  let count = 0;
  for (const texts of inParts(items, MAX_ITEMS - dataset.item_count)) {
    if (texts === PAUSE) await letOthersRun();
    else count += texts.length;
  }
  return count;
}

/** Yields each part's items, as JSON. */
function* inParts(items: Iterable<PreparedItem | Pause>, room: number): Paced<string[]> {
  let part: string[] = [];
  let count = 0;
  let total = 0;
  let staged = 0;
  for (const item of items) {
    if (item === PAUSE) {
      yield item;
      continue;
    }
    const { id, split, pinned, family, problem, expected, metadata } = item;
    if (++count > room) {
      throw new ServiceError("too_large", `A dataset may have ${MAX_ITEMS} items. This one has room for ${room}.`);
    }
    const json = `["${id}","${split}",${pinned},"${family}",${problem},${expected},${metadata}]`;
    part.push(json);
    total += json.length;
    if (total > MAX_IMPORT_CHARACTERS) {
      const limit = `The items may have ${MAX_IMPORT_CHARACTERS} characters as JSON.`;
      throw new ServiceError("too_large", `${limit} Remove the columns that are not needed.`);
    }
    if (total - staged < PART_CHARACTERS) continue;
    yield part;
    part = [];
    staged = total;
  }
  if (part.length > 0) yield part;
}

/** An item joins the split that its family is already in, which differs from its hash's where a file chose it. */
function moveIn({ db, actor }: Caller, importId: string, part: number, datasetId: string): BatchItem<"sqlite"> {
  return db.insert(datasetItems).select(sql`
    select ${datasetId}, item.value ->> 0,
      coalesce(
        iif(item.value ->> 2, null, (select split from ${datasetItems} indexed by dataset_items_family
          where dataset_id = ${datasetId} and family = item.value ->> 3 limit 1)),
        item.value ->> 1),
      item.value ->> 3, length(item.value), item.value -> 4, item.value -> 5, item.value -> 6, staged.import_id,
      ${actor}, null
    from ${stagedItems} as staged, json_each(staged.items) as item
    where staged.import_id = ${importId} and staged.part = ${part}`);
}

/** Undoes the imports that have these staged parts. One that has ended has none, so it is safe from this. */
async function discard(db: Database, parts: SQL): Promise<void> {
  const staged = (column: SQLiteColumn) => db.select({ column }).from(stagedItems).where(parts);
  const [imports, destinations] = [staged(stagedItems.import_id), staged(stagedItems.dataset_id)];
  await db.batch([
    db.delete(datasets).where(and(inArray(datasets.id, destinations), not(isNamed))),
    db
      .delete(datasetItems)
      .where(and(inArray(datasetItems.dataset_id, destinations), inArray(datasetItems.import_id, imports))),
    db.delete(stagedItems).where(parts),
  ]);
}

/** Removes what an import had written when its Worker died. */
export function discardAbandonedImports(env: Env): Promise<void> {
  return discard(database(env), lt(stagedItems.import_id, idBoundAt("imp", Date.now() - ABANDONED_MS)));
}
