import { isJsonObject } from "../../../lib/json.ts";
import { oneLine, trimAny } from "../../../lib/text.ts";
import type { Citation } from "../../domain/graph.ts";
import { mask } from "./mask.ts";
import { asText } from "./read-fields.ts";
import { saysNothing } from "./read-values.ts";

export const QUOTE_TAGS = "quotes?|quotation|citations?|cites?";
const QUOTED = new RegExp(
  String.raw`((?:${QUOTE_TAGS})\*{0,2} ?:[^"“|\n]{0,110}["“])(.{1,4000}?)(?=["”][^"”|\n]{0,110}(?:\||$))`,
  "gim",
);
/** A quotation that is never closed must not run on into the next candidate, or the next quotation. */
const NEXT = String.raw`\n[ \t*•-]{0,9}c\d{1,3}\*{0,2}:|(?:${QUOTE_TAGS})\*{0,2} ?:`;
const INNER_QUOTATION = String.raw`(?<=[\s(])["“][^\s|"“”][^"“”\n]{0,200}["”]`;
const OVER_LINES = new RegExp(
  String.raw`(?:${QUOTE_TAGS})\*{0,2} ?:[^"“|\n]{0,110}["“](?:(?!${NEXT})[^"“”]|${INNER_QUOTATION}){1,4000}["”]`,
  "gi",
);
const PARTS = /^([^"“„«「]*)["“„«「](.*)["”“»」]([^"”“»」]*)$/s;
const SINGLY_QUOTED = /^([^'‘]*)(?<!\w)['‘](.*)['’]([^'’]*)$/s;

/** Puts each quotation on one line, so that its later lines are not read as labels or as candidates. */
export function joinQuotedLines(reply: string): string {
  return reply.replace(OVER_LINES, (quotation) => quotation.replaceAll("\n", " "));
}

/** Masks quotations, which may hold text such as `| uses:`. */
export function maskQuotations(block: string): string {
  return block.replace(QUOTED, (_all, lead: string, quote: string) => lead + mask(quote));
}

/** Reads `policy "its words"`, with the id before or after. Where the id is missing, it is left empty. */
export function readCitations(value: string): Citation[] {
  return oneLine(value)
    .split(/(?<=["”]); (?=[\w.-]+:? ["“])/)
    .flatMap((text) => {
      const [, before = "", quote = text, after = ""] = PARTS.exec(text) ?? SINGLY_QUOTED.exec(text) ?? [];
      return saysNothing(quote) ? [] : [{ document_id: idIn(before) || idIn(after), quote: quote.trim() }];
    });
}

function idIn(text: string): string {
  const id = trimAny(text, " :,.*`–—-");
  return /^[[(](.*)[\])]$/.exec(id)?.[1] ?? id;
}

export function showCitation({ document_id, quote }: Citation): string {
  return `quote: ${document_id} "${quote}"`;
}

/** The citations of a candidate that came as JSON, as the lines that any other would have. */
export function citationLines(citations: unknown): string[] {
  return [citations ?? []].flat().map((each: unknown) => {
    const { document_id = "", quote = "" } = isJsonObject(each) ? each : {};
    return `quote: ${oneLine(typeof each === "string" ? each : `${asText(document_id)} "${asText(quote)}"`)}`;
  });
}
