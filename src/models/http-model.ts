import { ZodError } from "zod";
import type { AttemptOptions, AttemptResult, Model, ModelRequest, Prices } from "../engine/domain/model.ts";
import type { JsonObject } from "../lib/json.ts";
import { mergePatch } from "../lib/merge-patch.ts";
import type { ModelConfig } from "./config.ts";
import { exchange } from "./exchange.ts";
import { describeFault, type Fault, faultOfLoss, NO_TOKENS } from "./faults.ts";
import { type Outcome, outcomeOf } from "./outcome.ts";
import { classify, findError, type ProviderError } from "./provider-error.ts";
import { PROVIDERS } from "./providers/index.ts";
import type { Provider } from "./providers/provider.ts";
import { type Body, readBody } from "./read-body.ts";
import { Refusals, type Sent } from "./refusals.ts";
import { retryInMs } from "./retry.ts";
import { RequestWriter } from "./write-request.ts";

/** A configured model. An attempt is one HTTP request, and a failure says whether and when to make another. */
export class HttpModel implements Model {
  readonly name: string;
  readonly id: string;
  readonly context: number;
  readonly prices: Prices | null;
  readonly weakVerifier: boolean;
  readonly thinkingTokens: number;
  readonly learned = { thinkingTokens: 0 };
  readonly #config: ModelConfig;
  readonly #provider: Provider;
  readonly #writer: RequestWriter;
  readonly #refusals: Refusals;

  constructor(config: ModelConfig) {
    this.name = config.name;
    this.id = config.model;
    this.context = config.context;
    this.prices = config.prices ?? null;
    this.weakVerifier = config.weak_verifier;
    this.thinkingTokens = config.thinking_tokens;
    this.#config = config;
    this.#provider = PROVIDERS[config.provider];
    this.#writer = new RequestWriter(this.#provider, config);
    this.#refusals = new Refusals(this.#provider);
  }

  async attempt(request: ModelRequest, options: AttemptOptions): Promise<AttemptResult> {
    const outcome = await this.#ask(request, options);
    if ("reply" in outcome) return outcome;
    const { code, tokens, retryAfterMs = null } = outcome;
    const message = describeFault(outcome, this.#config);
    return { tokens, failure: { code, message, retry_in_ms: retryInMs(code, options.earlier, retryAfterMs) } };
  }

  async #ask(request: ModelRequest, options: AttemptOptions): Promise<Outcome> {
    const messages = this.#refusals.adaptMessages(request.messages);
    const wasEmpty = options.earlier.some(({ code }) => code === "empty_reply");
    // Some servers look for a stop sequence in the thinking too, which then ends before the reply begins.
    const stop = wasEmpty ? [] : request.stop;
    const written = await this.#writer.write({ ...request, messages, stop }).catch(String);
    if (typeof written === "string") {
      return { code: "model_bad_request", happened: "could not be asked", quote: written, tokens: NO_TOKENS };
    }
    this.#refusals.removeFrom(written.body);
    const effort = this.#refusals.fieldsFor(request.effort ?? this.#config.effort ?? undefined);
    const own = mergePatch(written.body, effort ?? {}) as JsonObject;
    const merged = mergePatch(own, this.#config.extra_body ?? {}) as JsonObject;
    const response = await exchange({ ...written, body: merged }, options);
    if (typeof response === "string") return faultOfLoss(response, options.timeoutMs, this.#config);
    const body = readBody(response.body);
    const error = findError(response, body.messages);
    if (!error) return this.#read(body, request.maxTokens, wasEmpty);
    // An error late in a stream comes after tokens that may be billed.
    const tokens = response.status < 300 && body.messages.length > 1 ? null : NO_TOKENS;
    const happened = response.status < 300 ? "reported an error" : `answered HTTP ${response.status}`;
    const { message: quote, retryAfterMs } = error;
    return { happened, quote, retryAfterMs, tokens, ...this.#explain(error, { messages, body: own, effort }) };
  }

  #explain(error: ProviderError, sent: Sent): Pick<Fault, "code"> & Partial<Fault> {
    const code = this.#provider.classify?.(error) ?? classify(error);
    // llama.cpp reports a chat template's complaint as a 500.
    if (["model_bad_request", "model_unavailable"].includes(code) && this.#refusals.learnSystemRole(error, sent)) {
      return { code: "parameter_refused", happened: "refused the system role" };
    }
    const parameter = code === "model_bad_request" ? this.#refusals.learnParameter(error, sent) : null;
    return parameter ? { code: "parameter_refused", happened: `refused the parameter ${parameter}` } : { code };
  }

  #read({ messages, open }: Body, maxTokens: number, wasEmpty: boolean): Outcome {
    try {
      return outcomeOf(this.#provider.read(messages), { open, maxTokens, wasEmpty });
    } catch (error) {
      if (!(error instanceof ZodError)) throw error;
      const { provider, settings } = this.#config;
      const happened = `sent something that is not a whole ${provider} reply; check ${settings.base_url}`;
      return { code: "model_unavailable", happened, tokens: null };
    }
  }
}
