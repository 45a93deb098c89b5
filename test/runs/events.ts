import { createParser } from "eventsource-parser";
import type { Api, Reply } from "../support/api.ts";

export interface SentEvent {
  id: number;
  type: string | undefined;
  data: Reply["body"];
}

export function parseEvents(text: string): SentEvent[] {
  const events: SentEvent[] = [];
  createParser({
    onEvent: ({ id, event, data }) => events.push({ id: Number(id), type: event, data: JSON.parse(data) }),
  }).feed(text);
  return events;
}

/** Waits for the end of the run. */
export async function eventsOf(api: Api, run: { id: string }, after?: number): Promise<SentEvent[]> {
  const headers = after === undefined ? {} : { "Last-Event-ID": String(after) };
  return parseEvents((await api.get(`/v1/runs/${run.id}/events`, headers)).body);
}

/** What the engine said: all but the first and the last. */
export async function engineEventsOf(api: Api, run: { id: string }): Promise<SentEvent[]> {
  return (await eventsOf(api, run)).slice(1, -1);
}
