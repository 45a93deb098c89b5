import type { Document } from "../domain/document.ts";
import { decimalMarkOf, numberIn } from "./cells.ts";
import { type Grid, gridsIn } from "./grids.ts";

/** A table of a document, as programs get it. */
export interface Table extends Omit<Grid, "header" | "delimiter"> {
  /** The document's id. A second table in one document is `id#2`. */
  id: string;
  documentId: string;
  columns: string[];
}

const known = new WeakMap<readonly Document[], Table[]>();

export function tablesOf(documents: readonly Document[]): Table[] {
  const tables =
    known.get(documents) ??
    documents.flatMap(({ id, text }) =>
      gridsIn(text).map((grid, index) => ({
        id: index === 0 ? id : `${id}#${index + 1}`,
        documentId: id,
        ...typed(grid),
      })),
    );
  known.set(documents, tables);
  return tables;
}

function typed({ header, rows, delimiter, ...rest }: Grid): Omit<Table, "id" | "documentId"> {
  const columns = uniqueNames(header);
  // A spreadsheet parts cells by semicolons where its numbers have decimal commas.
  const usual = decimalMarkOf(rows.flat()) ?? (delimiter === ";" ? "," : ".");
  const marks = columns.map((_, at) => decimalMarkOf(rows.map((row) => row[at])));
  const read = (cell: unknown = "", mark = usual): unknown =>
    typeof cell === "string" ? (numberIn(cell, mark) ?? cell.trim()) : cell;
  const wide = rows.findIndex((row) => row.slice(header.length).some((cell) => String(cell).trim() !== ""));
  const fault = wide < 0 ? {} : { fault: `Row ${wide + 2}: It has more cells than the header.` };
  return { ...fault, ...rest, columns, rows: rows.map((row) => columns.map((_, at) => read(row[at], marks[at]))) };
}

/** An empty name becomes `column 3`, and a repeated one `Total 2`. */
function uniqueNames(header: readonly string[]): string[] {
  const written = header.map((name, at) => name.trim() || `column ${at + 1}`);
  const taken = new Set<string>();
  return written.map((name) => {
    let unique = name;
    for (let copy = 2; taken.has(unique) || (unique !== name && written.includes(unique)); copy++)
      unique = `${name} ${copy}`;
    taken.add(unique);
    return unique;
  });
}
