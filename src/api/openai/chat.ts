import type { SSEMessage } from "hono/streaming";
import { z } from "zod";
import type { RunRow } from "../../service/db/tables/runs.ts";
import { type Run, runSchema } from "../../service/runs/schemas.ts";
import { messageSchema, readConversation } from "./conversation.ts";
import { answerOf } from "./errors.ts";
import {
  formatTypeSchema,
  ignored,
  NO_LOGPROBS,
  NO_TOOLS,
  namedSchemaFields,
  ONLY_TEXT,
  offeredToolsSchema,
  schemaOf,
  sharedFields,
  toolChoiceSchema,
  toolWarnings,
  unsupported,
} from "./fields.ts";
import { labelOf, labelSchema } from "./label.ts";
import { unixSeconds } from "./models.ts";
import { reasoningOf } from "./reasoning.ts";
import type { Asked } from "./start.ts";
import type { Framing } from "./stream.ts";

export const chatRequestSchema = z
  .strictObject({
    messages: z.array(messageSchema),
    response_format: z
      .strictObject({ type: formatTypeSchema, json_schema: z.looseObject(namedSchemaFields).nullish() })
      .refine(({ type, json_schema }) => type !== "json_schema" || json_schema, "Add `json_schema`.")
      .nullish(),
    ...sharedFields,
    n: unsupported("A run gives one answer. Send a request for each.", 1),
    functions: offeredToolsSchema,
    function_call: toolChoiceSchema,
    web_search_options: unsupported(NO_TOOLS),
    modalities: unsupported(ONLY_TEXT, "text"),
    audio: unsupported(ONLY_TEXT),
    logprobs: unsupported(NO_LOGPROBS, false),
    ...ignored("max_tokens", "max_completion_tokens", "stop", "logit_bias", "prediction"),
    ...ignored("reasoning_effort", "verbosity"),
  })
  .meta({ id: "ChatCompletionRequest" });
type ChatRequest = z.output<typeof chatRequestSchema>;

export const completionSchema = z
  .object({
    id: z.string(),
    object: z.literal("chat.completion"),
    created: z.int(),
    model: z.string().meta({ description: "The `program@version` that answered." }),
    choices: z.array(
      z.object({
        index: z.int(),
        message: z.object({
          role: z.literal("assistant"),
          content: z.string(),
          reasoning_content: z.string(),
          refusal: z.null(),
        }),
        logprobs: z.null(),
        finish_reason: z.literal("stop"),
      }),
    ),
    usage: z.object({ prompt_tokens: z.int(), completion_tokens: z.int(), total_tokens: z.int(), cairn: labelSchema }),
    cairn: runSchema,
  })
  .meta({ id: "ChatCompletion" });
type Completion = z.infer<typeof completionSchema>;

export function askedInChat({ messages, response_format: format, tools, functions }: ChatRequest): Asked {
  return {
    ...readConversation(messages, "messages"),
    schema: schemaOf(format?.type, format?.json_schema),
    warnings: toolWarnings(tools, functions),
    params: { messages: "messages", format: "response_format" },
  };
}

export function completionOf(run: Run): Completion {
  const content = answerOf(run);
  const message = { role: "assistant", content, reasoning_content: reasoningOf(run), refusal: null } as const;
  return {
    ...headOf(run),
    object: "chat.completion",
    choices: [{ index: 0, message, logprobs: null, finish_reason: "stop" }],
    usage: usageOf(run),
    cairn: run,
  };
}

export function chatFraming(row: RunRow, { stream_options }: ChatRequest): Framing {
  const includesUsage = stream_options?.include_usage;
  const head = { ...headOf(row), object: "chat.completion.chunk", ...(includesUsage && { usage: null }) };
  const chunk = (fields: object): SSEMessage => ({ data: JSON.stringify({ ...head, ...fields }) });
  const choice = (delta: object, finish_reason: "stop" | null = null): object => ({
    choices: [{ index: 0, delta, logprobs: null, finish_reason }],
  });
  return {
    begin: () => [chunk(choice({ role: "assistant", content: "" }))],
    reason: (text) => [chunk(choice({ reasoning_content: text }))],
    answer: (run, content) => [
      chunk(choice({ content })),
      chunk({ ...choice({}, "stop"), cairn: run }),
      ...(includesUsage ? [chunk({ choices: [], usage: usageOf(run) })] : []),
      { data: "[DONE]" },
    ],
    fail: (body) => [{ data: JSON.stringify(body) }],
  };
}

function headOf({ id, created_at, program, version }: Run | RunRow): Pick<Completion, "id" | "created" | "model"> {
  return { id: `chatcmpl-${id}`, created: unixSeconds(created_at), model: `${program}@${version}` };
}

function usageOf(run: Run): Completion["usage"] {
  const { input_tokens, output_tokens } = run.usage;
  return {
    prompt_tokens: input_tokens,
    completion_tokens: output_tokens,
    total_tokens: input_tokens + output_tokens,
    cairn: labelOf(run),
  };
}
