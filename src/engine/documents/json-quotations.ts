import { isJsonObject, type JsonObject } from "../../lib/json.ts";
import type { Document } from "../domain/document.ts";
import type { Citation } from "../domain/graph.ts";
import { saysNothing } from "../prompting/replies/read-values.ts";
import { UNSPACED } from "./search.ts";

// These match a field's name in snake case.
const QUOTE_FIELD = /(?:^|_)(?:quote|quotation|excerpt)s?(?:_text)?$|^quoted_text$/;
const CITATION_FIELD = /(?:^|_)(?:citation|quote|quotation|excerpt)s?$/;
const ID_FIELD = /^doc(?:ument)?_id$/;
const SOURCE_FIELD = /^(?:doc|document|source|source_id|id)$/;
const WORD = new RegExp(String.raw`[${UNSPACED}]{2}|\p{L}+`, "gu");
/** A shorter `quote` that names no document may be a price, such as "$120 a year". */
const MIN_WORDS = 3;

/** The quotations in a JSON value, which are known by the names of their fields. An id that is not given is empty. */
export function quotationsIn(json: unknown, documents: readonly Document[]): Citation[] {
  const found: Citation[] = [];
  // A list, and not recursion, since an answer may be nested deeply.
  const places = [{ value: json, field: "", document_id: "" }];
  for (const { value, field, document_id } of places) {
    if (Array.isArray(value)) {
      for (const item of value) places.push({ value: item, field, document_id });
    } else if (isJsonObject(value)) {
      const id = documentIdIn(value, documents) ?? document_id;
      for (const [name, item] of Object.entries(value)) {
        const isQuote = name === "text" && CITATION_FIELD.test(field);
        places.push({ value: item, field: isQuote ? "quote" : snakeCase(name), document_id: id });
      }
    } else if (typeof value === "string" && QUOTE_FIELD.test(field) && isQuotation(value, document_id)) {
      found.push({ document_id, quote: value });
    }
  }
  return found;
}

function isQuotation(text: string, documentId: string): boolean {
  return !saysNothing(text) && (documentId !== "" || (text.match(WORD)?.length ?? 0) >= MIN_WORDS);
}

/** A field such as `source` may hold anything, so it names a document only if there is one with that id. */
function documentIdIn(object: JsonObject, documents: readonly Document[]): string | undefined {
  for (const [name, value] of Object.entries(object)) {
    const field = snakeCase(name);
    if (typeof value !== "string") continue;
    if (ID_FIELD.test(field) || (SOURCE_FIELD.test(field) && documents.some(({ id }) => id === value))) return value;
  }
  return undefined;
}

function snakeCase(name: string): string {
  return name.replace(/(?<=[a-z])(?=[A-Z])|[ -]/g, "_").toLowerCase();
}
