import { endOfBrackets, firstJsonValue } from "../../../lib/find-json.ts";
import { tryParseJson } from "../../../lib/json.ts";
import { trimAny } from "../../../lib/text.ts";
import { mask, unmask } from "./mask.ts";
import { withoutBox } from "./read-conclusion.ts";
import { asText, type ReplyFields } from "./read-fields.ts";

export const MARKS = " \t*_`\"'“”";

const MAX_IDS_LENGTH = 4_000;
const MAX_RANGE = 100;
const NOTHING = /^(?:none|n\/a|null|nothing|-|\[\])?\.?$/i;
const JSON_ANSWER = /^[ \t>#*_-]{0,12}(?:final )?answer[*_]{0,3} ?:[*_\s]{0,12}(?:```\w{0,5}\s{0,9})?(?=[{[])/im;
const BULLET = /^\s*(?:[-*•]|\d{1,3}[.)])\s+/;

export function saysNothing(text: string): boolean {
  return NOTHING.test(trimAny(text, MARKS));
}

export function firstLine(text: string): string {
  return text.trim().split("\n", 1)[0] ?? "";
}

/** The ids of steps (`s3`) and candidates (`c1`) that a text names, with ranges written out. */
export function readIds(text: string): string[] {
  const ids = [
    ...text
      .slice(0, MAX_IDS_LENGTH)
      .toLowerCase()
      .matchAll(/\b([sc])(\d{1,4})(?:\s?(?:-|–|to)\s?\1(\d{1,3}))?\b/g),
  ].flatMap(([, letter, from, to = from]) =>
    Array.from(
      { length: Math.min(Math.max(Number(to) - Number(from) + 1, 1), MAX_RANGE) },
      (_, offset) => `${letter}${Number(from) + offset}`,
    ),
  );
  return [...new Set(ids)];
}

export function readList(reply: ReplyFields, name: string): string[] {
  const lines = reply.items(name)?.map(asText) ?? reply.all(name).flatMap((text) => text.split("\n"));
  return lines.map((line) => line.replace(BULLET, "").trim()).filter((line) => !saysNothing(line));
}

/** A number from 0 to 1, also when written as a percentage. */
export function readConfidence(text = ""): number | null {
  const [, digits, percent] = /^(\d*\.?\d+)\s*(%?)/.exec(trimAny(text, MARKS).slice(0, 20)) ?? [];
  const value = Number(digits) / (percent ? 100 : 1);
  return value >= 0 && value <= 1 ? value : null;
}

/** The last answer that was given, without the emphasis around it or a closing remark after it. */
export function readAnswer(reply: ReplyFields): string | null {
  const text = reply.all("answer").findLast((value) => value !== "");
  return text === undefined || reply.cut?.name === "answer" ? null : bareAnswer(unmask(text));
}

/** Masks an answer that is JSON, whose strings may hold what looks like a label. */
export function maskJsonAnswer(text: string): string {
  const label = JSON_ANSWER.exec(text);
  if (!label) return text;
  const start = label.index + label[0].length;
  const json = text.slice(start, endOfBrackets(text, start) ?? start);
  return tryParseJson(json) === undefined ? text : text.slice(0, start) + mask(json) + text.slice(start + json.length);
}

/** The JSON value that an answer holds, if any, exactly as it would be stored. */
export function jsonValuesIn(answer: string): unknown[] {
  const bare = answer.replace(/^```\w*\n|```$/g, "").trim();
  const value = /^[{[]/.test(bare) ? undefined : tryParseJson(bare);
  const found = value === undefined ? firstJsonValue(bare) : value;
  return found === undefined ? [] : [JSON.parse(JSON.stringify(found))];
}

export function bareAnswer(text: string): string | null {
  const [first = "", next = ""] = text.split("\n").filter((line) => line.trim() !== "");
  const isBrief =
    (first.match(/\p{L}+/gu) ?? []).length <= 6 && !/[:,{[(]\s*$|:\s|^```/.test(first) && !BULLET.test(first);
  const isRemark = /^[*_(]*\p{Lu}\p{L}*[ ,:'’].*(?:[.!?)*:]|\b(?:line|says))\s*$/u.test(next);
  const answer = (isBrief && isRemark ? first : text).trim();
  return withoutBox(answer.replace(/^(\*\*|`)((?:(?!\1).)+)\1\.?$/, "$2").trim()) || null;
}
