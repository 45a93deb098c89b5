import type { Attributes, SpanKind } from "@opentelemetry/api";

/** A span before it has ids. Times are in milliseconds. */
export interface Span {
  /** Unique within the run. */
  key: string;
  name: string;
  kind: SpanKind;
  start: number;
  end: number;
  /** Ids, counts and fixed words. */
  attributes: Attributes;
  /** Text that a caller or a model wrote, which is made and sent only if the operator asks for it. */
  content(): Attributes;
  /** The code of its failure. */
  error?: string | undefined;
}

/** A message as the GenAI conventions have it. */
export function messageOf(role: string, text: string, reasoning?: string | null): object {
  const thinking = reasoning ? [{ type: "reasoning", content: reasoning }] : [];
  return { role, parts: [...thinking, { type: "text", content: text }] };
}
