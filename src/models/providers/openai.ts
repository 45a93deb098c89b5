import { z } from "zod";
import type { Tokens } from "../../engine/domain/model.ts";
import { type Completion, countedTokens, countSchema, type Ending, type Provider } from "./provider.ts";

const optionalText = z.string().nullish().catch(null);
const partSchema = z.object({ type: optionalText, text: optionalText, refusal: optionalText });
const messageSchema = z.object({
  content: z.union([z.string(), z.array(partSchema)]).nullish(),
  reasoning_content: optionalText,
  reasoning: optionalText,
  refusal: optionalText,
});
const usageSchema = z.object({
  prompt_tokens: countSchema,
  completion_tokens: countSchema,
  total_tokens: countSchema,
  prompt_tokens_details: z.object({ cached_tokens: countSchema }).nullish(),
});
const chunkSchema = z.object({
  choices: z
    .array(z.object({ message: messageSchema.nullish(), delta: messageSchema.nullish(), finish_reason: optionalText }))
    .nullish(),
  usage: usageSchema.nullish().catch(null),
});

const ENDINGS = new Map<string, Ending>([
  ["length", "length"],
  ["model_length", "length"],
  ["content_filter", "refused"],
  ["error", "broken"],
  ["abort", "broken"],
  ["insufficient_system_resource", "broken"],
]);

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
  path: (base) => `${base.replace(/\/chat\/completions$/, "")}/chat/completions`,
  // A server that does not know `max_completion_tokens` ignores it, while one that needs it says so.
  correct: ({ max_completion_tokens, ...body }, { model }) => ({ ...body, model, max_tokens: max_completion_tokens }),
  read,
};

function read(chunks: unknown[]): Completion {
  const completion: Completion = { text: "", reasoning: "", ending: null, tokens: null };
  let refused = false;
  for (const { choices, usage } of chunks.map((chunk) => chunkSchema.parse(chunk))) {
    if (usage) completion.tokens = tokensOf(usage) ?? completion.tokens;
    const [choice] = choices ?? [];
    if (choice?.finish_reason) completion.ending = ENDINGS.get(choice.finish_reason) ?? "complete";
    const message = choice?.message ?? choice?.delta;
    if (!message) continue;
    const { content } = message;
    const parts = Array.isArray(content) ? content : [{ type: "text", text: content, refusal: null }];
    for (const { type, text } of parts) if (!type || type.endsWith("text")) completion.text += text ?? "";
    completion.reasoning += message.reasoning_content || message.reasoning || "";
    refused ||= [message, ...parts].some(({ refusal }) => refusal);
  }
  return refused ? { ...completion, ending: "refused" } : completion;
}

function tokensOf(usage: z.infer<typeof usageSchema>): Tokens | null {
  const input = usage.prompt_tokens ?? 0;
  // Some servers count thinking in the total alone.
  const output = usage.total_tokens
    ? Math.max(usage.completion_tokens ?? 0, usage.total_tokens - input)
    : usage.completion_tokens;
  return countedTokens(input, output, usage.prompt_tokens_details?.cached_tokens ?? 0);
}
