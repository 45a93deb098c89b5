import { clip, oneLine } from "../../lib/text.ts";
import type { Document } from "../domain/document.ts";
import type { Citation } from "../domain/graph.ts";
import { UNSPACED } from "./search.ts";

const MAX_CITATIONS = 8;
const WORD_PART = String.raw`(?![${UNSPACED}])[\p{L}\p{N}]`;
const IDLE_SPACE = new RegExp(`(?<!${WORD_PART}) | (?!${WORD_PART})`, "gu");
/** `covered` is no quotation of `uncovered`, nor `$1` of `$1,000`. */
const INSIDE_WORD = new RegExp(
  String.raw`(?<=(?!\p{sc=Hangul})${WORD_PART})(?=${WORD_PART})|(?<=\d)(?=[.,]\d)|(?<=\d[.,])(?=\d)`,
  "uy",
);
/** Stands in for the space in `1, 2`, which keeps two numbers apart. */
const BETWEEN_NUMBERS = /(?<=\d[.,]) (?=\d)/g;

const evenTexts = new WeakMap<Document, string>();

/** The citations, each with its document's id, or the reason why one does not stand. */
export function checkQuotations(documents: readonly Document[], citations: readonly Citation[]): Citation[] | string {
  if (citations.length > MAX_CITATIONS) return `A step may hold at most ${MAX_CITATIONS} quotations.`;
  const found: Citation[] = [];
  for (const { document_id, quote } of citations) {
    const named = documents.filter(({ id }) => document_id === "" || id === document_id);
    const source = named.find((document) => holds(document, quote));
    if (!source) return faultIn(documents, { document_id, quote });
    found.push({ document_id: source.id, quote });
  }
  return found;
}

function faultIn(documents: readonly Document[], { document_id, quote }: Citation): string {
  const words = `"${clip(quote, 80)}"`;
  const elsewhere = documents.find((document) => holds(document, quote));
  if (elsewhere) return `The quotation ${words} is in ${elsewhere.id}, not in ${document_id}.`;
  const place = documents.some(({ id }) => id === document_id) ? document_id : "any document";
  return `The quotation ${words} is not in ${place}. Copy the words exactly.`;
}

function holds(document: Document, quote: string): boolean {
  const text = evenTexts.get(document) ?? evened(document.text);
  evenTexts.set(document, text);
  const wanted = evened(quote);
  if (!/[\p{L}\p{N}]/u.test(wanted)) return false;
  const forms = [
    wanted.replace(/\p{L}/u, (first) => first.toLowerCase()),
    wanted.replace(/\p{L}/u, (first) => first.toUpperCase()),
  ];
  return forms.some((form) => {
    for (let at = text.indexOf(form); at >= 0; at = text.indexOf(form, at + 1)) {
      if (!splitsWord(text, at) && !splitsWord(text, at + form.length)) return true;
    }
    return false;
  });
}

function splitsWord(text: string, at: number): boolean {
  INSIDE_WORD.lastIndex = at;
  return INSIDE_WORD.test(text);
}

/** Without the differences that copying brings. A prompt shows some `<` as `&lt;`. */
function evened(text: string): string {
  return oneLine(text.normalize("NFC").replace(/\p{Cf}/gu, ""))
    .replace(/['‘’‚“”„«»]/g, '"')
    .replaceAll("&lt;", "<")
    .replace(BETWEEN_NUMBERS, "\n")
    .replace(IDLE_SPACE, "");
}
