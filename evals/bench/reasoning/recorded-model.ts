import { appendFileSync, existsSync, mkdirSync, readFileSync } from "node:fs";
import { dirname } from "node:path";
import type { RunErrorCode } from "../../../src/engine/domain/errors.ts";
import type { AttemptResult, Failure, Message, Model } from "../../../src/engine/domain/model.ts";
import { estimatePromptTokens } from "../../../src/engine/domain/tokens.ts";
import { chargeFor, chargeForResult } from "../../../src/engine/runtime/ledger.ts";
import { hashJson, tryParseJson } from "../../../src/lib/json.ts";

/** Failures that are the model's own response. Asking again on a later day would give it a second chance. */
const RESPONSES: readonly RunErrorCode[] = ["empty_reply", "model_refused"];

export interface Exchange {
  messages: Message[];
  result: AttemptResult;
}

export interface RecordedModel extends Model {
  /** What the model responded to, now or earlier. */
  exchanges: Exchange[];
  /** The provider's faults that ended a call. They are not kept, so the next start asks again. */
  outages: Failure[];
}

/**
 * Keeps each response in `file` as it arrives, under a hash of its whole request, and never asks for one that is there.
 * A changed prompt or setting therefore asks again, while a changed parser or grader reads the old replies anew.
 */
export function recordedModel(model: Model, file: string | null, stopped: AbortSignal): RecordedModel {
  const kept = readKept(file);
  const taken = new Set<string>();
  const exchanges: Exchange[] = [];
  const outages: Failure[] = [];
  const attempt: Model["attempt"] = async (request, options) => {
    stopped.throwIfAborted();
    // Equal requests are separate samples.
    const hash = hashJson(request);
    let repeat = 1;
    while (taken.has(`${hash}#${repeat}`)) repeat++;
    const key = `${hash}#${repeat}`;
    taken.add(key);
    const signal = AbortSignal.any([options.signal, stopped]);
    const result = kept.get(key) ?? (await model.attempt(request, { ...options, signal }));
    if ("failure" in result && !RESPONSES.includes(result.failure.code)) {
      taken.delete(key);
      if (result.failure.retry_in_ms === null) outages.push(result.failure);
      return result;
    }
    if (file && !kept.has(key)) keep(file, key, result);
    exchanges.push({ messages: request.messages, result });
    return result;
  };
  const { name, id, context, prices, weakVerifier, thinkingTokens } = model;
  return { name, id, context, prices, weakVerifier, thinkingTokens, attempt, exchanges, outages };
}

/** In and out together: the provider's count, else an estimate. */
export function tokensOf({ messages, result }: Exchange): number {
  const prompt = { input_tokens: estimatePromptTokens(messages), output_tokens: 0, cached_tokens: 0 };
  const { input_tokens, output_tokens } = chargeForResult(result, chargeFor(prompt, null, true), null);
  return input_tokens + output_tokens;
}

function readKept(file: string | null): Map<string, AttemptResult> {
  const lines = file && existsSync(file) ? readFileSync(file, "utf8").split("\n") : [];
  return new Map(lines.map(tryParseJson).filter(Array.isArray) as [string, AttemptResult][]);
}

function keep(file: string, key: string, result: AttemptResult): void {
  mkdirSync(dirname(file), { recursive: true });
  // The line break comes first, so that a line which a kill cut short spoils no other.
  appendFileSync(file, `\n${JSON.stringify([key, result])}`);
}
