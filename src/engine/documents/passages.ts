import type { Document, Passage } from "../domain/document.ts";
import { estimateTokens } from "../domain/tokens.ts";

const PASSAGE_TOKENS = 240;
const SENTENCE_END = /(?<=\n|[.!?;] |[。！？；।])/;
/** Whole words where there are spaces, and at most 60 characters. */
const SCRAP = /.{0,59}\s|.{1,60}/gsu;

/** Cuts at the ends of sentences where it can. A document's passages join up to its text. */
export function passagesOf(documents: readonly Document[]): Passage[] {
  return documents
    .flatMap(({ id, text }) =>
      pack(text).map((part, index, all) => ({
        documentId: id,
        ...part,
        isFirst: index === 0,
        isLast: index === all.length - 1,
      })),
    )
    .map((passage, position) => ({ ...passage, position }));
}

function pack(text: string): { text: string; tokens: number }[] {
  const pieces = text
    .split(SENTENCE_END)
    .flatMap((sentence) => (estimateTokens(sentence) <= PASSAGE_TOKENS ? [sentence] : (sentence.match(SCRAP) ?? [])));
  const parts: { text: string; tokens: number }[] = [];
  for (const piece of pieces) {
    const tokens = estimateTokens(piece);
    const open = parts.at(-1);
    const endsParagraph = open && open.tokens > PASSAGE_TOKENS / 3 && open.text.endsWith("\n\n");
    if (open && !endsParagraph && open.tokens + tokens <= PASSAGE_TOKENS) {
      open.text += piece;
      open.tokens += tokens;
    } else parts.push({ text: piece, tokens });
  }
  return parts;
}
