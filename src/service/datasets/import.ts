import { TASKS } from "../../engine/tasks/index.ts";
import { ServiceError } from "../common/errors.ts";
import { isoTime, newId } from "../common/ids.ts";
import { violates } from "../db/index.ts";
import { datasets } from "../db/tables/datasets.ts";
import type { Caller } from "../tenants/caller.ts";
import { findDataset, getDataset } from "./datasets.ts";
import { type ItemReading, readItems } from "./read-items.ts";
import { type Dataset, type Imported, type ImportQuery, type ReadOptions, SPLITS } from "./schemas.ts";
import { storeItems } from "./store.ts";

export async function importDataset(caller: Caller, query: ImportQuery, file: Uint8Array): Promise<Imported> {
  const { name, task, splits: shares, ...options } = query;
  const taken = new ServiceError(
    "already_exists",
    `A dataset named "${name}" exists. Append to it, or choose another name.`,
    {
      param: "name",
    },
  );
  if (await findDataset(caller, name)) throw taken;
  const id = newId("ds");
  const create = caller.db
    .insert(datasets)
    .values({ id, tenant_id: caller.tenantId, name, task, shares, counts: {}, created_at: isoTime() });
  const reading = { task: TASKS[task], shares, options, warnings: new Set<string>() };
  const items = readItems(file, reading);
  const added = await storeItems(caller, { id, name, item_count: 0 }, items, create).catch((error: unknown) => {
    throw violates(error, "UNIQUE") ? taken : error;
  });
  return imported(await getDataset(caller, name), added, reading);
}

export async function appendFile(
  caller: Caller,
  name: string,
  options: ReadOptions,
  file: Uint8Array,
): Promise<Imported> {
  const dataset = await getDataset(caller, name);
  const reading = { task: TASKS[dataset.task], shares: dataset.shares, options, warnings: new Set<string>() };
  const items = readItems(file, reading);
  const added = await storeItems(caller, dataset, items);
  return imported(await getDataset(caller, name), added, reading);
}

function imported(dataset: Dataset, added: number, { columns, warnings }: ItemReading): Imported {
  const empty = SPLITS.filter((split) => dataset.splits[split] === 0 && dataset.shares[split] > 0);
  if (empty.length > 0) warnings.add(`No item is in ${empty.join(" or ")}. Add items, or evaluate on the split "all".`);
  return { ...dataset, added, columns, warnings: [...warnings] };
}
