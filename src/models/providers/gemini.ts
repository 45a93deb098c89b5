import { z } from "zod";
import { type Completion, countedTokens, countSchema, type Ending, type Provider } from "./provider.ts";

const partSchema = z.object({ text: z.string().default(""), thought: z.boolean().default(false) });
const candidateSchema = z.object({
  content: z.object({ parts: z.array(partSchema).nullish() }).nullish(),
  finishReason: z.string().nullish(),
});
const chunkSchema = z.object({
  candidates: z.array(candidateSchema).nullish(),
  promptFeedback: z.object({ blockReason: z.string().nullish() }).nullish(),
  usageMetadata: z
    .object({
      promptTokenCount: countSchema,
      candidatesTokenCount: countSchema,
      thoughtsTokenCount: countSchema,
      cachedContentTokenCount: countSchema,
    })
    .nullish(),
});

const REFUSALS = ["SAFETY", "RECITATION", "LANGUAGE", "BLOCKLIST", "PROHIBITED_CONTENT", "SPII"];

export const gemini: Provider = {
  axName: "google-gemini",
  maxTemperature: 2,
  maxStops: 5,
  parameters: [
    { path: ["generationConfig", "temperature"], mention: /\btemperature\b/i },
    { path: ["generationConfig", "stopSequences"], mention: /\bstop.?sequences?\b/i },
    { path: ["generationConfig", "responseJsonSchema"], mention: /schema\b/i },
    { path: ["generationConfig", "responseMimeType"], mention: /mime.?type|json mode/i },
  ],
  path: (base, { model, stream }) =>
    `${base || "/v1beta"}/models/${model.replace(/^models\//, "")}:${stream ? "streamGenerateContent?alt=sse" : "generateContent"}`,
  // ax turns the safety filters off; the provider's own defaults should stand.
  correct: ({ safetySettings: _, ...body }) => body,
  read,
  classify: ({ labels }) => {
    if (labels.includes("API_KEY_INVALID")) return "model_unauthorized";
    return labels.some((label) => label.includes("PerDay")) ? "model_quota_exhausted" : null;
  },
};

function read(messages: unknown[]): Completion {
  const chunks = messages.map((message) => chunkSchema.parse(message));
  const candidates = chunks.flatMap((chunk) => chunk.candidates?.[0] ?? []);
  const parts = candidates.flatMap((candidate) => candidate.content?.parts ?? []);
  const join = (thought: boolean): string => parts.map((part) => (part.thought === thought ? part.text : "")).join("");
  const blocked = chunks.some((chunk) => chunk.promptFeedback?.blockReason);
  const usage = chunks.findLast((chunk) => chunk.usageMetadata)?.usageMetadata;
  const output = (usage?.candidatesTokenCount ?? 0) + (usage?.thoughtsTokenCount ?? 0);
  return {
    text: join(false),
    reasoning: join(true),
    ending: blocked ? "refused" : endingOf(candidates.findLast((candidate) => candidate.finishReason)?.finishReason),
    tokens: countedTokens(usage?.promptTokenCount ?? 0, output, usage?.cachedContentTokenCount ?? 0),
  };
}

function endingOf(reason: string | null | undefined): Ending | null {
  if (!reason) return null;
  if (reason === "STOP") return "complete";
  if (reason === "MAX_TOKENS") return "length";
  return REFUSALS.includes(reason) ? "refused" : "broken";
}
