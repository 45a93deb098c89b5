import { leading, type Passage, tokensOf } from "../domain/document.ts";
import type { Message } from "../domain/model.ts";
import type { Role, RoleInput } from "../domain/role.ts";
import { estimatePromptTokens } from "../domain/tokens.ts";
import type { RoleConfig } from "../domain/version.ts";

export interface Prompt {
  messages: Message[];
  tokens: number;
  shortened: boolean;
}

/** A prompt that is too long loses passages first, until they are this share of it. Then it loses demos and steps. */
const DOCUMENTS_SHARE = 1 / 3;

/** The fullest prompt within `allowance` tokens, or else the shortest that there is. The problem is never cut. */
export function fitPrompt(role: Role, config: RoleConfig, input: RoleInput, allowance: number): Prompt {
  let draft: Draft = { config, input };
  for (let shortened = false; ; shortened = true) {
    const messages = role.render(draft.config, draft.input);
    const tokens = estimatePromptTokens(messages);
    const excess = tokens - allowance;
    if (excess <= 0) return { messages, tokens, shortened };
    const shorter =
      dropPassages(draft, excess, allowance * DOCUMENTS_SHARE) ??
      shorten(role, draft) ??
      dropPassages(draft, excess, 0);
    if (!shorter) return { messages, tokens, shortened };
    draft = shorter;
  }
}

interface Draft {
  config: RoleConfig;
  input: RoleInput;
}

function dropPassages({ config, input }: Draft, excess: number, floor: number): Draft | null {
  const all: readonly Passage[] = input.passages ?? [];
  const passages = leading(all, Math.max(tokensOf(all) - excess, floor));
  return passages.length < all.length ? { config, input: { ...input, passages } } : null;
}

function shorten(role: Role, { config, input }: Draft): Draft | null {
  if (config.demos.length > 0) return { config: { ...config, demos: laterHalf(config.demos) }, input };
  for (const name of role.expendable) {
    const list = input.fields[name];
    if (!Array.isArray(list) || list.length === 0) continue;
    return { config, input: { ...input, fields: { ...input.fields, [name]: laterHalf(list) } } };
  }
  return null;
}

function laterHalf<Item>(list: readonly Item[]): Item[] {
  return list.slice(Math.ceil(list.length / 2));
}
