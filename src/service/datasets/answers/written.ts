import { MAX_ALTERNATIVES, ruleIn } from "../../../engine/grading/rule.ts";
import { isJsonObject, type JsonObject } from "../../../lib/json.ts";
import { isBlank, isRecord, scalarText, spelled } from "../cells.ts";
import { isInInput, normalName, usualColumns } from "../column-names.ts";
import { badFile, quoted } from "../files/row.ts";
import { asTyped, plain, scalarAsText } from "../files/typed-json.ts";
import type { LaidOut } from "../lay-out.ts";
import type { Note } from "../row-notes.ts";
import type { ReadOptions } from "../schemas.ts";
import { assertGradable, isRubric, readAssertion } from "./assertion.ts";

/** GSM8K's way to end a worked solution with its result. */
const RESULT_MARK = /(?:^|\s)#### ?(-?\$?[\d.,/]+)\s*$/;
const AS_WRITTEN = "To keep answers as they are written, set verbatim.";

interface Setting {
  row: LaidOut;
  problem: unknown;
  options: ReadOptions;
  /** Takes what the expected answer leaves out. */
  metadata: JsonObject;
  note: Note;
}

/** The answer that a cell holds, out of its wrapping. Null where it holds none. */
export function writtenAnswer(cell: unknown, setting: Setting): unknown {
  const { row, problem, options } = setting;
  if (isBlank(cell)) return null;
  const rule = ruleIn(cell);
  if (rule) return rule;
  const isStructured = isJsonObject(problem) && problem.answer_schema != null;
  if (options.verbatim || row.isExport) return scalarAsText(asTyped(cell));

  const spelt = spelled(row, cell);
  const inner = isStructured ? undefined : unwrapped(spelt, setting);
  let value = inner ?? cell;
  const list = inner ?? spelt;
  // A table's `[1, 2]` may be an interval, so only quoted items make a list of it.
  const isList = Array.isArray(list) && (list === value || options.alternatives || list.some(isString));
  if (isList && !isStructured) value = fromList(list, setting) ?? value;
  if (isBlank(value) || (isList && !isStructured && list.length === 0 && !row.isItem)) return null;
  return typeof value === "string" ? fromText(value, setting) : scalarAsText(asTyped(value));
}

/** The texts that an answer is to equal. */
export function textsOf(expected: unknown): string[] {
  if (typeof expected === "string") return isRubric(expected) ? [] : [expected];
  const rule = ruleIn(expected);
  return rule && "$any_of" in rule ? rule.$any_of : [];
}

/** The expected answer with each of those texts changed into one or more others. */
export function withTexts(expected: unknown, change: (text: string) => string | string[]): unknown {
  const texts = textsOf(expected);
  return texts.length === 0 ? expected : anyOf(texts.flatMap(change));
}

function anyOf(texts: string[]): unknown {
  const distinct = [...new Set(texts)];
  if (distinct.length > MAX_ALTERNATIVES) throw badFile(`An item may have ${MAX_ALTERNATIVES} alternatives.`);
  return distinct.length > 1 ? { $any_of: distinct } : distinct[0];
}

const isString = (value: unknown): boolean => typeof value === "string";

function unwrapped(value: unknown, { row, note }: Setting): unknown {
  if (!isRecord(value) || row.isItem) return undefined;
  const column = row.columns.expected ?? "";
  const keys = Object.keys(value).filter((key) => key !== "role");
  const [key = ""] = keys;
  const isWrapper =
    row.columns.problem.some(isInInput) ||
    /^(text|content|value)$/.test(key) ||
    usualColumns(keys, "expected").length > 0;
  if (keys.length === 1 && isWrapper) {
    note(`The expected answer was taken from the field ${quoted([key])} of ${quoted([column])}. ${AS_WRITTEN}`);
    return value[key] ?? "";
  }
  const field = `${column}.${usualColumns(keys, "expected")[0] ?? "FIELD"}`;
  note(
    `${quoted([column])} holds an object, so the answer must be JSON with its fields. To expect one field alone, ` +
      `set expected_column to ${quoted([field])}.`,
  );
  return undefined;
}

/** Undefined where the list is one whole answer. */
function fromList(list: unknown[], { row, options, metadata, note }: Setting): unknown {
  const [first] = list;
  if (options.alternatives) {
    return (
      anyOf(list.filter((each) => !isBlank(each)).map((each) => scalarText(each) ?? JSON.stringify(plain(each)))) ?? ""
    );
  }
  const hint = "If any one of its items is right, set alternatives.";
  if (normalName(row.columns.expected ?? "") === "ideal") {
    if (list.length > 1) {
      metadata.ideal = plain(list);
      note(`The first of several ideal answers is the expected one, and metadata.ideal has all. ${hint}`);
    }
    return first ?? "";
  }
  if (list.length > 1) note(`The expected answer is a list, and an answer must give all of it. ${hint}`);
  return list.length === 1 ? scalarText(first ?? "") : undefined;
}

function fromText(text: string, { row, metadata, note }: Setting): unknown {
  const column = row.columns.expected ?? "";
  const assertion = readAssertion(text);
  if (assertion !== undefined) {
    const isExpected = column.startsWith("__expected") || isRubric(assertion);
    if (!isExpected) note(`equals:, contains: or icontains: was read as an assertion of promptfoo's. ${AS_WRITTEN}`);
    return assertion;
  }
  assertGradable(text, column);
  const result = RESULT_MARK.exec(text)?.[1];
  if (result !== undefined) metadata.solution ??= text;
  return result ?? text;
}
