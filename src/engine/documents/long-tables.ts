import { type DocumentSet, type Passage, tokensOf } from "../domain/document.ts";
import { LONG_ROWS } from "./grids.ts";
import { searchOf } from "./search.ts";
import { type Table, tablesOf } from "./tables.ts";

export interface LongTable {
  /** Files with the same columns, such as one for each week, are parts of one table. */
  parts: [Table, ...Table[]];
  /** The passages that hold nothing but its rows. */
  passages: Passage[];
}

/** A long table that a question is about, and that no prompt holds. */
export interface TableCutShort extends LongTable {
  /** The text that matches the question better than the table does, and may hold the answer. */
  rivalText: string | null;
}

export function longTables(documentSet: DocumentSet): LongTable[] {
  const { documents, tokens } = documentSet;
  const isFile = ({ documentId, start, end }: Table): boolean =>
    start === 0 && end === documents.find(({ id }) => id === documentId)?.text.length;
  const groups = Map.groupBy(tablesOf(documents), (table) => (isFile(table) ? JSON.stringify(table.columns) : table));
  return ([...groups.values()] as LongTable["parts"][]).flatMap((parts) => {
    const passages = parts.flatMap((table) => passagesIn(documentSet, table));
    const rows = parts.reduce((sum, table) => sum + table.rows.length, 0);
    return rows > LONG_ROWS || tokensOf(passages) > tokens / 2 ? { parts, passages } : [];
  });
}

function passagesIn(documentSet: DocumentSet, table: Table): Passage[] {
  let end = 0;
  return searchOf(documentSet).passages.filter(({ documentId, text }) => {
    if (documentId !== table.documentId) return false;
    end += text.length;
    return end - text.length >= table.start && end <= table.end;
  });
}

const wordsOf = (text: string): string => ` ${(text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).join(" ")} `;

/**
 * The long table that a question is about, where the documents do not fit in `tokens`. A question is about the table if
 * the passage that matches it best is the table's, or if it names the table or two of its columns.
 */
export function tableCutShort(documentSet: DocumentSet, question: string, tokens: number): TableCutShort | undefined {
  const search = searchOf(documentSet);
  const [best] = tokensOf(search.passages) > tokens ? search.rank([question]) : [];
  if (!best) return undefined;
  const long = longTables(documentSet);
  const matched = long.find(({ passages }) => passages.includes(best));
  if (matched) return { ...matched, rivalText: null };

  const asked = wordsOf(question);
  const isAsked = (name: string): boolean => asked.includes(wordsOf(name));
  // A file is spoken of without its ending.
  const isNamed = ({ id, columns }: Table): boolean =>
    isAsked(id.replace(/\.[a-z]{2,5}$/i, "")) || columns.filter(isAsked).length > 1;
  const named = long.find(({ parts }) => parts.some(isNamed));
  return named && { ...named, rivalText: textBesideTables(documentSet, best.documentId, long) };
}

function textBesideTables({ documents }: DocumentSet, documentId: string, long: readonly LongTable[]): string {
  return long
    .flatMap(({ parts }) => parts.filter((table) => table.documentId === documentId))
    .reduceRight(
      (text, { start, end }) => text.slice(0, start) + text.slice(end),
      documents.find(({ id }) => id === documentId)?.text ?? "",
    );
}
