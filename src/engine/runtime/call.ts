import { hashJson } from "../../lib/json.ts";
import { Halt, type HaltReason, RunError, Suspension } from "../domain/errors.ts";
import type { Limits } from "../domain/limits.ts";
import type { AttemptResult, Failure, Model, ModelRequest, Reply } from "../domain/model.ts";
import { holdsSomething, type Role, type RoleInput } from "../domain/role.ts";
import type { RoleConfig } from "../domain/version.ts";
import type { Clock } from "./clock.ts";
import { fitPrompt, type Prompt } from "./fit-prompt.ts";
import { type AttemptRecord, attemptKey, type Replay, type ResultRecord, resultKey } from "./journal.ts";
import { chargeFor, chargeForResult, type Ledger } from "./ledger.ts";
import { TokenCap } from "./token-cap.ts";

/** What all the calls of one run share. */
export interface CallEnvironment {
  replay: Replay;
  ledger: Ledger;
  clock: Clock;
  limits: Limits;
  deadline: number;
  /** No attempt begins after this time; the run is suspended instead. */
  suspendAt: number;
  timeoutMs: number;
  cancelled: AbortSignal;
  warn(message: string): void;
}

export interface CallSpec {
  key: string;
  role: Role;
  config: RoleConfig;
  input: RoleInput;
  model: Model;
}

const LOST: Failure = { code: "interrupted", message: "The server restarted during this attempt.", retry_in_ms: 0 };

/** One question to a model, with its retries. Each attempt is reserved, journalled, sent and settled, in that order. */
export class Call {
  readonly #env: CallEnvironment;
  readonly #spec: CallSpec;
  readonly #hash: string;
  readonly #failures: Failure[] = [];
  readonly #cap: TokenCap;
  #lastCap = 0;
  #allowance: number;
  #notBefore = 0;

  constructor(env: CallEnvironment, spec: CallSpec) {
    this.#env = env;
    this.#spec = spec;
    this.#hash = hashJson([spec.role.name, spec.input]);
    this.#cap = new TokenCap(spec.model, spec.config.max_tokens);
    this.#allowance = spec.model.context - this.#cap.least;
  }

  /** The token cap of the attempt that gave the reply. */
  get maxTokens(): number {
    return this.#lastCap;
  }

  /** Nothing is awaited before the first request, so calls that start together reserve their tokens in order. */
  async reply(): Promise<Reply> {
    const { replay, warn } = this.#env;
    replay.begin(this.#spec.key);
    for (let number = 1; ; number++) {
      const key = attemptKey(this.#spec.key, number);
      const recorded = replay.read(key, this.#hash);
      if (recorded?.kind === "halt") throw new Halt(recorded.reason);
      if (!recorded && number > 1) await this.#waitForRetry();
      const attempt = recorded?.kind === "attempt" ? recorded : this.#reserve(key);
      const result = recorded ? this.#recall(key, attempt) : await this.#send(key, attempt);
      if (attempt.shortened) warn(`Prompts were shortened to fit the context of the model ${this.#spec.model.name}.`);
      if (result.overran) warn(`The model ${this.#spec.model.name} wrote past its token cap, and was charged in full.`);
      this.#lastCap = attempt.reserved.output_tokens;
      if ("failure" in result) this.#planRetry(result.failure, attempt, result.at);
      else if (!this.#planLargerCap(result.reply)) return result.reply;
    }
  }

  async #waitForRetry(): Promise<void> {
    const { clock, cancelled, suspendAt } = this.#env;
    if (cancelled.aborted || this.#notBefore <= clock.now()) return;
    if (this.#notBefore > suspendAt) throw new Suspension(this.#notBefore);
    await clock.sleep(this.#notBefore - clock.now(), cancelled);
  }

  #reserve(key: string): AttemptRecord {
    const { replay, ledger, clock, limits, suspendAt } = this.#env;
    const { role, model } = this.#spec;
    const interruption = this.#interruption();
    if (interruption) this.#halt(key, interruption);
    if (clock.now() > suspendAt) throw new Suspension(clock.now());
    const { messages, tokens, shortened } = this.#prompt();
    const cap = this.#cap.next(ledger.outputTokensLeft(tokens, model.prices, limits), model.context - tokens);
    const worstCase = { input_tokens: tokens, output_tokens: cap, cached_tokens: 0 };
    const reserved = chargeFor(worstCase, model.prices, true);
    const limit = ledger.limitPassedBy(reserved, limits);
    if (limit) this.#halt(key, limit);
    const at = clock.now();
    const record: AttemptRecord = {
      kind: "attempt",
      role: role.name,
      model: model.id,
      messages,
      shortened,
      reserved,
      at,
    };
    replay.write({ key, hash: this.#hash, record });
    return record;
  }

  #interruption(): HaltReason | null {
    if (this.#env.cancelled.aborted) return "cancelled";
    return this.#env.clock.now() >= this.#env.deadline ? "max_seconds" : null;
  }

  #halt(key: string, reason: HaltReason): never {
    this.#env.replay.write({ key, hash: this.#hash, record: { kind: "halt", reason } });
    throw new Halt(reason);
  }

  #prompt(): Prompt {
    const { role, config, input, model } = this.#spec;
    const prompt = fitPrompt(role, config, input, this.#allowance);
    if (prompt.tokens + this.#cap.least <= model.context) return prompt;
    throw new RunError(
      "context_exceeded",
      `The ${role.name} prompt needs about ${prompt.tokens} tokens and its reply ${this.#cap.least}, but the model ` +
        `${model.name} has a context of ${model.context}. Shorten the problem, or use a model with a larger context.`,
    );
  }

  async #send(key: string, attempt: AttemptRecord): Promise<ResultRecord> {
    const { clock, cancelled, deadline, timeoutMs } = this.#env;
    const { role, config, input, model } = this.#spec;
    const request: ModelRequest = {
      messages: attempt.messages,
      maxTokens: attempt.reserved.output_tokens,
      temperature: config.temperature,
      stop: role.stop,
      replySchema: input.replySchema,
      effort: config.effort,
    };
    const interrupt = new AbortController();
    const clearTimer = clock.timer(deadline - clock.now(), cancelled, () => interrupt.abort());
    try {
      const earlier = this.#failures;
      const result = await model.attempt(request, { earlier, timeoutMs, signal: interrupt.signal });
      // A timer may fire a moment early, and the next attempt must see that the time is up.
      if (interrupt.signal.aborted && !cancelled.aborted) this.#notBefore = deadline;
      return this.#settle(key, attempt, result);
    } finally {
      clearTimer();
    }
  }

  #recall(key: string, attempt: AttemptRecord): ResultRecord {
    const recorded = this.#env.replay.read(resultKey(key), this.#hash);
    return recorded?.kind === "result" ? recorded : this.#settle(key, attempt, { failure: LOST, tokens: null });
  }

  #settle(key: string, { reserved }: AttemptRecord, result: AttemptResult): ResultRecord {
    const { tokens, ...outcome } = result;
    const charge = chargeForResult(result, reserved, this.#spec.model.prices);
    const overran = tokens !== null && tokens.output_tokens > reserved.output_tokens;
    const record: ResultRecord = { kind: "result", charge, overran, at: this.#env.clock.now(), ...outcome };
    this.#env.replay.write({ key: resultKey(key), hash: this.#hash, record });
    return record;
  }

  /** Decides whether to ask again because thinking left too little of the cap. It too reads only journalled values. */
  #planLargerCap(reply: Reply): boolean {
    const { role, config, input, model } = this.#spec;
    if (!reply.truncated) this.#cap.remember(this.#lastCap);
    const wanted = this.#cap.largerAfter(reply, this.#lastCap);
    if (wanted === null || holdsSomething(role.parse(reply, config))) return false;
    this.#allowance = Math.min(this.#allowance, model.context - wanted);
    const larger = Math.min(wanted, model.context - fitPrompt(role, config, input, this.#allowance).tokens);
    if (larger <= this.#lastCap) return false;
    this.#cap.grow(this.#lastCap, larger);
    return true;
  }

  /** Decides whether and when to retry. It reads only journalled values, so that a replay decides the same. */
  #planRetry(failure: Failure, attempt: AttemptRecord, failedAt: number): void {
    if (failure.retry_in_ms === null) throw new RunError(failure.code, failure.message);
    if (failure.retry_in_ms > 0 && failedAt + failure.retry_in_ms >= this.#env.deadline) {
      throw new RunError(failure.code, `${failure.message} The wait for another try would pass max_seconds.`);
    }
    if (failure.code === "context_exceeded") {
      this.#allowance = Math.floor(attempt.reserved.input_tokens / 2);
      if (this.#prompt().tokens >= attempt.reserved.input_tokens) throw new RunError(failure.code, failure.message);
    }
    this.#failures.push(failure);
    this.#notBefore = Math.max(this.#notBefore, failedAt + failure.retry_in_ms);
  }
}
