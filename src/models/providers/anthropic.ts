import { z } from "zod";
import { type Completion, countedTokens, countSchema, type Ending, type Provider } from "./provider.ts";

const blockSchema = z.object({
  text: z.string().nullish(),
  thinking: z.string().nullish(),
  stop_reason: z.string().nullish(),
});
const usageSchema = z.object({
  input_tokens: countSchema,
  output_tokens: countSchema,
  cache_read_input_tokens: countSchema,
  cache_creation_input_tokens: countSchema,
});
/** A whole message, or any event of a stream. */
const eventSchema = z.object({
  content: z.array(blockSchema).nullish(),
  stop_reason: z.string().nullish(),
  message: z.object({ usage: usageSchema.nullish() }).nullish(),
  content_block: blockSchema.nullish(),
  delta: blockSchema.nullish(),
  usage: usageSchema.nullish(),
});

const ENDINGS = new Map<string, Ending>([
  ["max_tokens", "length"],
  ["model_context_window_exceeded", "length"],
  ["refusal", "refused"],
]);

export const anthropic: Provider = {
  axName: "anthropic",
  maxTemperature: 1,
  maxStops: Number.POSITIVE_INFINITY,
  parameters: [
    { path: ["temperature"], mention: /\btemperature\b/i },
    { path: ["stop_sequences"], mention: /\bstop.sequences?\b/i },
    { path: ["output_config"], mention: /output.(config|format)|structured.output|\bschema\b/i },
  ],
  path: (base) => `${base.replace(/(\/v1)?(\/messages)?$/, "")}/v1/messages`,
  read,
  // Its rate limits always say how long to wait; a spending cap does not.
  classify: ({ status, labels, retryAfterMs }) =>
    status === 429 && labels.includes("rate_limit_error") && retryAfterMs === null ? "model_quota_exhausted" : null,
};

function read(messages: unknown[]): Completion {
  const events = messages.map((message) => eventSchema.parse(message));
  const blocks = events.flatMap((event) => event.content ?? event.content_block ?? event.delta ?? []);
  const stopReason = [...events, ...blocks].find((item) => item.stop_reason)?.stop_reason;
  const usages = events.flatMap((event) => event.usage ?? event.message?.usage ?? []);
  // A stream's counts are running totals.
  const total = (name: keyof z.infer<typeof usageSchema>): number =>
    usages.reduce((most, usage) => Math.max(most, usage[name] ?? 0), 0);
  const cached = total("cache_read_input_tokens");
  const input = total("input_tokens") + total("cache_creation_input_tokens") + cached;
  return {
    text: blocks.map((block) => block.text ?? "").join(""),
    reasoning: blocks.map((block) => block.thinking ?? "").join(""),
    ending: stopReason ? (ENDINGS.get(stopReason) ?? "complete") : null,
    tokens: countedTokens(input, total("output_tokens"), cached),
  };
}
