import { type ChangeObject, diffLines, diffWordsWithSpace } from "diff";
import { isJsonObject } from "../../../src/lib/json.ts";
import { asText } from "../../lib/format.ts";

export type Part = Pick<ChangeObject<string>, "value" | "added" | "removed">;

export interface Change {
  /** Such as `roles.cot.instruction`. */
  path: string;
  before: string;
  after: string;
  /** Null where the two have too little in common. */
  parts: Part[] | null;
}

/** Past this, a text was rewritten: marking words would be slow, and harder to read. */
const MOST_EDITS = 300;

/** Every setting that differs. Text is compared word by word, and lists line by line. */
export function changesBetween(before: unknown, after: unknown, path = ""): Change[] {
  if (isJsonObject(before) && isJsonObject(after)) {
    const [old, now] = [new Map(Object.entries(before)), new Map(Object.entries(after))];
    const keys = [...new Set([...old.keys(), ...now.keys()])];
    return keys.flatMap((key) => changesBetween(old.get(key), now.get(key), path ? `${path}.${key}` : key));
  }
  return JSON.stringify(before) === JSON.stringify(after) ? [] : [changeOf(path, before, after)];
}

function changeOf(path: string, before: unknown, after: unknown): Change {
  const show = (value: unknown): string => (value === undefined ? "" : asText(value, 2));
  const [old, now] = [show(before), show(after)];
  const options = { maxEditLength: MOST_EDITS };
  const isProse = typeof before === "string" && typeof after === "string" && /\s/.test(old + now);
  const parts = isProse ? diffWordsWithSpace(old, now, options) : diffLines(old, now, options);
  const shared =
    parts?.reduce((sum, part) => sum + (part.added || part.removed ? 0 : part.value.trim().length), 0) ?? 0;
  const isEdit =
    parts !== undefined && (!old.concat(now).includes(" ") || 4 * shared >= Math.min(old.length, now.length));
  return { path, before: old, after: now, parts: isEdit ? parts : null };
}
