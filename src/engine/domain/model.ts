import type { JsonObject } from "../../lib/json.ts";
import type { RunErrorCode } from "./errors.ts";

export interface Message {
  role: "system" | "user" | "assistant";
  content: string;
}

export const EFFORTS = ["none", "low", "medium", "high"] as const;
/** How much a thinking model thinks. */
export type Effort = (typeof EFFORTS)[number];

export interface ModelRequest {
  messages: Message[];
  maxTokens: number;
  temperature: number;
  stop: string[];
  /** Narrows the reply where the model takes a JSON Schema. */
  replySchema?: JsonObject | undefined;
  /** Without it, the model's own setting holds. */
  effort?: Effort | undefined;
}

export interface Reply {
  text: string;
  /** Thinking that the provider sent apart from the text. Kept for the transcript, never parsed. */
  reasoning: string | null;
  /** The token cap ended it. */
  truncated: boolean;
  /** Only in a truncated reply: about how much of the cap went to thinking, if any did. */
  thinking_tokens?: number | undefined;
}

export interface Tokens {
  /** Includes the cached ones. */
  input_tokens: number;
  output_tokens: number;
  cached_tokens: number;
}

export interface Failure {
  code: RunErrorCode;
  message: string;
  /** How long to wait before the next attempt; null ends the call. */
  retry_in_ms: number | null;
}

/** `tokens` is null where the provider may have billed something but did not say what. */
export type AttemptResult = { tokens: Tokens | null } & ({ reply: Reply } | { failure: Failure });

export interface AttemptOptions {
  /** This call's earlier failures, which decide whether another one is final. */
  earlier: readonly Failure[];
  timeoutMs: number;
  signal: AbortSignal;
}

/** US dollars for a million tokens. */
export interface Prices {
  input: number;
  output: number;
  cached_input?: number | undefined;
}

export interface Model {
  readonly name: string;
  /** The provider's own id for it. */
  readonly id: string;
  readonly context: number;
  readonly prices: Prices | null;
  readonly weakVerifier: boolean;
  /** Added to every role's token cap, for a model whose thinking counts against the cap. */
  readonly thinkingTokens: number;
  /** The room for thinking that its calls turned out to need. A model whose requests must repeat exactly has none. */
  readonly learned?: { thinkingTokens: number };
  /** Sends exactly one request, so that the journal can record each. Never throws for the provider's faults. */
  attempt(request: ModelRequest, options: AttemptOptions): Promise<AttemptResult>;
}

/** Finds a model by its name, or the default one. */
export type Models = (name: string | null) => Model;
