import { EventSourceParserStream } from "eventsource-parser/stream";
import type { EngineEvent } from "../src/engine/domain/events.ts";
import type { Run } from "../src/service/runs/schemas.ts";
import { connectionFailed, mayPass } from "./errors.ts";
import { type Http, route } from "./http.ts";
import { sleep } from "./sleep.ts";

/** A newer server may send other types too: ignore those. */
export type RunEvent = { id: number } & (
  | EngineEvent
  | { type: "run.started"; data: Record<string, unknown> }
  | { type: "run.finished"; data: Run }
);

export interface EventOptions {
  /** The id of the last event that was seen. Default: 0. */
  after?: number;
  /** How often in a row to reconnect with no new event. Default: 6, which rides out about 15 seconds. */
  reconnects?: number;
  signal?: AbortSignal;
}

const FIRST_WAIT_MS = 250;
const LONGEST_WAIT_MS = 8000;

async function* readEvents(http: Http, runId: string, after: number, signal?: AbortSignal): AsyncGenerator<RunEvent> {
  const headers: Record<string, string> = after > 0 ? { "last-event-id": String(after) } : {};
  const { body } = await http.send("GET", route`/v1/runs/${runId}/events`, { headers, signal });
  const messages = body?.pipeThrough(new TextDecoderStream()).pipeThrough(new EventSourceParserStream());
  try {
    for await (const { id, event, data } of messages ?? []) {
      yield { id: Number(id), type: event, data: JSON.parse(data) } as RunEvent;
    }
  } catch (error) {
    signal?.throwIfAborted();
    throw connectionFailed(http.url, error);
  }
  throw connectionFailed(http.url, new Error("the events ended before the run did"));
}

/** A run's events up to `run.finished`, each once, across broken connections. */
export async function* followEvents(http: Http, runId: string, options: EventOptions = {}): AsyncGenerator<RunEvent> {
  let { after = 0, reconnects = 6, signal } = options;
  for (let failures = 0; ; failures++) {
    try {
      for await (const event of readEvents(http, runId, after, signal)) {
        after = event.id;
        failures = 0;
        yield event;
        if (event.type === "run.finished") return;
      }
    } catch (error) {
      if (failures >= reconnects || !mayPass(error)) throw error;
    }
    await sleep(Math.min(FIRST_WAIT_MS * 2 ** failures, LONGEST_WAIT_MS), signal);
  }
}
