import { hash } from "node:crypto";
import type { AttemptResult, Model, ModelRequest, Models } from "../../src/engine/domain/model.ts";
import { estimatePromptTokens, estimateTokens } from "../../src/engine/domain/tokens.ts";
import { chargeFor } from "../../src/engine/runtime/ledger.ts";
import { NOTHING_SPENT } from "../../src/service/evaluations/budget.ts";
import type { Spent } from "../../src/service/optimizations/schemas.ts";
import type { Workbench } from "../workbench.ts";
import { total } from "./spending.ts";

interface Paid {
  result: AttemptResult;
  /** Null for an attempt that will be retried. */
  cost: Spent | null;
}

/**
 * Counts what the search spends, and pays once for a request that an item has made before, so a candidate costs only
 * the calls that it changes. Attempts that are retried are left out: they would not happen again on resuming, and
 * every decision must.
 */
export class Meter {
  spent: Spent = NOTHING_SPENT;
  readonly #workbench: Workbench;
  readonly #paid = new Map<string, Promise<Paid>>();
  readonly #waiting: (() => void)[] = [];
  #freeSlots: number;

  constructor(workbench: Workbench, concurrency: number) {
    this.#workbench = workbench;
    this.#freeSlots = concurrency;
  }

  /** The models for one run, and what that run would cost if nothing had been paid before. */
  open(scope: string): { models: Models; cost(): Spent } {
    const costs: Spent[] = [];
    const repeats = new Map<string, number>();
    const models: Models = (name) => {
      const traits = this.#workbench.models(scope)(name);
      const attempt: Model["attempt"] = async (request, options) => {
        const asked = hash("sha256", JSON.stringify([traits.name, request]));
        const repeat = repeats.get(asked) ?? 0;
        const { result, cost } = await this.#once(`${scope}/${repeat}/${asked}`, async () => {
          const model = this.#workbench.models(`${scope}/${repeat}`)(name);
          const result = await this.#inTurn(() => model.attempt(request, options));
          const isRetried = "failure" in result && result.failure.retry_in_ms !== null;
          return { result, cost: isRetried ? null : costOf(model, request, result) };
        });
        if (!cost) return result;
        repeats.set(asked, repeat + 1);
        costs.push(cost);
        return result;
      };
      return { ...traits, attempt };
    };
    return { models, cost: () => total(costs) };
  }

  /** Also shares a call in flight: a minibatch may hold an item twice. */
  #once(key: string, send: () => Promise<Paid>): Promise<Paid> {
    const known = this.#paid.get(key);
    if (known) return known;
    const sent = send().then((paid) => {
      if (paid.cost) this.spent = total([this.spent, paid.cost]);
      else this.#paid.delete(key);
      return paid;
    });
    this.#paid.set(key, sent);
    return sent;
  }

  async #inTurn(send: () => Promise<AttemptResult>): Promise<AttemptResult> {
    if (this.#freeSlots > 0) this.#freeSlots--;
    else await new Promise<void>((resolve) => this.#waiting.push(resolve));
    try {
      return await send();
    } finally {
      const next = this.#waiting.shift();
      if (next) next();
      else this.#freeSlots++;
    }
  }
}

function costOf({ prices }: Model, { messages }: ModelRequest, result: AttemptResult): Spent {
  const tokens = result.tokens ?? {
    input_tokens: estimatePromptTokens(messages),
    output_tokens: "reply" in result ? estimateTokens(result.reply.text) : 0,
    cached_tokens: 0,
  };
  const { cost_usd } = chargeFor(tokens, prices, false);
  return { calls: 1, tokens: tokens.input_tokens + tokens.output_tokens, cost_usd };
}
