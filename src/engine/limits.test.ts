import * as fc from "fast-check";
import { expect, it } from "vitest";
import { wordProblems } from "../../evals/generators/index.ts";
import { memoryJournal, runInProcess, simulatedModel, testModel } from "../../test/support/engine.ts";
import { Crash, crashingAfter, withShuffledReplies } from "../../test/support/faults.ts";
import { Random } from "../lib/random.ts";
import type { RunResult } from "./result.ts";
import { systemClock } from "./runtime/clock.ts";
import type { Charge, JournalEntry } from "./runtime/journal.ts";
import { STRATEGY_NAMES } from "./strategies/registry.ts";

const prices = { input: 2, output: 8 };
const BUSY = { code: "model_unavailable", message: "Busy.", retry_in_ms: 0 } as const;

const scenario = fc.record({
  seed: fc.nat(),
  strategy: fc.constantFrom(...STRATEGY_NAMES),
  given: fc.constantFrom(
    { problem: wordProblems({ count: 1, level: "hard" })[0]?.problem },
    { task: "game24" as const, problem: "4 7 8 8", config: { task: { lookahead: "model" } } },
  ),
  cr: fc.record({
    branches: fc.constantFrom(1, 1, 3),
    hint_rounds: fc.constantFrom(0, 0, 2),
    verifiers: fc.constantFrom([], [{}, {}]),
  }),
  crashes: fc.array(fc.nat(25), { maxLength: 4 }),
  limits: fc.record({
    max_iterations: fc.integer({ min: 1, max: 6 }),
    max_calls: fc.integer({ min: 1, max: 30 }),
    max_tokens: fc.integer({ min: 1, max: 30 }).map((thousands) => thousands * 1_000),
    max_seconds: fc.integer({ min: 1, max: 30 }),
    max_cost_usd: fc.integer({ min: 1, max: 100 }).map((thousandths) => thousandths / 1_000),
  }),
});

/** What the run may owe: each attempt's charge, or its reservation while it has none. Written apart from the ledger. */
function exposure(entries: JournalEntry[]): { tokens: number; cost: number } {
  const charges = entries.flatMap(({ key, record }): Charge[] => {
    if (record.kind === "result") return [record.charge];
    return record.kind === "attempt" && !entries.some((each) => each.key === `${key}:result`) ? [record.reserved] : [];
  });
  const input = charges.reduce((sum, charge) => sum + charge.input_tokens, 0);
  const output = charges.reduce((sum, charge) => sum + charge.output_tokens, 0);
  return { tokens: input + output, cost: (input * prices.input + output * prices.output) / 1e6 };
}

it("sends no call that could pass a limit, through crashes and retries", async () => {
  const stops = new Set<RunResult["stop_reason"]>();
  const property = fc.asyncProperty(scenario, async ({ seed, strategy, given, cr, crashes, limits }) => {
    const random = new Random(seed);
    const journal = memoryJournal();
    const provider = withShuffledReplies(simulatedModel({ seed, errorRate: 0.3 }), random);
    // Each call takes a second.
    const clock = { ...systemClock, now: (): number => model.requests.length * 1_000 };
    let billed = 0;
    const model = testModel(
      async (request, options) => {
        const { tokens, cost } = exposure(journal.entries());
        expect(journal.entries().at(-1)?.record).toMatchObject({ reserved: { output_tokens: request.maxTokens } });
        expect(tokens).toBeLessThanOrEqual(limits.max_tokens);
        expect(cost).toBeLessThanOrEqual(limits.max_cost_usd);
        const result = await provider.attempt(request, options);
        billed += (result.tokens?.input_tokens ?? 0) + (result.tokens?.output_tokens ?? 0);
        return random.chance(0.2) ? { failure: BUSY, tokens: null } : result;
      },
      { prices },
    );

    const config = { ...("config" in given && given.config), cr };
    const loops = cr.branches * (1 + cr.hint_rounds);
    const options = { ...given, config, strategy, model, clock, limits, startedAt: 0 };
    for (const writes of crashes) {
      await runInProcess({ ...options, journal: crashingAfter(writes, journal) }).catch((error: unknown) => {
        if (!(error instanceof Crash)) throw error;
      });
    }
    const { result } = await runInProcess({ ...options, journal });
    stops.add(result.stop_reason);
    expect(result.error).toBeNull();
    expect(result.usage.calls).toBe(model.requests.length);
    expect(result.usage.calls).toBeLessThanOrEqual(Math.min(limits.max_calls, limits.max_seconds));
    expect(result.usage.iterations).toBeLessThanOrEqual(limits.max_iterations * loops);
    expect(billed).toBeLessThanOrEqual(result.usage.input_tokens + result.usage.output_tokens);
    expect(billed).toBeLessThanOrEqual(limits.max_tokens);
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
  const limited = ["max_iterations", "max_calls", "max_tokens", "max_seconds", "max_cost_usd"];
  expect([...stops]).toEqual(expect.arrayContaining([...limited, "answered"]));
});
