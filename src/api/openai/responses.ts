import { z } from "zod";
import type { RunRow } from "../../service/db/tables/runs.ts";
import { type Run, runSchema } from "../../service/runs/schemas.ts";
import type { Caller } from "../../service/tenants/caller.ts";
import { messageSchema, readConversation } from "./conversation.ts";
import {
  formatTypeSchema,
  ignored,
  namedSchemaFields,
  ONLY_TEXT,
  schemaOf,
  sharedFields,
  toolWarnings,
  unsupported,
} from "./fields.ts";
import { historyUpTo, responseIdSchema, withReferencesResolved } from "./history.ts";
import { labelOf, labelSchema } from "./label.ts";
import { unixSeconds } from "./models.ts";
import type { Asked } from "./start.ts";

export const responseRequestSchema = z
  .strictObject({
    input: z.union([z.string(), z.array(messageSchema)], "Send text, or a list of messages."),
    instructions: z.string().nullish(),
    text: z
      .strictObject({
        format: z
          .looseObject({ type: formatTypeSchema, ...namedSchemaFields })
          .refine(({ type, schema }) => type !== "json_schema" || schema, "Add `schema`.")
          .nullish(),
        ...ignored("verbosity"),
      })
      .nullish(),
    ...sharedFields,
    previous_response_id: responseIdSchema
      .nullish()
      .meta({ description: "Goes on with that response's conversation." }),
    conversation: unsupported("Send `previous_response_id`, or the earlier turns in `input`."),
    prompt: unsupported("Cairn has no stored prompts. Send `instructions`, or make a version of the program."),
    background: unsupported("Use POST /v1/runs for a run in the background.", false),
    image: unsupported(ONLY_TEXT),
    ...ignored("max_output_tokens", "max_tool_calls", "reasoning", "include", "truncation", "context_management"),
  })
  .meta({ id: "ResponseRequest" });
export type ResponseRequest = z.output<typeof responseRequestSchema>;

export const responseSchema = z
  .looseObject({
    id: z.string(),
    object: z.literal("response"),
    created_at: z.int(),
    model: z.string().meta({ description: "The `program@version` that answered." }),
    status: z.enum(["in_progress", "completed", "failed"]),
    output: z
      .array(z.looseObject({ id: z.string(), type: z.enum(["reasoning", "message"]), cairn: labelSchema.optional() }))
      .meta({ description: "The steps as a reasoning summary, then the answer as a message." }),
    usage: z.looseObject({ input_tokens: z.int(), output_tokens: z.int(), total_tokens: z.int() }).nullable(),
    cairn: runSchema.optional(),
  })
  .meta({ id: "Response" });
type ModelResponse = z.infer<typeof responseSchema>;
export type OutputItem = ModelResponse["output"][number];

export async function askedInResponse(caller: Caller, request: ResponseRequest): Promise<Asked> {
  const { input, instructions, text, tools, previous_response_id: previous } = request;
  const messages =
    typeof input === "string" ? [{ role: "user", content: input }] : await withReferencesResolved(caller, input);
  return {
    ...readConversation(messages, "input", previous ? await historyUpTo(caller, previous) : undefined),
    instructions,
    warnings: toolWarnings(tools),
    schema: schemaOf(text?.format?.type, text?.format),
    params: { messages: "input", format: "text.format" },
  };
}

export const summaryPart = (text: string): object => ({ type: "summary_text", text });
export const textPart = (text: string): object => ({ type: "output_text", text, annotations: [], logprobs: [] });

/** Without `text`, the item as it is when it opens. */
export function reasoningItem(runId: string, text?: string): OutputItem {
  return { id: `rs_${runId}`, type: "reasoning", summary: text === undefined ? [] : [summaryPart(text)] };
}

export function openMessage(runId: string): OutputItem {
  return { id: `msg_${runId}`, type: "message", role: "assistant", status: "in_progress", content: [] };
}

export function completedMessage(run: Run, text: string): OutputItem {
  return { ...openMessage(run.id), status: "completed", content: [textPart(text)], cairn: labelOf(run) };
}

export function openResponse(run: Run | RunRow, request: ResponseRequest): ModelResponse {
  return {
    id: `resp_${run.id}`,
    object: "response",
    created_at: unixSeconds(run.created_at),
    model: `${run.program}@${run.version}`,
    status: "in_progress",
    output: [],
    usage: null,
    error: null,
    incomplete_details: null,
    instructions: request.instructions ?? null,
    previous_response_id: request.previous_response_id ?? null,
    metadata: run.metadata,
    text: { format: request.text?.format ?? { type: "text" } },
    tools: [],
    tool_choice: "none",
    parallel_tool_calls: false,
    temperature: null,
    top_p: null,
  };
}

export function completedResponse(run: Run, request: ResponseRequest, reasoning: string, text: string): ModelResponse {
  const { input_tokens, output_tokens } = run.usage;
  return {
    ...openResponse(run, request),
    status: "completed",
    output: [...(reasoning ? [reasoningItem(run.id, reasoning)] : []), completedMessage(run, text)],
    usage: {
      input_tokens,
      output_tokens,
      total_tokens: input_tokens + output_tokens,
      // The protocol requires these, and a run's usage has no such split.
      input_tokens_details: { cached_tokens: 0, cache_write_tokens: 0 },
      output_tokens_details: { reasoning_tokens: 0 },
    },
    cairn: run,
  };
}
