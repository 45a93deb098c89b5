import { z } from "zod";
import { endingOf } from "./ending.ts";
import { type Completion, countedTokens, countSchema, effortFields, type Provider } from "./provider.ts";

const stopFields = {
  stop_reason: z.string().nullish(),
  stop_details: z.object({ category: z.string().nullish(), explanation: z.string().nullish() }).nullish().catch(null),
};
const blockSchema = z.object({
  text: z.string().nullish(),
  thinking: z.string().nullish(),
  ...stopFields,
});
const usageSchema = z.object({
  input_tokens: countSchema,
  output_tokens: countSchema,
  cache_read_input_tokens: countSchema,
  cache_creation_input_tokens: countSchema,
  output_tokens_details: z.object({ thinking_tokens: countSchema }).nullish().catch(null),
});
/** A whole message, or any event of a stream. */
const eventSchema = z.object({
  content: z.array(blockSchema).nullish(),
  ...stopFields,
  message: z.object({ usage: usageSchema.nullish() }).nullish(),
  content_block: blockSchema.nullish(),
  delta: blockSchema.nullish(),
  usage: usageSchema.nullish(),
});

export const anthropic: Provider = {
  axName: "anthropic",
  maxTemperature: 1,
  maxStops: Number.POSITIVE_INFINITY,
  parameters: [
    { path: ["temperature"], mention: /\btemperature\b/i },
    { path: ["stop_sequences"], mention: /\bstop.sequences?\b/i },
    { path: ["output_config"], mention: /output.(config|format)|structured.output|\bschema\b/i },
  ],
  efforts: {
    fields: effortFields(
      [
        { thinking: { type: "disabled" } },
        { thinking: { type: "between_tools" } },
        { output_config: { effort: "low" } },
      ],
      // A model that is thinking takes no temperature.
      (effort) => [
        { thinking: { type: "adaptive" }, output_config: { effort }, temperature: null },
        { output_config: { effort } },
      ],
    ),
    mention: /output.config(?!.format)|effort|thinking/i,
  },
  path: (base) => `${base.replace(/(\/v1)?(\/messages)?$/, "")}/v1/messages`,
  read,
  // Its rate limits always say how long to wait; a spending cap does not.
  classify: ({ status, labels, retryAfterMs }) =>
    status === 429 && labels.includes("rate_limit_error") && retryAfterMs === null ? "model_quota_exhausted" : null,
};

function read(messages: unknown[]): Completion {
  const events = messages.map((message) => eventSchema.parse(message));
  const blocks = events.flatMap((event) => event.content ?? event.content_block ?? event.delta ?? []);
  const { stop_reason, stop_details } = [...events, ...blocks].find((item) => item.stop_reason) ?? {};
  const usages = events.flatMap((event) => event.usage ?? event.message?.usage ?? []);
  // A stream's counts are running totals.
  const total = (name: Exclude<keyof z.infer<typeof usageSchema>, "output_tokens_details">): number =>
    usages.reduce((most, usage) => Math.max(most, usage[name] ?? 0), 0);
  const cached = total("cache_read_input_tokens");
  const input = total("input_tokens") + total("cache_creation_input_tokens") + cached;
  return {
    text: blocks.map((block) => block.text ?? "").join(""),
    reasoning: blocks.map((block) => block.thinking ?? "").join(""),
    ending: stop_reason ? endingOf(stop_reason) : null,
    cause: [stop_details?.category ?? stop_reason, stop_details?.explanation].filter(Boolean).join(": "),
    thinkingTokens: usages.at(-1)?.output_tokens_details?.thinking_tokens ?? 0,
    tokens: countedTokens(input, total("output_tokens"), cached),
  };
}
