import { type SSEMessage, streamSSE } from "hono/streaming";
import type { RunEvent } from "../../service/runs/follow.ts";
import type { Run } from "../../service/runs/schemas.ts";
import type { AppContext } from "../context.ts";
import { KEEP_ALIVE } from "../event-stream.ts";
import { answerOf, type OpenAiError, openAiErrorBody } from "./errors.ts";
import { reasoningIn } from "./reasoning.ts";

/** How one route words each part of a stream. */
export interface Framing {
  begin(): SSEMessage[];
  reason(text: string): SSEMessage[];
  answer(run: Run, text: string): SSEMessage[];
  fail(body: OpenAiError): SSEMessage[];
}

/** A client that leaves ends only the stream. The run goes on. */
export function streamAnswer(c: AppContext, events: AsyncIterable<RunEvent | null>, framing: Framing): Response {
  return streamSSE(c, async (stream) => {
    const send = async (messages: SSEMessage[]): Promise<void> => {
      for (const message of messages) await stream.writeSSE(message);
    };
    try {
      await send(framing.begin());
      for await (const event of events) {
        if (stream.aborted) return;
        const text = event && reasoningIn(event);
        if (text) await send(framing.reason(text));
        else await stream.write(KEEP_ALIVE);
        if (event?.type === "run.finished") await send(framing.answer(event.data, answerOf(event.data)));
      }
    } catch (error) {
      await send(framing.fail(openAiErrorBody(error, c)));
    }
  });
}
