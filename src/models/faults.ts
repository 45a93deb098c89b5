import type { RunErrorCode } from "../engine/domain/errors.ts";
import type { Tokens } from "../engine/domain/model.ts";
import { clip, oneLine } from "../lib/text.ts";
import type { ModelConfig } from "./config.ts";
import { type Loss, MAX_RESPONSE_MEGABYTES } from "./exchange.ts";

/** A failed attempt, before it is worded and its retry decided. */
export interface Fault {
  code: RunErrorCode;
  /** Completes "The model … ". */
  happened: string;
  tokens: Tokens | null;
  /** The provider's own words. */
  quote?: string | undefined;
  retryAfterMs?: number | null;
}

export const NO_TOKENS: Tokens = { input_tokens: 0, output_tokens: 0, cached_tokens: 0 };
const QUOTE_LENGTH = 300;

export function faultOfLoss(loss: Loss, timeoutMs: number, { settings }: ModelConfig): Fault {
  const faults: Record<Loss, [RunErrorCode, string]> = {
    interrupted: ["interrupted", "was interrupted"],
    timeout: ["model_timeout", `gave no whole reply within ${timeoutMs / 1000} s`],
    unreachable: ["model_unavailable", `could not be reached at ${settings.base_url}`],
    broken: ["model_unavailable", `gave no whole reply: the connection to ${settings.base_url} failed`],
    oversized: ["reply_too_large", `sent more than ${MAX_RESPONSE_MEGABYTES} MB`],
  };
  const [code, happened] = faults[loss];
  return { code, happened, tokens: loss === "unreachable" ? NO_TOKENS : null };
}

/** Says what happened and which setting to look at. Tenants read it, so it holds neither key nor address. */
export function describeFault({ code, happened, quote }: Fault, config: ModelConfig): string {
  const { key, base_url, model, context, extra_body } = config.settings;
  const advice: Partial<Record<RunErrorCode, string>> = {
    model_unauthorized: `Check the key in ${key}, and that it may use this model.`,
    model_not_found: `Check ${model} and ${base_url}.`,
    model_quota_exhausted: `Check the credit and limits of the account behind ${key}.`,
    context_exceeded: `Shorten the problem, or check ${context}.`,
    reply_too_large: `It was not stored. Check that the server at ${base_url} keeps to the token cap.`,
    ...(config.extra_body && { model_bad_request: `Check ${extra_body}.` }),
  };
  // A provider that refuses a key often quotes a part of it.
  const said = quote && code !== "model_unauthorized" ? ` ("${safeQuote(quote, config.api_key)}")` : "";
  return `The model ${config.name} ${happened}${said}. ${advice[code] ?? ""}`.trimEnd();
}

function safeQuote(quote: string, key: string | null): string {
  return clip(oneLine(key ? quote.replaceAll(key, "[key]") : quote), QUOTE_LENGTH);
}
