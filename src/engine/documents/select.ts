import { type DocumentSet, leading } from "../domain/document.ts";
import type { Role, RoleInput } from "../domain/role.ts";
import { longTables } from "./long-tables.ts";
import { outlineOf } from "./outline.ts";
import { searchOf } from "./search.ts";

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
  const outlines = long.map(outlineOf);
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
