import type { Reply, Tokens } from "../engine/domain/model.ts";
import { estimateTokens } from "../engine/domain/tokens.ts";
import { splitThinking } from "../engine/prompting/replies/thinking.ts";
import type { Fault } from "./faults.ts";
import type { Completion } from "./providers/provider.ts";
import { endsInToolCall } from "./tool-call.ts";

export type Outcome = { reply: Reply; tokens: Tokens | null } | Fault;

/** A row holds 2 MB, and a run's result repeats parts of a reply. This is still over 100,000 tokens. */
const MAX_REPLY_KILOBYTES = 512;

interface Circumstances {
  /** It came as a stream that was never closed. */
  open: boolean;
  maxTokens: number;
  /** An earlier attempt at this call gave no reply. */
  wasEmpty: boolean;
}

/** Decides whether what a provider sent is a reply that may be stored and read. */
export function outcomeOf(completion: Completion, { open, maxTokens, wasEmpty }: Circumstances): Outcome {
  const { text, reasoning, ending, cause: quote, tokens } = completion;
  if (ending === "refused") {
    return { code: "model_refused", happened: "refused to answer, or was filtered", quote, tokens };
  }
  if (ending === "broken" || (ending === null && open)) {
    return { code: "model_unavailable", happened: "broke off its reply", quote, tokens: open ? null : tokens };
  }
  if (isTooLarge(text + reasoning)) {
    return { code: "reply_too_large", happened: `sent a reply of more than ${MAX_REPLY_KILOBYTES} KB`, tokens };
  }
  const written = splitThinking(text);
  const reply: Reply = { text, reasoning: reasoning || null, truncated: ending === "length" };
  if (reply.truncated) {
    const thinking_tokens = thinkingTokensOf(completion, written, maxTokens);
    return { reply: thinking_tokens > 0 ? { ...reply, thinking_tokens } : reply, tokens };
  }
  if (ending === "tool_call" || endsInToolCall(text, written.reply)) {
    return { code: "empty_reply", happened: "called a tool instead of answering, though it was given none", tokens };
  }
  // Thinking with no reply after it is asked for once more. The second time it is kept, for the transcript.
  if ((wasEmpty ? text : written.reply).trim() === "") {
    return { code: "empty_reply", happened: "sent an empty reply", tokens };
  }
  return { reply, tokens };
}

function isTooLarge(text: string): boolean {
  const most = MAX_REPLY_KILOBYTES * 1024;
  return text.length > most || new TextEncoder().encode(JSON.stringify(text)).length > most;
}

/** Providers count thinking, show it, sum it up or hide it, so this goes by whichever sign there is. */
function thinkingTokensOf(
  { reasoning, thinkingTokens = 0, tokens }: Completion,
  { thinking, reply }: ReturnType<typeof splitThinking>,
  maxTokens: number,
): number {
  const shown = estimateTokens(reasoning.trim() + thinking);
  const output = tokens?.output_tokens ?? maxTokens;
  const hasThought = thinkingTokens > 0 || shown > 0;
  // A reply that is empty after few tokens met some other limit, which a larger cap would not move.
  if (reply.trim() === "") return hasThought || output >= maxTokens / 2 ? maxTokens : 0;
  return thinkingTokens || (hasThought ? Math.max(shown, output - estimateTokens(reply)) : 0);
}
