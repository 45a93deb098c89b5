import { z } from "zod";
import type { HaltReason } from "../domain/errors.ts";
import type { EngineEvent } from "../domain/events.ts";
import { type Step, stepSchema } from "../domain/graph.ts";
import type { Limits } from "../domain/limits.ts";
import type { AttemptResult, Prices, Tokens } from "../domain/model.ts";
import type { Route } from "../domain/route.ts";
import { type Solution, solutionSchema } from "../domain/solution.ts";
import { estimateTokens } from "../domain/tokens.ts";
import { type AttemptRecord, attemptOfResult, type Charge, effectOf, type JournalEntry } from "./journal.ts";

export const usageSchema = z
  .object({
    calls: z.int().meta({ description: "Requests sent to a model, retries included." }),
    input_tokens: z.int(),
    output_tokens: z.int(),
    estimated: z.boolean().meta({ description: "Some tokens are Cairn's estimate, not the provider's count." }),
    cost_usd: z.number().nullable().meta({ description: "Null unless every model that was called has prices." }),
    iterations: z.int(),
    states_visited: z.int().meta({ description: "Candidates that passed screening, plus one for each whole attempt." }),
  })
  .meta({ id: "Usage" });
export type Usage = z.infer<typeof usageSchema>;

const LOOP_ROLES: readonly string[] = ["proposer", "verifier", "reporter"];

export function chargeFor(tokens: Tokens, prices: Prices | null, estimated: boolean): Charge {
  const { input_tokens, output_tokens, cached_tokens } = tokens;
  const microDollars =
    prices &&
    (input_tokens - cached_tokens) * prices.input +
      cached_tokens * (prices.cached_input ?? prices.input) +
      output_tokens * prices.output;
  return { input_tokens, output_tokens, cost_usd: microDollars === null ? null : microDollars / 1e6, estimated };
}

/** Without the provider's count, a reply is charged an estimate and a failure all that was reserved. */
export function chargeForResult(result: AttemptResult, reserved: Charge, prices: Prices | null): Charge {
  if (result.tokens) return chargeFor(result.tokens, prices, false);
  if (!("reply" in result)) return reserved;
  const output_tokens = estimateTokens(result.reply.text + (result.reply.reasoning ?? ""));
  return chargeFor({ input_tokens: reserved.input_tokens, output_tokens, cached_tokens: 0 }, prices, true);
}

/** What a run has spent and gained, derived from its journal alone, so that a crash cannot lose any of it. */
export class Ledger {
  readonly steps: Step[] = [];
  /** Reported when a run ends with no answer, so none is marked as agreeing. */
  readonly solutions: Solution[] = [];
  /** The route that the router last announced. */
  route: Route | null = null;
  sandboxSteps = 0;
  readonly #models = new Set<string>();
  /** An attempt is charged its worst case until its result gives the real usage. */
  readonly #charges = new Map<string, Charge>();
  readonly #iterations = new Set<string>();
  readonly #wholeAttempts = new Set<string>();
  #candidatesJudged = 0;

  static of(entries: Iterable<JournalEntry>): Ledger {
    const ledger = new Ledger();
    for (const entry of entries) ledger.observe(entry);
    return ledger;
  }

  observe({ key, record }: JournalEntry): void {
    if (record.kind === "attempt") this.#observeAttempt(key, record);
    else if (record.kind === "result") this.#charges.set(attemptOfResult(key), record.charge);
    else if (record.kind === "check") this.sandboxSteps += record.sandbox_steps ?? 0;
    else if (record.kind === "event") this.#observeEvent(record.event);
  }

  get models(): string[] {
    return [...this.#models];
  }

  get usage(): Usage {
    const charges = [...this.#charges.values()];
    const priced = charges.length > 0 && charges.every((charge) => charge.cost_usd !== null);
    return {
      calls: charges.length,
      input_tokens: this.#sum((charge) => charge.input_tokens),
      output_tokens: this.#sum((charge) => charge.output_tokens),
      estimated: charges.some((charge) => charge.estimated),
      cost_usd: priced ? this.#knownCost() : null,
      iterations: this.#iterations.size,
      states_visited: this.#candidatesJudged + this.#wholeAttempts.size,
    };
  }

  /** The limit that one more attempt could pass, if any. */
  limitPassedBy(reserved: Charge, limits: Limits): HaltReason | null {
    const { calls, input_tokens, output_tokens } = this.usage;
    if (calls + 1 > limits.max_calls) return "max_calls";
    const tokens = input_tokens + output_tokens + reserved.input_tokens + reserved.output_tokens;
    if (tokens > limits.max_tokens) return "max_tokens";
    const cost = this.#knownCost(reserved.cost_usd ?? 0);
    return limits.max_cost_usd !== null && cost > limits.max_cost_usd ? "max_cost_usd" : null;
  }

  /** The most output tokens that one more attempt, with a prompt of this size, could reserve within the limits. */
  outputTokensLeft(promptTokens: number, prices: Prices | null, limits: Limits): number {
    const tokens = limits.max_tokens - promptTokens - this.#sum((charge) => charge.input_tokens + charge.output_tokens);
    if (limits.max_cost_usd === null || !prices?.output) return tokens;
    const microDollars = (limits.max_cost_usd - this.#knownCost()) * 1e6 - promptTokens * prices.input;
    return Math.min(tokens, Math.floor(microDollars / prices.output));
  }

  /** The cost of the models that have prices. One without prices must not turn off the limit for the others. */
  #knownCost(more = 0): number {
    return Number((this.#sum((charge) => charge.cost_usd ?? 0) + more).toFixed(10));
  }

  #sum(of: (charge: Charge) => number): number {
    return [...this.#charges.values()].reduce((total, charge) => total + of(charge), 0);
  }

  #observeAttempt(key: string, attempt: AttemptRecord): void {
    this.#charges.set(key, attempt.reserved);
    this.#models.add(attempt.model);
    if (attempt.role === "proposer") this.#iterations.add(effectOf(key));
    if (!LOOP_ROLES.includes(attempt.role)) this.#wholeAttempts.add(effectOf(key));
  }

  #observeEvent({ type, data }: EngineEvent): void {
    if (type === "run.routed") this.route = data;
    if (type === "solution.proposed") this.solutions.push(solutionSchema.parse({ ...data, agrees: false }));
    // Several branches may reuse one step.
    const isReused = type === "step.reused" && !this.steps.some(({ id }) => id === data.id);
    if (type === "step.accepted" || isReused) this.steps.push(stepSchema.parse(data));
    if (type === "step.accepted" || (type === "step.rejected" && data.rejected_by !== "screen")) {
      this.#candidatesJudged++;
    }
  }
}
