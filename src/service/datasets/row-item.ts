import type { Task } from "../../engine/domain/task.ts";
import { isJsonObject, type JsonObject } from "../../lib/json.ts";
import { withoutUnsetFields } from "../common/null-fields.ts";
import { type Columns, normalName } from "./columns.ts";
import { badFile, quoted, type Row } from "./files/row.ts";
import { asTyped, parseTyped, plain, scalarAsText } from "./files/typed-json.ts";
import { isMessages, readMessages } from "./messages.ts";
import type { NewItem, Split } from "./schemas.ts";
import { readSplit } from "./splits.ts";

/** GSM8K's way to end a worked solution with its result. */
const RESULT_MARK = /(?:^|\s)#### ?(-?\$?[\d.,/]+)\s*$/;
const METADATA_NAMES = new Map([
  ["level", "level"],
  ["difficulty", "level"],
  ["subject", "subject"],
]);

const isBlank = (value: unknown): boolean => value == null || (typeof value === "string" && value.trim() === "");

export function itemOf(row: Row, columns: Columns, task: Task, warnings: Set<string>): NewItem {
  const metadata = metadataOf(row, columns);
  const { problem, reply } = problemOf(row, columns, task);
  let expected = columns.expected === undefined ? reply : row.cells.get(columns.expected);
  if (Array.isArray(expected) && normalName(columns.expected ?? "") === "ideal") {
    if (expected.length > 1) {
      metadata.ideal = plain(expected);
      warnings.add("Some rows have several ideal answers. The first is the expected one, and metadata.ideal has all.");
    }
    expected = expected[0];
  }
  const result = typeof expected === "string" ? RESULT_MARK.exec(expected)?.[1] : undefined;
  if (result !== undefined) metadata.solution ??= expected;
  return {
    problem,
    expected: isBlank(expected) ? null : (result ?? asTyped(expected)),
    split: splitIn(row, columns),
    metadata,
  };
}

function problemOf(row: Row, columns: Columns, task: Task): { problem: unknown; reply?: string | undefined } {
  const typed = columns.problem === undefined ? undefined : row.cells.get(columns.problem);
  const value = structured(row, typed);
  const { text, reply } = isMessages(value) ? readMessages(value) : { text: undefined, reply: undefined };
  // Text that merely looks like JSON stays text.
  const isOwnObject = isJsonObject(value) && task.problem.safeParse(withoutUnsetFields(task.problem, value)).success;
  const whole = text ?? (isOwnObject ? value : asTyped(typed));

  const fields: JsonObject = {};
  for (const [field, name] of columns.fields) {
    if (!isBlank(row.cells.get(name))) fields[field] = structured(row, row.cells.get(name));
  }
  if (Object.keys(fields).length === 0) return { problem: whole ?? "", reply };
  const words = whole != null && { text: scalarAsText(whole) };
  const object = { ...(isJsonObject(whole) ? whole : words), ...fields };
  return { problem: task.rows?.problemOf?.(object) ?? object, reply };
}

/** The list or object that a table's cell spells as JSON, else the value itself. */
function structured({ isText }: Row, value: unknown): unknown {
  if (!isText || typeof value !== "string" || !/^\s*[[{]/.test(value)) return plain(value);
  try {
    return plain(parseTyped(value));
  } catch {
    return value;
  }
}

function splitIn({ cells }: Row, columns: Columns): Split | undefined {
  const value = columns.split === undefined ? undefined : cells.get(columns.split);
  if (isBlank(value)) return undefined;
  const text = typeof value === "string" ? value : JSON.stringify(plain(value));
  const split = readSplit(text);
  if (split) return split;
  throw badFile(`${quoted([text])} is no split. Write train, val or test, or set split_column to none.`);
}

function metadataOf(row: Row, { problem, expected, split, fields }: Columns): JsonObject {
  const used = new Set([problem, expected, split, ...fields.values()]);
  const entries: [string, unknown][] = [];
  for (const [name, value] of row.cells) {
    if (used.has(name) || isBlank(value)) continue;
    const normal = normalName(name);
    const inner = normal === "metadata" ? structured(row, value) : undefined;
    const key = METADATA_NAMES.get(normal) ?? name;
    if (isJsonObject(inner)) entries.push(...Object.entries(inner));
    else entries.push([row.cells.has(key) ? name : key, plain(value)]);
  }
  return Object.fromEntries(entries);
}
