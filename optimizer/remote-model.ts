import { setTimeout as sleep } from "node:timers/promises";
import { type CairnClient, CairnError } from "../client/index.ts";
import { OWN_FAILURES, RunError } from "../src/engine/domain/errors.ts";
import type { AttemptOptions, AttemptResult, Model, ModelRequest, Models } from "../src/engine/domain/model.ts";
import { hashJson } from "../src/lib/json.ts";
import {
  type CallRequest,
  type CallResult,
  MAX_CALL_MS,
  type ModelTraits,
  type Optimization,
} from "../src/service/optimizations/schemas.ts";

const PASSING_FAULTS = ["connection_failed", "unavailable"];
const FAULT_WAITS_MS = [250, 1_000, 3_000];
/** Refusals that end by themselves, and how often to ask again. */
const POLL_MS: Record<string, number> = { call_in_flight: 250, daily_tokens_held: 2_000, rate_limited: 5_000 };

export type RemoteModels = Models & {
  /**
   * Throws what stopped the optimization, in any scope: a `CairnError` with the server's code (`budget_exhausted`,
   * `unauthorized`…) or the provider's (`model_unauthorized`…). Call it before trusting a score: the engine turns
   * such an error into a failed run, and ax swallows it.
   */
  throwIfStopped(): void;
};

const stops = new WeakMap<Optimization, unknown>();

/**
 * Models whose calls go through the server. A call's key is its scope, its request and how often this `Models` has
 * made that request, so work that is done again under the same scope gets its replies back for free.
 */
export function remoteModels(client: CairnClient, optimization: Optimization, scope: string): RemoteModels {
  const taken = new Set<string>();

  async function attempt(model: string, request: ModelRequest, options: AttemptOptions): Promise<AttemptResult> {
    const { messages, temperature, stop, maxTokens, replySchema, effort } = request;
    const asked = { model, messages, temperature, stop, max_tokens: maxTokens, reply_schema: replySchema, effort };
    const key = takeKey(taken, `${scope.slice(0, 200).toWellFormed()}/${hashJson([scope, asked])}`);
    const timeout_ms = Math.min(Math.ceil(options.timeoutMs), MAX_CALL_MS);
    try {
      throwIfStopped();
      const body = { key, ...asked, earlier: [...options.earlier], timeout_ms };
      const { replayed, ...result } = await send(client, optimization.id, body, options.signal);
      if ("reply" in result) return result;
      // Its retry takes the same key, which is the first that a resumed optimization will ask for.
      taken.delete(key);
      const { code, message, retry_in_ms } = result.failure;
      if (retry_in_ms === null && !OWN_FAILURES.includes(code)) latch(new CairnError(message, { code }));
      return result;
    } catch (error) {
      taken.delete(key);
      if (options.signal.aborted) {
        return { failure: { code: "interrupted", message: "The call was interrupted.", retry_in_ms: 0 }, tokens: null };
      }
      latch(error);
      const message = error instanceof Error ? error.message : String(error);
      return { failure: { code: "interrupted", message, retry_in_ms: null }, tokens: null };
    }
  }

  function latch(error: unknown): void {
    if (!stops.has(optimization)) stops.set(optimization, error);
  }

  function throwIfStopped(): void {
    if (stops.has(optimization)) throw stops.get(optimization);
  }

  function find(name: string | null): Model {
    const { weak_verifier, thinking_tokens, ...traits } = traitsOf(optimization, name);
    return {
      ...traits,
      weakVerifier: weak_verifier,
      thinkingTokens: thinking_tokens,
      attempt: (request, options) => attempt(traits.name, request, options),
    };
  }

  return Object.assign(find, { throwIfStopped });
}

function traitsOf({ models }: Optimization, name: string | null): ModelTraits {
  const traits = name === null ? models[0] : models.find((model) => model.name === name);
  if (traits) return traits;
  const names = models.map((model) => model.name).join(", ");
  throw new RunError("model_not_configured", `No model is named ${name}. The models are: ${names}.`);
}

function takeKey(taken: Set<string>, request: string): string {
  let occurrence = 1;
  while (taken.has(`${request}#${occurrence}`)) occurrence++;
  taken.add(`${request}#${occurrence}`);
  return `${request}#${occurrence}`;
}

/** The key makes it safe to send again. A call that an earlier process left in flight is waited for. */
async function send(client: CairnClient, id: string, body: CallRequest, signal: AbortSignal): Promise<CallResult> {
  const waits = [...FAULT_WAITS_MS];
  for (;;) {
    try {
      return await client.optimizations.call(id, body, signal);
    } catch (error) {
      const code = error instanceof CairnError ? error.code : "";
      const wait = PASSING_FAULTS.includes(code) ? waits.shift() : POLL_MS[code];
      if (wait === undefined) throw error;
      await sleep(wait, undefined, { signal });
    }
  }
}
