import { firstJsonValue } from "../../../lib/find-json.ts";
import { isJsonObject, type JsonObject } from "../../../lib/json.ts";
import { trimAny } from "../../../lib/text.ts";
import type { Reply } from "../../domain/model.ts";
import { labelTaggedAnswers, withoutAnswerTags } from "./answer-tags.ts";
import { afterThinking } from "./thinking.ts";

export interface ReplyFormat {
  /** Each field's labels, in the order that the fields are asked for. */
  labels: Record<string, string[]>;
  /** Fields whose label counts only at the start of a line, because their items may hold the same word. */
  lists: string[];
  /** Labels that end the reply when they start a line. */
  endsAt: string[];
  /** Masks the parts of a reply that must not be searched for labels, such as code. */
  maskReply?: ((text: string) => string) | undefined;
}

export interface ReplyFields {
  /** A field's values in the order written. One that the token cap cut short is not among them. */
  all(name: string): string[];
  /** The items of a field that came as a JSON array. */
  items(name: string): unknown[] | null;
  /** What came before the first label: the whole reply where there is none. Empty if the token cap cut it. */
  unlabelled: string;
  /** The text that the token cap cut short, with its field unless it had no label. */
  cut: { name: string | null; text: string } | null;
}

interface Label {
  name: string;
  start: number;
  end: number;
  startsLine: boolean;
}

const PREFACE = /^(?:(?:sure|certainly|ok(?:ay)?|let me|let['’]s|here|to solve)\b[^\d\n]*|(?:#|```).*|.*:)?$/i;
const NEXT_TURN = /^<problem>|^(?:documents: )?<documents>|<\|\w{1,30}\|>/gim;
/** The rules and headings that announce a further example. */
const LEAD_IN = /(?:\n(?:[-=*_]{3,}|[#* ]*(?:another |next )?example\b[^\n]{0,12})?)+$/i;

/** Finds a role's fields in a reply, however the model dressed them up. */
export function readFields(reply: Reply, format: ReplyFormat): ReplyFields {
  const written = resolveAnswerTags(afterThinking(reply.text).replace(/\r\n?/g, "\n"), format);
  const whole = format.maskReply?.(written) ?? written;
  const found = findLabels(whole, format.labels).filter(
    (label) => label.startsLine || !format.lists.includes(label.name),
  );
  // JSON is tried even in a truncated reply: a model can finish it and then write spaces up to the cap.
  const json = firstJsonValue(whole.slice(0, found[0]?.startsLine ? found[0].start : undefined));
  const fromJson = isJsonObject(json) ? readJson(json, format) : null;
  if (fromJson) return fromJson;

  const end = endOfOwnPart(whole, found, format);
  const labels = preferLineStarts(found.filter((label) => label.start < end));
  const parts = [{ name: null, end: 0 }, ...labels].map(({ name, end: start }, index) => ({
    name,
    text: whole.slice(start, labels[index]?.start ?? end),
  }));
  const cut = reply.truncated && end === whole.length ? parts.pop() : undefined;
  return {
    all: (name) => parts.filter((part) => part.name === name).map((part) => tidy(part.text)),
    items: () => null,
    unlabelled: tidy(parts[0]?.text ?? ""),
    cut: cut ?? null,
  };
}

/** An answer in tags counts where the role has an answer and the reply gives it no label. */
function resolveAnswerTags(text: string, { labels: { answer } }: ReplyFormat): string {
  const untagged = withoutAnswerTags(text);
  if (!answer || untagged === text) return untagged;
  const isLabelled = findLabels(untagged, { answer }).length > 0 || isJsonReply(untagged, answer);
  return isLabelled ? untagged : labelTaggedAnswers(text);
}

function isJsonReply(text: string, answer: string[]): boolean {
  const json = firstJsonValue(text);
  return isJsonObject(json) && Object.keys(json).some((key) => nameOf(key, { answer }));
}

const squeeze = (label: string): string => label.toLowerCase().replace(/[\s_-]/g, "");

function nameOf(label: string, labels: Record<string, string[]>): string | undefined {
  return Object.keys(labels).find((name) => labels[name]?.some((known) => squeeze(known) === squeeze(label)));
}

function findLabels(text: string, labels: Record<string, string[]>): Label[] {
  const words = Object.values(labels)
    .flat()
    .sort((a, b) => b.length - a.length)
    .map((label) => label.replace(/[ _]/g, "[ _-]?"))
    .join("|");
  const lineStart = String.raw`^[ \t>#-]{0,9}(?:\d\.[ \t])?`;
  const pattern = new RegExp(
    String.raw`(?:(${lineStart})|(?<=[\s|;,.]))([*_\x60]{0,3})(${words})(?:[*_\x60]{0,3}[ \t]?[:：]((?:\*{2,3}|_{2})?)|(?=\*{0,2}$)(?<=^(?:#.*|\*\*.*))\*{0,2}$)`,
    "gim",
  );
  return [...text.matchAll(pattern)].flatMap((match) => {
    const [all, prefix, opening, label = "", closing = ""] = match;
    const name = nameOf(label, labels);
    // Marks after the colon close the label only if it opened with some; otherwise they belong to the value.
    const end = match.index + all.length - (opening ? 0 : closing.length);
    return name ? [{ name, start: match.index, end, startsLine: prefix !== undefined }] : [];
  });
}

/** A label inside a line counts only for a field that never starts one, as when all the fields share a line. */
function preferLineStarts(labels: Label[]): Label[] {
  const startingLines = new Set(labels.filter((label) => label.startsLine).map((label) => label.name));
  return labels.filter((label) => label.startsLine || !startingLines.has(label.name));
}

/** Where the model goes on to another role's part or to an example of its own making. */
function endOfOwnPart(text: string, labels: Label[], format: ReplyFormat): number {
  const others = [
    ...findLabels(text, { foreign: format.endsAt })
      .filter((label) => label.startsLine)
      .map((label) => label.start),
    ...[...text.matchAll(NEXT_TURN)].map((match) => match.index),
  ].sort((a, b) => a - b);
  // If the reply starts by repeating its input, those labels do not end it.
  const opensWithEcho = PREFACE.test(text.slice(0, others[0]).trim());
  const begins = opensWithEcho ? (labels[0]?.start ?? others[0] ?? 0) : -1;
  const foreign = others.find((start) => start > begins);
  const lineStarts = labels.filter((label) => label.startsLine);
  const first = lineStarts[0]?.name;
  const second = lineStarts.findIndex((label) => label.name !== first);
  const restart = second < 0 ? undefined : lineStarts.slice(second).find((label) => label.name === first);
  const startsOver = first === Object.keys(format.labels)[0] ? restart?.start : undefined;
  const end = Math.min(foreign ?? text.length, startsOver ?? text.length);
  if (end === text.length) return end;
  const from = Math.max(0, end - 200);
  const leadIn = text.slice(from, end).search(LEAD_IN);
  return leadIn < 0 ? end : from + leadIn;
}

/** Drops what the layout left around a value: separators, and half of a fence or of bold marks. */
function tidy(text: string): string {
  let value = trimAny(text, " \t\n|;");
  const fences = [...value.matchAll(/^[ \t]{0,9}```.*$|```$/gm)];
  if (fences.length % 2 === 1) value = value.slice(0, fences.at(-1)?.index).trim();
  if (value.endsWith("**") && value.indexOf("**") === value.length - 2) value = value.slice(0, -2).trim();
  return value;
}

function readJson(json: JsonObject, format: ReplyFormat): ReplyFields | null {
  const values = new Map<string, unknown>();
  for (const [label, value] of Object.entries(json)) {
    const name = nameOf(label, format.labels);
    if (name && value !== null) values.set(name, value);
  }
  if (values.size === 0) return null;
  return {
    all: (name) => (values.has(name) ? [asText(values.get(name))] : []),
    items: (name) => {
      const value = values.get(name);
      return Array.isArray(value) ? value : null;
    },
    unlabelled: "",
    cut: null,
  };
}

export function asText(value: unknown): string {
  return typeof value === "string" ? value.trim() : JSON.stringify(value);
}
