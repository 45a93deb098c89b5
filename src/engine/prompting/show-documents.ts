import type { Passage } from "../domain/document.ts";

const LEFT_OUT = "[…]";

/** In the documents' own order, marking what was left out. `escapeInput` keeps their text from closing the tags. */
export function showDocuments(passages: readonly Passage[], escapeInput: (text: string) => string): string {
  const inOrder = passages.toSorted((a, b) => a.position - b.position);
  const texts = new Map<string, string>();
  for (const [index, { documentId, position, text, isFirst, isLast }] of inOrder.entries()) {
    const before = isFirst || texts.has(documentId) ? "" : `${LEFT_OUT}\n`;
    const after = isLast || inOrder[index + 1]?.position === position + 1 ? "" : `\n${LEFT_OUT}\n`;
    texts.set(documentId, (texts.get(documentId) ?? "") + before + (after ? text.trimEnd() : text) + after);
  }
  return [...texts].map(([id, text]) => `<document id="${id}">\n${escapeInput(text.trim())}\n</document>`).join("\n");
}

/** A demo holds its documents as a prompt shows them, so it keeps its own `<document>` lines. */
export function showDemoDocuments(text: string, escapeInput: (text: string) => string): string {
  return escapeInput(text).replace(/^&lt;(?=(?:document id="[^"<>\n]+"|\/document)>$)/gm, "<");
}
