import type { Role, RoleInput } from "../domain/role.ts";
import { type Library, leading } from "./passages.ts";
import { Search } from "./search.ts";

const searches = new WeakMap<Library["documents"], Search>();

/** Adds the passages that matter most to a role's input, within the library's tokens. */
export function withPassages(
  input: RoleInput,
  role: Role,
  library: Library | undefined,
  warn?: (message: string) => void,
): RoleInput {
  if (!library || library.documents.length === 0) return input;
  const search = searches.get(library.documents) ?? new Search(library.documents);
  searches.set(library.documents, search);
  const passages = leading(search.rank(role.queries(input.fields)), library.tokens);
  if (passages.length < search.passages.length) {
    warn?.("The documents are longer than document_tokens, so each role saw only the passages that matched its input.");
  }
  return { ...input, passages };
}
