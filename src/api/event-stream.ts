import { streamSSE } from "hono/streaming";
import type { RunEvent } from "../service/runs/follow.ts";
import type { AppContext } from "./context.ts";
import { errorBody } from "./errors.ts";

export const EVENT_STREAM = { "text/event-stream": { schema: { type: "string" } } } as const;
export const KEEP_ALIVE = ": keep-alive\n\n";

/** A client that leaves ends only the stream. The run goes on. */
export function streamEvents(c: AppContext, events: AsyncIterable<RunEvent | null>): Response {
  return streamSSE(c, async (stream) => {
    try {
      for await (const event of events) {
        if (stream.aborted) return;
        if (event) await stream.writeSSE({ id: String(event.id), event: event.type, data: JSON.stringify(event.data) });
        else await stream.write(KEEP_ALIVE);
      }
    } catch (error) {
      await stream.writeSSE({ event: "error", data: JSON.stringify(errorBody(error, c)) });
    }
  });
}
