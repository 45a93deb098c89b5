import { ZodError } from "zod";
import type {
  AttemptOptions,
  AttemptResult,
  Model,
  ModelRequest,
  Prices,
  Reply,
  Tokens,
} from "../engine/domain/model.ts";
import type { JsonObject } from "../lib/json.ts";
import type { ModelConfig } from "./config.ts";
import { exchange } from "./exchange.ts";
import { describeFault, type Fault, faultOfLoss, NO_TOKENS } from "./faults.ts";
import { classify, findError, type ProviderError } from "./provider-error.ts";
import { PROVIDERS } from "./providers/index.ts";
import type { Completion, Provider } from "./providers/provider.ts";
import { type Body, readBody } from "./read-body.ts";
import { RefusedParameters } from "./refused-parameters.ts";
import { retryInMs } from "./retry.ts";
import { RequestWriter } from "./write-request.ts";

type Outcome = { reply: Reply; tokens: Tokens | null } | Fault;

/** A configured model. An attempt is one HTTP request, and a failure says whether and when to make another. */
export class HttpModel implements Model {
  readonly name: string;
  readonly id: string;
  readonly context: number;
  readonly prices: Prices | null;
  readonly weakVerifier: boolean;
  readonly thinkingTokens: number;
  readonly #config: ModelConfig;
  readonly #provider: Provider;
  readonly #writer: RequestWriter;
  readonly #refused: RefusedParameters;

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
    this.#refused = new RefusedParameters(this.#provider.parameters);
  }

  async attempt(request: ModelRequest, options: AttemptOptions): Promise<AttemptResult> {
    const outcome = await this.#ask(request, options);
    if ("reply" in outcome) return outcome;
    const { code, tokens, retryAfterMs = null } = outcome;
    const message = describeFault(outcome, this.#config);
    return { tokens, failure: { code, message, retry_in_ms: retryInMs(code, options.earlier, retryAfterMs) } };
  }

  async #ask(request: ModelRequest, options: AttemptOptions): Promise<Outcome> {
    const written = await this.#writer.write(request).catch(String);
    if (typeof written === "string") {
      return { code: "model_bad_request", happened: "could not be asked", quote: written, tokens: NO_TOKENS };
    }
    this.#refused.removeFrom(written.body);
    const response = await exchange(written, options);
    if (typeof response === "string") return faultOfLoss(response, options.timeoutMs, this.#config);
    const body = readBody(response.body);
    const error = findError(response, body.messages);
    if (!error) return this.#read(body);
    // An error late in a stream comes after tokens that may be billed.
    const tokens = response.status < 300 && body.messages.length > 1 ? null : NO_TOKENS;
    const happened = response.status < 300 ? "reported an error" : `answered HTTP ${response.status}`;
    const { message: quote, retryAfterMs } = error;
    return { happened, quote, retryAfterMs, tokens, ...this.#explain(error, written.body) };
  }

  #explain(error: ProviderError, sent: JsonObject): Pick<Fault, "code"> & Partial<Fault> {
    const code = this.#provider.classify?.(error) ?? classify(error);
    const parameter = code === "model_bad_request" ? this.#refused.learn(error, sent) : null;
    return parameter ? { code: "parameter_refused", happened: `refused the parameter ${parameter}` } : { code };
  }

  #read({ messages, open }: Body): Outcome {
    try {
      return outcomeOf(this.#provider.read(messages), open);
    } catch (error) {
      if (!(error instanceof ZodError)) throw error;
      const { provider, settings } = this.#config;
      const happened = `sent something that is not a whole ${provider} reply; check ${settings.base_url}`;
      return { code: "model_unavailable", happened, tokens: null };
    }
  }
}

function outcomeOf({ text, reasoning, ending, tokens }: Completion, open: boolean): Outcome {
  if (ending === "refused") return { code: "model_refused", happened: "refused to answer, or was filtered", tokens };
  if (ending === "broken" || (ending === null && open)) {
    return { code: "model_unavailable", happened: "broke off its reply", tokens: open ? null : tokens };
  }
  const truncated = ending === "length";
  if (text.trim() === "" && !truncated) return { code: "empty_reply", happened: "sent an empty reply", tokens };
  return { reply: { text, reasoning: reasoning || null, truncated }, tokens };
}
