import { type DocumentSet, leading } from "../domain/document.ts";
import type { Role, RoleInput } from "../domain/role.ts";
import { Search } from "./search.ts";

const searches = new WeakMap<DocumentSet["documents"], Search>();

/** Adds the passages that matter most to a role's input, within the tokens that the version allows for documents. */
export function withPassages(
  input: RoleInput,
  role: Role,
  documentSet: DocumentSet | undefined,
  warn?: (message: string) => void,
): RoleInput {
  if (!documentSet || documentSet.documents.length === 0) return input;
  const search = searches.get(documentSet.documents) ?? new Search(documentSet.documents);
  searches.set(documentSet.documents, search);
  const passages = leading(search.rank(role.queries(input.fields)), documentSet.tokens);
  if (passages.length < search.passages.length) {
    warn?.("The documents are longer than document_tokens, so each role saw only the passages that matched its input.");
  }
  return { ...input, passages };
}
