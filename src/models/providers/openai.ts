import { z } from "zod";
import type { Tokens } from "../../engine/domain/model.ts";
import { endingOf } from "./ending.ts";
import { type Completion, countedTokens, countSchema, effortFields, type Provider } from "./provider.ts";

const optionalText = z.string().nullish().catch(null);
const partSchema = z
  .object({
    type: optionalText,
    text: optionalText,
    refusal: optionalText,
    thinking: z
      .union([z.string(), z.array(z.object({ text: optionalText }))])
      .nullish()
      .catch(null),
  })
  .refine(({ type, text }) => typeof (type ?? text) === "string");
type Part = z.infer<typeof partSchema>;
const messageSchema = z.object({
  content: z.unknown().optional(),
  reasoning_content: optionalText,
  reasoning: optionalText,
  refusal: optionalText,
  tool_calls: z.array(z.unknown()).nullish().catch(null),
  function_call: z
    .object({ name: z.string().min(1) })
    .nullish()
    .catch(null),
});
const usageSchema = z.object({
  prompt_tokens: countSchema,
  completion_tokens: countSchema,
  total_tokens: countSchema,
  prompt_tokens_details: z.object({ cached_tokens: countSchema }).nullish(),
  completion_tokens_details: z.object({ reasoning_tokens: countSchema }).nullish().catch(null),
});
const chunkSchema = z.object({
  choices: z
    .array(
      z.object({
        message: messageSchema.nullish(),
        delta: messageSchema.nullish(),
        finish_reason: optionalText,
        native_finish_reason: optionalText,
      }),
    )
    .nullish(),
  usage: usageSchema.nullish().catch(null),
});

export const openAiCompatible: Provider = {
  axName: "openai",
  // Given an id that it knows, ax may drop the token cap, or write for the Responses API.
  axModel: "any",
  maxTemperature: 2,
  maxStops: 4,
  parameters: [
    { path: ["max_tokens"], mention: /\bmax_tokens\b/, otherName: "max_completion_tokens" },
    { path: ["max_completion_tokens"], mention: /\bmax_completion_tokens\b/ },
    { path: ["temperature"], mention: /\btemperature\b/i },
    { path: ["stop"], mention: /\bstop(_?sequences)?\b/i },
    { path: ["response_format"], mention: /response.format|json.(schema|mode)|structured.output|\bgrammar\b/i },
    { path: ["stream_options"], mention: /\bstream_options\b/ },
  ],
  efforts: {
    fields: effortFields(
      ["none", "minimal", "low"].map((reasoning_effort) => ({ reasoning_effort })),
      (reasoning_effort) => [{ reasoning_effort }],
    ),
    mention: /reasoning(?! models?)|effort|\bthink|chat_template_kwargs/i,
  },
  path: (base) => `${base.replace(/\/chat\/completions$/, "")}/chat/completions`,
  // A server that does not know `max_completion_tokens` ignores it, while one that needs it says so.
  correct: ({ max_completion_tokens, ...body }, { model }) => ({ ...body, model, max_tokens: max_completion_tokens }),
  read,
};

function read(chunks: unknown[]): Completion {
  const completion: Completion = { text: "", reasoning: "", ending: null, tokens: null };
  let refusal = "";
  let callsTool = false;
  for (const { choices, usage } of chunks.map((chunk) => chunkSchema.parse(chunk))) {
    const tokens = usage && tokensOf(usage);
    if (tokens) Object.assign(completion, { tokens, thinkingTokens: thinkingTokensOf(usage, tokens) });
    const [choice] = choices ?? [];
    // OpenRouter gives `stop` for a reason that it does not know, and the provider's own word beside it.
    for (const reason of [choice?.finish_reason, choice?.native_finish_reason]) {
      if (!reason || (completion.ending ?? "complete") !== "complete") continue;
      Object.assign(completion, { ending: endingOf(reason), cause: reason });
    }
    const message = choice?.message ?? choice?.delta;
    if (!message) continue;
    completion.reasoning += message.reasoning_content || message.reasoning || "";
    refusal += message.refusal ?? "";
    callsTool ||= Boolean(message.tool_calls?.length || message.function_call);
    for (const part of partsOf(message.content)) {
      if (/think|reason|summary/.test(part.type ?? "")) completion.reasoning += thinkingIn(part);
      else if (!part.type || part.type.endsWith("text")) completion.text += part.text ?? "";
      refusal += part.refusal ?? "";
    }
  }
  if (refusal) return { ...completion, ending: "refused", cause: refusal };
  return callsTool && (completion.ending ?? "complete") === "complete"
    ? { ...completion, ending: "tool_call" }
    : completion;
}

/** Workers AI parses a reply that is JSON, and sends the value in place of its text. */
function partsOf(content: unknown): Partial<Part>[] {
  if (typeof content === "string") return [{ text: content }];
  return z.array(partSchema).safeParse(content ?? []).data ?? [{ text: JSON.stringify(content) }];
}

function thinkingIn({ text, thinking }: Partial<Part>): string {
  return Array.isArray(thinking) ? thinking.map((part) => part.text).join("") : (thinking ?? text ?? "");
}

function thinkingTokensOf(usage: z.infer<typeof usageSchema>, { output_tokens }: Tokens): number {
  return (
    usage.completion_tokens_details?.reasoning_tokens || output_tokens - (usage.completion_tokens ?? output_tokens)
  );
}

function tokensOf(usage: z.infer<typeof usageSchema>): Tokens | null {
  const input = usage.prompt_tokens ?? 0;
  // Some servers count thinking in the total alone.
  const output = usage.total_tokens
    ? Math.max(usage.completion_tokens ?? 0, usage.total_tokens - input)
    : usage.completion_tokens;
  return countedTokens(input, output, usage.prompt_tokens_details?.cached_tokens ?? 0);
}
