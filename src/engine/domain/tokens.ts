import type { Message } from "./model.ts";

const LETTERS_PER_TOKEN = 3;
const TOKENS_PER_MESSAGE = 6;
const SPACE = 0x20;

/**
 * Estimates a text's tokens on the high side, because budgets and context windows rely on it. It counts one for each
 * digit and sign, one for every three letters of a word, and about one for each byte outside ASCII.
 */
export function estimateTokens(text: string): number {
  let tokens = 0;
  let letters = 0;
  // Every prompt passes through here, and a regular expression is many times slower.
  for (let at = 0; at < text.length; at++) {
    const code = text.codePointAt(at) ?? 0;
    if (isLetter(code)) {
      if (letters++ % LETTERS_PER_TOKEN === 0) tokens++;
      continue;
    }
    letters = 0;
    if (code === SPACE && isLetter(text.codePointAt(at + 1) ?? 0)) continue;
    tokens += code < 0x800 ? 1 : code <= 0xffff ? 2 : 4;
    if (code > 0xffff) at++;
  }
  return tokens;
}

export function estimatePromptTokens(messages: readonly Message[]): number {
  return messages.reduce((sum, message) => sum + estimateTokens(message.content) + TOKENS_PER_MESSAGE, 0);
}

function isLetter(code: number): boolean {
  return (code >= 0x61 && code <= 0x7a) || (code >= 0x41 && code <= 0x5a);
}
