import { type DocumentSet, type Passage, tokensOf } from "../domain/document.ts";
import { searchOf } from "./search.ts";
import { type Table, tablesOf } from "./tables.ts";

/** A model can copy the numbers of a shorter table, but loses count in a longer one. */
const LONG_ROWS = 40;

export interface LongTable {
  /** One table, or short files with the same columns, such as one for each week, that no prompt holds together. */
  parts: [Table, ...Table[]];
  /** The passages that hold nothing but its rows. */
  passages: Passage[];
}

/** A long table that a question is about, and that no prompt holds. */
export interface TableCutShort extends LongTable {
  /** The passage of another document that matches the question better, and may state the answer. */
  rival: string | null;
  isNamed: boolean;
}

export function longTables(documentSet: DocumentSet): LongTable[] {
  const { documents, tokens } = documentSet;
  const together = (parts: Table[]): LongTable => ({
    parts: parts as LongTable["parts"],
    passages: parts.flatMap((table) => passagesIn(documentSet, table)),
  });
  const isLong = (table: Table): boolean =>
    table.rows.length > LONG_ROWS || tokensOf(passagesIn(documentSet, table)) > tokens / 2;
  const isFile = ({ documentId, start, end }: Table): boolean =>
    start === 0 && end === documents.find(({ id }) => id === documentId)?.text.length;
  const { long = [], short = [] } = Object.groupBy(tablesOf(documents), (table) => (isLong(table) ? "long" : "short"));
  const alike = [...Map.groupBy(short.filter(isFile), ({ columns }) => JSON.stringify(columns)).values()].map(together);
  return [...long.map((table) => together([table])), ...alike.filter(({ passages }) => tokensOf(passages) > tokens)];
}

function passagesIn(documentSet: DocumentSet, table: Table): Passage[] {
  let end = 0;
  return searchOf(documentSet).passages.filter(({ documentId, text }) => {
    if (documentId !== table.documentId) return false;
    end += text.length;
    return end - text.length >= table.start && end <= table.end;
  });
}

/** Whether a text has these words in a row, whatever their case and punctuation. */
export function hasWords(text: string, words: string): boolean {
  const plain = (each: string): string => ` ${(each.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).join(" ")} `;
  return plain(text).includes(plain(words));
}

/**
 * The long table that a question is about, where the documents do not fit in `tokens`. A question is about the table
 * if the passage that matches it best is the table's, or if it names it.
 */
export function tableCutShort(documentSet: DocumentSet, question: string, tokens: number): TableCutShort | undefined {
  const search = searchOf(documentSet);
  const [best] = tokensOf(search.passages) > tokens ? search.rank([question]) : [];
  if (!best) return undefined;
  // A file is spoken of without its ending.
  const isNamed = ({ id }: Table): boolean => hasWords(question, id.replace(/\.[a-z]{2,5}$/i, ""));
  const long = longTables(documentSet);
  const table = long.find(({ parts, passages }) => parts.some(isNamed) || passages.includes(best));
  const isRival = !long.some(({ parts }) => parts.some(({ documentId }) => documentId === best.documentId));
  return table && { ...table, rival: isRival ? best.text : null, isNamed: table.parts.some(isNamed) };
}
