import { and, eq, ne, type SQL, sql } from "drizzle-orm";
import type { BatchItem } from "drizzle-orm/batch";
import { TASKS } from "../../engine/tasks/index.ts";
import { ServiceError } from "../common/errors.ts";
import { datasetItems } from "../db/tables/datasets.ts";
import { audit } from "../tenants/audit.ts";
import type { Caller } from "../tenants/caller.ts";
import { recount } from "./datasets.ts";
import { MAX_ITEMS } from "./limits.ts";
import { assertNamesChoice, prepareItem } from "./prepare.ts";
import type { Dataset, Item } from "./schemas.ts";

interface RunCase extends Pick<Item, "problem" | "expected"> {
  runId: string;
  /** The item of the run's last feedback, which an edit of its problem may have moved to another family. */
  earlierId: string | null;
  /** Nothing changes unless this still holds when the statements run. */
  when: SQL;
}

/** An item's id, and the statements that store it, for the caller's own transaction. */
export interface PendingCase {
  id: string;
  statements: BatchItem<"sqlite">[];
}

/** The item takes the place of the run's earlier one, under a new id. */
export async function prepareCase(caller: Caller, dataset: Dataset, runCase: RunCase): Promise<PendingCase> {
  const { db } = caller;
  if (!dataset.accepts_feedback && !caller.scopes?.includes("manage")) {
    const message =
      'This dataset is closed to feedback. Leave dataset out, or use a key that also has the scope "manage".';
    throw new ServiceError("insufficient_scope", message, { param: "dataset" });
  }
  const { runId: run_id, earlierId, when, ...values } = runCase;
  const item = prepareItem(TASKS[dataset.task], dataset.shares, { ...values, metadata: { run_id } });
  assertNamesChoice(TASKS[dataset.task], item);
  const { id, family, problem, expected, metadata } = item;
  const ofFamily = sql`from ${datasetItems} indexed by dataset_items_family
    where dataset_id = ${dataset.id} and family = ${family}`;
  const isEarlier = and(
    eq(datasetItems.dataset_id, dataset.id),
    sql`${datasetItems.id} in (select id ${ofFamily} and metadata ->> 'run_id' = ${run_id} union select ${earlierId})`,
    ne(datasetItems.id, id),
  );
  const isFull = dataset.item_count >= MAX_ITEMS && (await db.$count(datasetItems, isEarlier)) === 0;
  if (isFull) throw new ServiceError("too_large", `A dataset may have ${MAX_ITEMS} items. This one is full.`);

  const size = problem.length + expected.length + metadata.length;
  const statements = [
    audit(caller, { action: "dataset.items_added", target: dataset.name, details: { added: 1, run_id }, when }),
    db.insert(datasetItems).select(sql`
      select ${dataset.id}, ${id}, coalesce((select split ${ofFamily} limit 1), ${item.split}),
        ${family}, ${size}, ${problem}, ${expected}, ${metadata}, null, ${caller.actor}, null
      where ${when}`),
    db.delete(datasetItems).where(and(isEarlier, when)),
    recount(caller, dataset.id),
  ];
  return { id, statements };
}
