import { and, eq, exists, ne, sql } from "drizzle-orm";
import { alias } from "drizzle-orm/sqlite-core";
import type { Task } from "../../engine/domain/task.ts";
import { TASKS } from "../../engine/tasks/index.ts";
import { invalidField, notFound } from "../common/errors.ts";
import { isoTime } from "../common/ids.ts";
import { datasetItems } from "../db/tables/datasets.ts";
import { audit } from "../tenants/audit.ts";
import type { Caller } from "../tenants/caller.ts";
import { assertGradable, readAssertion } from "./answers/assertion.ts";
import { isBlank } from "./cells.ts";
import { getDataset, recount } from "./datasets.ts";
import { getItem, isItem, itemColumns } from "./items.ts";
import { assertNamesChoice, prepareItem } from "./prepare.ts";
import type { Item, ItemPatch } from "./schemas.ts";

/** Writes only the fields that are given, so that two edits of different fields both hold. */
export async function editItem(caller: Caller, name: string, id: string, patch: ItemPatch): Promise<Item> {
  const { db } = caller;
  const dataset = await getDataset(caller, name);
  const before = await getItem(caller, dataset, id);
  const task: Task = TASKS[dataset.task];
  const expected = patch.expected === undefined ? before.expected : readExpected(patch.expected);
  const item = prepareItem(task, dataset.shares, { ...before, problem: patch.problem ?? before.problem, expected });
  if (patch.problem !== undefined || patch.expected !== undefined) assertNamesChoice(task, item);

  // A problem that has become another's duplicate joins that one's split, as it would if it were appended.
  const other = alias(datasetItems, "other");
  const relative = db
    .select({ split: other.split })
    .from(other)
    .where(and(eq(other.dataset_id, dataset.id), eq(other.family, item.family), ne(other.id, id)))
    .limit(1);
  const joined = sql`iif(${datasetItems.family} = ${item.family}, null, (${relative}))`;
  const changes = {
    ...(patch.problem !== undefined && {
      problem: sql`${item.problem}`,
      family: item.family,
      split: sql`coalesce(${joined}, ${datasetItems.split})`,
    }),
    ...(patch.expected !== undefined && { expected: sql`${item.expected}` }),
    ...(patch.split && { split: patch.split }),
    size: item.problem.length + item.expected.length + item.metadata.length,
    edited_at: isoTime(),
  };
  const when = exists(db.select({ id: datasetItems.id }).from(datasetItems).where(isItem(dataset, id)));
  const details = { item_id: id, fields: Object.keys(patch) };
  const [, [edited]] = await db.batch([
    audit(caller, { action: "dataset.item_edited", target: name, details, when }),
    db.update(datasetItems).set(changes).where(isItem(dataset, id)).returning(itemColumns),
    recount(caller, dataset.id),
  ]);
  if (!edited) throw notFound("item");
  return edited;
}

function readExpected(given: unknown): unknown {
  if (typeof given !== "string") return given;
  if (isBlank(given)) throw invalidField("expected", "It is empty. Send null for an item that a check will grade.");
  assertGradable(given, "expected");
  return readAssertion(given) ?? given;
}
