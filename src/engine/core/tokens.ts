import type { Message } from "./model.ts";

const LETTERS_PER_TOKEN = 3;
const TOKENS_PER_MESSAGE = 6;
const PIECE = /([A-Za-z]+)|( (?=[A-Za-z]))|(\p{ASCII})|./gsu;

/**
 * Errs high for any tokenizer, because budgets and context windows are held to it: a token for each digit and sign,
 * for every three letters of a word, and for most bytes outside ASCII.
 */
export function estimateTokens(text: string): number {
  let tokens = 0;
  for (const [piece, word, spaceBeforeWord, ascii] of text.matchAll(PIECE)) {
    if (word) tokens += Math.ceil(word.length / LETTERS_PER_TOKEN);
    else if (ascii) tokens += 1;
    else if (!spaceBeforeWord) tokens += piece.length > 1 ? 4 : piece < "\u0800" ? 1 : 2;
  }
  return tokens;
}

export function estimatePromptTokens(messages: readonly Message[]): number {
  return messages.reduce((sum, message) => sum + estimateTokens(message.content) + TOKENS_PER_MESSAGE, 0);
}
