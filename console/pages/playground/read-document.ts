import type { Document } from "../../../src/engine/domain/document.ts";
import { MAX_PROBLEM_CHARACTERS } from "../../../src/service/common/limits.ts";
import { formatCount } from "../../lib/format.ts";

const MOST_BYTES_IN_A_CHARACTER = 4;
const MOST_NAME_CHARACTERS = 45;

/** An id that the server takes and that none of `taken` has. */
export function freeId(name: string, taken: readonly Document[]): string {
  const words = name.normalize("NFC").match(/[\p{L}\p{N}_][\p{L}\p{M}\p{N}_]*/gu) ?? ["document"];
  const stem = [...words.join("-")].slice(0, MOST_NAME_CHARACTERS).join("").replace(/-$/, "");
  for (let count = 1; ; count++) {
    const id = count === 1 ? stem : `${stem}-${count}`;
    if (taken.every((document) => document.id !== id)) return id;
  }
}

/** A text file as a document, named after the file. */
export async function readDocument(file: File, taken: readonly Document[]): Promise<Document> {
  const limit = `A problem may have ${formatCount(MAX_PROBLEM_CHARACTERS)} characters, with its documents.`;
  const tooLong = new Error(`${file.name} is too long. ${limit}`);
  if (file.size > MOST_BYTES_IN_A_CHARACTER * MAX_PROBLEM_CHARACTERS) throw tooLong;
  // The detector of encodings is large, and seldom needed.
  const { decodeText } = await import("../../../src/lib/decode-text.ts");
  const text = decodeText(new Uint8Array(await file.arrayBuffer()));
  if (text.includes("\0") || text.startsWith("%PDF-")) {
    throw new Error(`${file.name} is not a text file. Save it as text or CSV, or paste its text.`);
  }
  if (!text.trim()) throw new Error(`${file.name} is empty.`);
  if ([...text].length > MAX_PROBLEM_CHARACTERS) throw tooLong;
  return { id: freeId(file.name.replace(/\.\w+$/, ""), taken), text };
}
