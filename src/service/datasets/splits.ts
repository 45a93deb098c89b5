import type { Task } from "../../engine/domain/task.ts";
import { canonicalJson, isJsonObject, sha256Hex } from "../../lib/json.ts";
import { oneLine } from "../../lib/text.ts";
import { type BySplit, SPLITS, type Split } from "./schemas.ts";

const FAMILY_DIGITS = 16;
/** A shorter text before the options is a stock question, which a whole dataset may share. */
const MIN_STORY_LENGTH = 200;

/** Equal for problems that differ only in spacing or letter case, and for those that their task calls related. */
export function familyOf(task: Task, problem: unknown): string {
  const shared = task.rows?.family?.(problem) ?? withoutChoices(problem);
  const text = JSON.stringify(shared, (_key, value: unknown) =>
    typeof value === "string" ? oneLine(withoutOptions(value).normalize("NFKC").toLowerCase()) : value,
  );
  return sha256Hex(canonicalJson(JSON.parse(text))).slice(0, FAMILY_DIGITS);
}

function withoutChoices(problem: unknown): unknown {
  const isStory = isJsonObject(problem) && typeof problem.text === "string" && problem.text.length >= MIN_STORY_LENGTH;
  return isStory ? { ...problem, choices: undefined } : problem;
}

/** BIG-Bench Hard tells one story several times, with other options to choose from. */
function withoutOptions(text: string): string {
  const end = text.lastIndexOf("\nOptions:\n");
  return end < MIN_STORY_LENGTH ? text : text.slice(0, end);
}

/** Depends on nothing but the family, so neither a file's order nor a later item moves an item. */
export function splitOf(family: string, shares: BySplit): Split {
  const percentile = (Number.parseInt(family.slice(0, 8), 16) / 2 ** 32) * 100;
  if (percentile < shares.train) return "train";
  return percentile < shares.train + shares.val ? "val" : "test";
}

const SPELLINGS: Record<Split, RegExp> = {
  train: /^train(ing)?$/i,
  val: /^(val|valid|validation|dev)$/i,
  test: /^test(ing)?$/i,
};

export function readSplit(text: string): Split | undefined {
  return SPLITS.find((split) => SPELLINGS[split].test(text.trim()));
}
