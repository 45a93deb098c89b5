import { type DocumentSet, leading, type Passage, tokensOf } from "../domain/document.ts";
import type { Role, RoleInput } from "../domain/role.ts";
import { outlineOf } from "./outline.ts";
import { Search } from "./search.ts";
import { type Table, tablesOf } from "./tables.ts";

/** A model can copy the numbers of a shorter table, but loses count in a longer one. */
const LONG_ROWS = 40;

const searches = new WeakMap<DocumentSet["documents"], Search>();

export interface Selection {
  /** A long table is shown by its outline too. */
  outlinesTables?: boolean;
  warn?(message: string): void;
}

/** Adds the passages that matter most to a role's input, within the tokens that the version allows for documents. */
export function withPassages(
  input: RoleInput,
  role: Role,
  documentSet: DocumentSet | undefined,
  { outlinesTables, warn }: Selection = {},
): RoleInput {
  if (!documentSet || documentSet.documents.length === 0) return input;
  const long = outlinesTables ? longTables(documentSet) : [];
  const outlines = long.map(({ table, passages }) => outlineOf(table, (passages[0]?.position ?? 0) - 0.5));
  // A program reads the rows itself, so they would only lengthen its writer's prompt.
  const hidden = new Set(role.writesPrograms ? long.flatMap(({ passages }) => passages) : []);
  const ranked = searchOf(documentSet).rank(role.queries(input.fields));
  const wanted = [...outlines, ...ranked.filter((passage) => !hidden.has(passage))];
  const passages = leading(wanted, documentSet.tokens);
  if (passages.length < wanted.length) {
    warn?.("The documents are longer than document_tokens, so each role saw only the passages that matched its input.");
  }
  return { ...input, passages };
}

/** The long tables, each with the passages that hold nothing but its rows. */
export function longTables(documentSet: DocumentSet): { table: Table; passages: Passage[] }[] {
  const { passages: all } = searchOf(documentSet);
  return tablesOf(documentSet.documents).flatMap((table) => {
    let end = 0;
    const passages = all.filter(({ documentId, text }) => {
      if (documentId !== table.documentId) return false;
      end += text.length;
      return end - text.length >= table.start && end <= table.end;
    });
    return table.rows.length > LONG_ROWS || tokensOf(passages) > documentSet.tokens / 2 ? { table, passages } : [];
  });
}

/**
 * The long table that a question is about, where the documents do not fit in `tokens`. A question is about the table
 * if it names it, or if the passage that matches it best is the table's.
 */
export function tableCutShort(documentSet: DocumentSet, question: string, tokens: number): Table | undefined {
  const search = searchOf(documentSet);
  if (tokensOf(search.passages) <= tokens) return undefined;
  const [best] = search.rank([question]);
  const words = (text: string): string =>
    ` ${text
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join(" ")} `;
  // A file is spoken of without its ending.
  const isNamed = ({ id }: Table): boolean => words(question).includes(words(id.replace(/\.[a-z]{2,5}$/i, "")));
  return longTables(documentSet).find(({ table, passages }) => isNamed(table) || passages.some((each) => each === best))
    ?.table;
}

function searchOf({ documents }: DocumentSet): Search {
  const search = searches.get(documents) ?? new Search(documents);
  searches.set(documents, search);
  return search;
}
