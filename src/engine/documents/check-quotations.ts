import { tryParseJson } from "../../lib/json.ts";
import { clip, oneLine } from "../../lib/text.ts";
import type { Document } from "../domain/document.ts";
import type { Citation } from "../domain/graph.ts";
import { quotationsIn } from "./json-quotations.ts";
import { withoutInlineMarks, withoutLayout } from "./markdown.ts";
import { UNSPACED } from "./search.ts";

const MAX_CITATIONS = 8;
const WORD_PART = String.raw`(?![${UNSPACED}])[\p{L}\p{N}]`;
const IDLE_SPACE = new RegExp(`(?<!${WORD_PART}) | (?!${WORD_PART})`, "gu");
/** `covered` is no quotation of `uncovered`, nor `$1` of `$1,000`, nor `5` of `-5`, nor `can` of `can't`. */
const INSIDE_WORD = new RegExp(
  String.raw`(?<=(?!\p{sc=Hangul})${WORD_PART})(?=${WORD_PART})|(?<=\d)(?=[.,]\d)|(?<=\d[.,]|−)(?=\d)|(?<=n)(?="t\b)|(?<=\b[Nn]on-)`,
  "uy",
);
/** Stands in for the space in `1, 2`, which keeps two numbers apart. */
const BETWEEN_NUMBERS = /(?<=\d[.,]) (?=\d)/g;
/** A minus sign, as against a dash or the hyphen of a range. */
const MINUS = /(?<=^|[ (])(?<!\d )-(?=\d)/g;
/** A model may copy all of Markdown's marks, only those of the layout, or none. */
const COPIES: ((text: string) => string)[] = [
  (text) => text,
  withoutInlineMarks,
  (text) => withoutInlineMarks(withoutLayout(text)),
];

const evenTexts = new WeakMap<Document, string[]>();

/** The citations, each with its document's id, or the reason why one does not stand. */
export function checkQuotations(documents: readonly Document[], citations: readonly Citation[]): Citation[] | string {
  if (citations.length > MAX_CITATIONS) return `A step may hold at most ${MAX_CITATIONS} quotations.`;
  const found: Citation[] = [];
  for (const { document_id, quote } of citations) {
    const source = sourceOf(documents, { document_id, quote });
    if (!source) return faultIn(documents, { document_id, quote });
    found.push({ document_id: source.id, quote });
  }
  return found;
}

/** Why a quotation in a JSON answer does not stand, or null. One that names no document may quote the problem itself. */
export function falseQuotationIn(answer: string, documents: readonly Document[], problem: string): string | null {
  if (documents.length === 0) return null;
  const sources = [...documents, { id: "", text: problem }];
  const invented = quotationsIn(tryParseJson(answer), documents).find((citation) => !sourceOf(sources, citation));
  return invented ? faultIn(documents, invented) : null;
}

function sourceOf(documents: readonly Document[], { document_id, quote }: Citation): Document | undefined {
  return documents.find((document) => (document_id === "" || document.id === document_id) && holds(document, quote));
}

function faultIn(documents: readonly Document[], { document_id, quote }: Citation): string {
  const words = `"${clip(quote, 80)}"`;
  const elsewhere = documents.find((document) => holds(document, quote));
  if (elsewhere) return `The quotation ${words} is in ${elsewhere.id}, not in ${document_id}.`;
  const place = documents.some(({ id }) => id === document_id) ? document_id : "any document";
  return `The quotation ${words} is not in ${place}. Copy the words exactly.`;
}

function holds(document: Document, quote: string): boolean {
  const texts = evenTexts.get(document) ?? [];
  evenTexts.set(document, texts);
  return COPIES.some((copy, index) => {
    texts[index] ??= evened(copy(document.text));
    return contains(texts[index], evened(copy(quote)));
  });
}

function contains(text: string, wanted: string): boolean {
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
    .replace(MINUS, "−")
    .replace(BETWEEN_NUMBERS, "\n")
    .replace(IDLE_SPACE, "");
}
