import type { Task } from "../../engine/domain/task.ts";
import { picksOption } from "../../engine/grading/answer/option.ts";
import { isJsonObject, tryParseJson } from "../../lib/json.ts";
import { invalidField } from "../common/errors.ts";
import { newId } from "../common/ids.ts";
import { readProblem } from "../common/read-problem.ts";
import { assertShortEnough } from "../common/text-length.ts";
import { textsOf } from "./answers/written.ts";
import { scalarAsText } from "./files/typed-json.ts";
import { MAX_ITEM_CHARACTERS } from "./limits.ts";
import type { BySplit, NewItem, Split } from "./schemas.ts";
import { familyOf, splitOf } from "./splits.ts";

/** An item that its task has read, with its values as the JSON that is stored. */
export interface PreparedItem {
  id: string;
  family: string;
  split: Split;
  /** The caller chose the split, so it holds even where the item's family is elsewhere. */
  pinned: boolean;
  /** The problem as its task read it. */
  read: unknown;
  problem: string;
  expected: string;
  metadata: string;
}

export function prepareItem(task: Task, shares: BySplit, item: NewItem): PreparedItem {
  const given = scalarAsText(item.problem);
  assertShortEnough("problem", given);
  if (typeof given !== "string" && !isJsonObject(given)) throw invalidField("problem", "Give text or an object.");
  const { stored, problem } = readProblem(task, given);
  const family = familyOf(task, problem);
  const values = {
    problem: JSON.stringify(stored),
    expected: JSON.stringify(scalarAsText(item.expected ?? null)),
    metadata: JSON.stringify(item.metadata ?? {}),
  };
  const size = values.problem.length + values.expected.length + values.metadata.length;
  if (size > MAX_ITEM_CHARACTERS) {
    throw invalidField("item", `It has ${size} characters as JSON, and the limit is ${MAX_ITEM_CHARACTERS}.`);
  }
  const pinned = item.split !== undefined;
  return { id: newId("itm"), family, split: item.split ?? splitOf(family, shares), pinned, read: problem, ...values };
}

/** An expected answer that is none of its problem's choices would make every answer wrong. */
export function assertNamesChoice(task: Task, { read, expected }: PreparedItem): void {
  const choices = task.choices?.(read);
  const stray = choices && textsOf(JSON.parse(expected)).find((text) => !picksOption(text, choices));
  // A structured answer holds its choice in a field.
  if (stray === undefined || isJsonObject(tryParseJson(stray))) return;
  throw invalidField("expected", "It is none of the problem's choices. Give the letter or the text of one.");
}
