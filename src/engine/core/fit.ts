import type { Message } from "./model.ts";
import type { Fields, Role, RoleInput } from "./role.ts";
import { estimatePromptTokens } from "./tokens.ts";
import type { RoleConfig } from "./version.ts";

export interface Prompt {
  messages: Message[];
  tokens: number;
  shortened: boolean;
}

/** The fullest prompt within `allowance` tokens, or else the shortest that there is. The problem is never cut. */
export function fitPrompt(role: Role, config: RoleConfig, input: RoleInput, allowance: number): Prompt {
  let draft: Draft = { config, fields: input.fields };
  for (let shortened = false; ; shortened = true) {
    const messages = role.render(draft.config, { ...input, fields: draft.fields });
    const tokens = estimatePromptTokens(messages);
    const shorter = tokens > allowance ? shorten(role, draft) : null;
    if (!shorter) return { messages, tokens, shortened };
    draft = shorter;
  }
}

interface Draft {
  config: RoleConfig;
  fields: Fields;
}

function shorten(role: Role, { config, fields }: Draft): Draft | null {
  if (config.demos.length > 0) return { config: { ...config, demos: laterHalf(config.demos) }, fields };
  for (const name of role.expendable) {
    const list = fields[name];
    if (Array.isArray(list) && list.length > 0) return { config, fields: { ...fields, [name]: laterHalf(list) } };
  }
  return null;
}

function laterHalf<Item>(list: readonly Item[]): Item[] {
  return list.slice(Math.ceil(list.length / 2));
}
