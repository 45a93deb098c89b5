import { and, count, eq, gte, inArray, sql } from "drizzle-orm";
import { TASKS } from "../../engine/tasks/index.ts";
import { PAUSE, type Paced } from "../../lib/pause.ts";
import { ServiceError } from "../common/errors.ts";
import { isoTime, newId } from "../common/ids.ts";
import { violates } from "../db/index.ts";
import { datasetItems, datasets } from "../db/tables/datasets.ts";
import type { Caller } from "../tenants/caller.ts";
import { findDataset, getDataset, itemsOf } from "./datasets.ts";
import type { PreparedItem } from "./prepare.ts";
import { type ItemReading, readItems } from "./read-items.ts";
import {
  type AppendQuery,
  type BySplit,
  type Dataset,
  type FileReading,
  type Imported,
  type ImportPreview,
  type ImportQuery,
  SPLITS,
} from "./schemas.ts";
import { countItems, storeItems } from "./store.ts";

const PREVIEWED_ITEMS = 5;

export async function importDataset(
  caller: Caller,
  query: ImportQuery,
  file: Uint8Array,
): Promise<Imported | ImportPreview> {
  const { name, task, splits: shares, dry_run, ...options } = query;
  const message = `A dataset named "${name}" exists. Append to it, or choose another name.`;
  const taken = new ServiceError("already_exists", message, { param: "name" });
  if (await findDataset(caller, name)) throw taken;
  const job = new Job(file, { task: TASKS[task], shares, options });
  if (dry_run) return preview(job, { task, shares, item_count: 0, splits: { train: 0, val: 0, test: 0 } });

  const id = newId("ds");
  const row = { id, tenant_id: caller.tenantId, name, task, shares, counts: {}, created_at: isoTime() };
  const create = () => caller.db.insert(datasets).values({ ...row, reading: job.reading });
  const added = await storeItems(caller, { id, name, item_count: 0 }, job.items(), create).catch((error: unknown) => {
    throw violates(error, "UNIQUE") ? taken : error;
  });
  return imported(await getDataset(caller, name), added, job.reading);
}

export async function appendFile(
  caller: Caller,
  name: string,
  { dry_run, ...options }: AppendQuery,
  file: Uint8Array,
): Promise<Imported | ImportPreview> {
  const dataset = await getDataset(caller, name);
  const job = new Job(file, { task: TASKS[dataset.task], shares: dataset.shares, options, earlier: dataset.reading });
  if (dry_run) return preview(job, dataset);
  const added = await storeItems(caller, dataset, job.items());
  const result = imported(await getDataset(caller, name), added, job.reading);
  const disputed = await countDisputed(caller, dataset.id, job.first[0]?.id ?? "");
  if (disputed > 0) {
    result.warnings.push(
      `The dataset already had ${disputed} of these problems, with an answer that is written otherwise.`,
    );
  }
  return result;
}

/** One reading of a file, and what is known of it once its items have passed. */
class Job {
  readonly first: PreparedItem[] = [];
  readonly splits: BySplit = { train: 0, val: 0, test: 0 };
  readonly #file: Uint8Array;
  readonly #setting: ItemReading;

  constructor(file: Uint8Array, setting: ItemReading) {
    this.#file = file;
    this.#setting = setting;
  }

  *items(): Paced<PreparedItem> {
    for (const item of readItems(this.#file, this.#setting)) {
      if (item !== PAUSE) this.splits[item.split]++;
      if (item !== PAUSE && this.first.length < PREVIEWED_ITEMS) this.first.push(item);
      yield item;
    }
  }

  get fileColumns(): string[] {
    return this.#setting.fileColumns ?? [];
  }

  get reading(): FileReading {
    if (!this.#setting.result) throw new Error("The file has not been read to its end.");
    return this.#setting.result;
  }
}

async function preview(
  job: Job,
  dataset: Pick<Dataset, "task" | "shares" | "item_count" | "splits">,
): Promise<ImportPreview> {
  const item_count = await countItems(dataset, job.items());
  const { reading, splits } = job;
  const items = job.first.map(({ problem, expected, metadata, split }) => ({
    problem: JSON.parse(problem),
    expected: JSON.parse(expected),
    split,
    metadata: JSON.parse(metadata),
  }));
  const warnings = [...reading.warnings, ...emptySplits(dataset.shares, dataset.splits, splits)];
  const columns = { columns: reading.columns, file_columns: job.fileColumns };
  return { dry_run: true, task: dataset.task, item_count, splits, ...columns, reading, warnings, items };
}

function imported(dataset: Dataset, added: number, reading: FileReading): Imported {
  const warnings = [...reading.warnings, ...emptySplits(dataset.shares, dataset.splits)];
  return { ...dataset, added, columns: reading.columns, reading, warnings };
}

function emptySplits(shares: BySplit, ...counts: BySplit[]): string[] {
  const empty = SPLITS.filter((split) => shares[split] > 0 && counts.every((each) => each[split] === 0));
  return empty.length > 0 ? [`No item is in ${empty.join(" or ")}. Add items, or evaluate on the split "all".`] : [];
}

/** The problems that have one answer among the items before `firstNew`, and another among the rest. */
async function countDisputed({ db }: Caller, datasetId: string, firstNew: string): Promise<number> {
  const { id, family, problem, expected } = datasetItems;
  const isNew = gte(id, firstNew);
  const families = db
    .select({ family })
    .from(datasetItems)
    .where(and(eq(datasetItems.dataset_id, datasetId), isNew));
  const disputed = db
    .select({ family })
    .from(datasetItems)
    .where(and(itemsOf(datasetId), inArray(family, families)))
    .groupBy(family, problem)
    .having(sql`not min(${isNew}) and count(distinct ${expected}) > count(distinct iif(${isNew}, null, ${expected}))`)
    .as("disputed");
  const [found] = await db.select({ problems: count() }).from(disputed);
  return found?.problems ?? 0;
}
