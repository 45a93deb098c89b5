import { createParser } from "eventsource-parser";
import { tryParseJson } from "../lib/json.ts";

export interface Body {
  /** The JSON body, or each event's data; `undefined` stands for what is not JSON. */
  messages: unknown[];
  /** A stream with no closing `[DONE]`, which is whole only if one of its events gives an ending. */
  open: boolean;
}

/** Goes by the text itself, since servers stream, or do not, whatever they were asked. */
export function readBody(text: string): Body {
  const whole = tryParseJson(text);
  if (whole !== undefined) return { messages: Array.isArray(whole) ? whole : [whole], open: false };
  const events: string[] = [];
  createParser({ onEvent: ({ data }) => events.push(data.trim()) }).feed(`${text}\n\n`);
  if (events.length === 0) return { messages: [undefined], open: false };
  return {
    messages: events.filter((data) => data !== "" && data !== "[DONE]").map(tryParseJson),
    open: !events.includes("[DONE]"),
  };
}
