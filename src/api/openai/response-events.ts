import type { SSEMessage } from "hono/streaming";
import type { RunRow } from "../../service/db/tables/runs.ts";
import type { Run } from "../../service/runs/schemas.ts";
import {
  completedMessage,
  completedResponse,
  openMessage,
  openResponse,
  type ResponseRequest,
  reasoningItem,
  summaryPart,
  textPart,
} from "./responses.ts";
import type { Framing } from "./stream.ts";

/** The reasoning item opens with its first line, so a run with nothing to tell has only the message. */
export function responseFraming(row: RunRow, request: ResponseRequest): Framing {
  let sequence = 0;
  let reasoning = "";
  const event = (type: string, fields: object): SSEMessage => ({
    event: type,
    data: JSON.stringify({ type, sequence_number: sequence++, ...fields }),
  });
  const response = openResponse(row, request);
  const inSummary = { item_id: reasoningItem(row.id).id, output_index: 0, summary_index: 0 };

  const openReasoning = (): SSEMessage[] => [
    event("response.output_item.added", { output_index: 0, item: reasoningItem(row.id) }),
    event("response.reasoning_summary_part.added", { ...inSummary, part: summaryPart("") }),
  ];
  const closeReasoning = (): SSEMessage[] => [
    event("response.reasoning_summary_text.done", { ...inSummary, text: reasoning }),
    event("response.reasoning_summary_part.done", { ...inSummary, part: summaryPart(reasoning) }),
    event("response.output_item.done", { output_index: 0, item: reasoningItem(row.id, reasoning) }),
  ];
  const message = (run: Run, text: string, output_index: number): SSEMessage[] => {
    const inMessage = { item_id: openMessage(row.id).id, output_index, content_index: 0 };
    return [
      event("response.output_item.added", { output_index, item: openMessage(row.id) }),
      event("response.content_part.added", { ...inMessage, part: textPart("") }),
      event("response.output_text.delta", { ...inMessage, delta: text, logprobs: [] }),
      event("response.output_text.done", { ...inMessage, text, logprobs: [] }),
      event("response.content_part.done", { ...inMessage, part: textPart(text) }),
      event("response.output_item.done", { output_index, item: completedMessage(run, text) }),
    ];
  };

  return {
    begin: () => [event("response.created", { response }), event("response.in_progress", { response })],
    reason(delta) {
      const opening = reasoning ? [] : openReasoning();
      reasoning += delta;
      return [...opening, event("response.reasoning_summary_text.delta", { ...inSummary, delta })];
    },
    answer: (run, text) => [
      ...(reasoning ? closeReasoning() : []),
      ...message(run, text, reasoning ? 1 : 0),
      event("response.completed", { response: completedResponse(run, request, reasoning, text) }),
    ],
    fail({ error }) {
      const { code, message, param, cairn } = error;
      const failed = { ...response, status: "failed", error: { code: "server_error", message }, cairn };
      // The protocol has the error's fields in the event itself, but Python's client raises only on a nested `error`.
      return [event("response.failed", { response: failed }), event("error", { code, message, param, error })];
    },
  };
}
