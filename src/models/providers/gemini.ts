import { z } from "zod";
import type { JsonObject } from "../../lib/json.ts";
import { type Ending, endingOf } from "./ending.ts";
import { type Completion, countedTokens, countSchema, effortFields, type Provider } from "./provider.ts";

const partSchema = z.object({
  text: z.string().default(""),
  thought: z.boolean().default(false),
  functionCall: z.unknown().optional(),
});
const candidateSchema = z.object({
  content: z.object({ parts: z.array(partSchema).nullish() }).nullish(),
  finishReason: z.string().nullish(),
  finishMessage: z.string().nullish(),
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

const BUDGETS = { low: 1_024, medium: 8_192, high: 24_576 };
const thinking = (thinkingConfig: JsonObject): JsonObject => ({ generationConfig: { thinkingConfig } });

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
  // Gemini 3 takes a level, and Gemini 2.5 a budget.
  efforts: {
    fields: effortFields(
      [{ thinkingLevel: "minimal" }, { thinkingLevel: "low" }, { thinkingBudget: 0 }].map(thinking),
      (level) => [{ thinkingLevel: level }, { thinkingBudget: BUDGETS[level] }].map(thinking),
    ),
    mention: /thinking|\bbudget\b/i,
  },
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
  const blockReason = chunks.find((chunk) => chunk.promptFeedback?.blockReason)?.promptFeedback?.blockReason;
  const { finishReason, finishMessage } = candidates.findLast((candidate) => candidate.finishReason) ?? {};
  const callsTool = parts.some((part) => part.functionCall);
  const usage = chunks.findLast((chunk) => chunk.usageMetadata)?.usageMetadata;
  const output = (usage?.candidatesTokenCount ?? 0) + (usage?.thoughtsTokenCount ?? 0);
  return {
    text: join(false),
    reasoning: join(true),
    ending: blockReason ? "refused" : endingFor(finishReason, callsTool),
    cause: [blockReason ?? finishReason, finishMessage].filter(Boolean).join(": "),
    thinkingTokens: usage?.thoughtsTokenCount ?? 0,
    tokens: countedTokens(usage?.promptTokenCount ?? 0, output, usage?.cachedContentTokenCount ?? 0),
  };
}

/** Gemini has one word for a normal end, so a reason that is new is a fault. */
function endingFor(reason: string | null | undefined, callsTool: boolean): Ending | null {
  if (!reason) return null;
  if (reason === "STOP") return callsTool ? "tool_call" : "complete";
  const ending = endingOf(reason);
  return ending === "complete" ? "broken" : ending;
}
