import { eq, lt, sql } from "drizzle-orm";
import type { BatchItem } from "drizzle-orm/batch";
import type { Env } from "../common/env.ts";
import { ServiceError } from "../common/errors.ts";
import { idBoundAt, newId } from "../common/ids.ts";
import { logError } from "../common/log.ts";
import { database, violates } from "../db/index.ts";
import { datasetItems, stagedItems } from "../db/tables/datasets.ts";
import { audit } from "../tenants/audit.ts";
import type { Caller } from "../tenants/caller.ts";
import { noSuchDataset, recount } from "./datasets.ts";
import { MAX_IMPORT_CHARACTERS, MAX_ITEMS } from "./limits.ts";
import type { PreparedItem } from "./prepare.ts";
import type { Dataset } from "./schemas.ts";

/** A part is one parameter of one query. The largest import has about 260 of them. */
const PART_CHARACTERS = 250_000;
/** Far longer than a request can spend on staging. */
const ABANDONED_MS = 60 * 60_000;

type Destination = Pick<Dataset, "id" | "name" | "item_count">;

/**
 * Stores every item or none, and gives their number. Parts are staged as the items are read, so memory holds one at a
 * time. One transaction then runs `create`, for a dataset that is new, and moves the parts in.
 */
export async function storeItems(
  caller: Caller,
  dataset: Destination,
  items: Iterable<PreparedItem>,
  create?: BatchItem<"sqlite">,
): Promise<number> {
  const { db, tenantId } = caller;
  const importId = newId("imp");
  const discard = db.delete(stagedItems).where(eq(stagedItems.import_id, importId));
  try {
    let [part, added] = [0, 0];
    for (const texts of inParts(items, MAX_ITEMS - dataset.item_count)) {
      added += texts.length;
      const json = `[${texts.join(",")}]`;
      await db.insert(stagedItems).values({ import_id: importId, part: part++, tenant_id: tenantId, items: json });
    }
    const action = create ? "dataset.created" : "dataset.items_added";
    await db.batch([
      audit(caller, { action, target: dataset.name, details: { added } }),
      ...(create ? [create] : []),
      moveIn(caller, importId, dataset.id),
      discard,
      recount(caller, dataset.id),
    ]);
    return added;
  } catch (error) {
    await discard.catch((failure) => logError("import.discard_delayed", failure, { id: importId }));
    throw violates(error, "FOREIGN KEY") ? noSuchDataset() : error;
  }
}

/** Yields each part's items, as JSON. */
function* inParts(items: Iterable<PreparedItem>, room: number): Generator<string[]> {
  let part: string[] = [];
  let count = 0;
  let total = 0;
  let staged = 0;
  for (const { id, split, pinned, family, problem, expected, metadata } of items) {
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
function moveIn({ db }: Caller, importId: string, datasetId: string): BatchItem<"sqlite"> {
  return db.insert(datasetItems).select(sql`
    select ${datasetId}, item.value ->> 0,
      coalesce(
        iif(item.value ->> 2, null, (select split from ${datasetItems} indexed by dataset_items_family
          where dataset_id = ${datasetId} and family = item.value ->> 3 limit 1)),
        item.value ->> 1),
      item.value ->> 3, length(item.value), item.value -> 4, item.value -> 5, item.value -> 6
    from ${stagedItems} as staged, json_each(staged.items) as item
    where staged.import_id = ${importId}`);
}

/** Removes what an import had staged when its Worker died. */
export async function discardAbandonedImports(env: Env): Promise<void> {
  await database(env)
    .delete(stagedItems)
    .where(lt(stagedItems.import_id, idBoundAt("imp", Date.now() - ABANDONED_MS)));
}
