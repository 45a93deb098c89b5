import { expect, it } from "vitest";
import { limitsSchema } from "../domain/limits.ts";
import type { Charge, JournalEntry } from "./journal.ts";
import { chargeFor, Ledger } from "./ledger.ts";

const costing = (cost_usd: number | null): Charge => ({ input_tokens: 1, output_tokens: 1, cost_usd, estimated: true });

function ledgerOf(...costs: (number | null)[]): Ledger {
  return Ledger.of(
    costs.map(
      (cost, index): JournalEntry => ({
        key: `call${index}#1`,
        hash: "",
        record: {
          kind: "attempt",
          role: "cot",
          model: "m",
          messages: [],
          shortened: false,
          reserved: costing(cost),
          at: 0,
        },
      }),
    ),
  );
}

it("holds the cost limit when one of the models has no prices", () => {
  const ledger = ledgerOf(0.8, null);
  expect(ledger.usage.cost_usd).toBeNull();
  expect(ledger.limitPassedBy(costing(0.3), limitsSchema.parse({ max_cost_usd: 1 }))).toBe("max_cost_usd");
});

it("lets a call reach a limit exactly", () => {
  const limits = limitsSchema.parse({ max_cost_usd: 0.3, max_calls: 2, max_tokens: 4 });
  expect(ledgerOf(0.1).limitPassedBy(costing(0.2), limits)).toBeNull();
});

it("charges cached input at its own price", () => {
  const tokens = { input_tokens: 1_000_000, cached_tokens: 400_000, output_tokens: 100_000 };
  expect(chargeFor(tokens, { input: 5, cached_input: 1, output: 20 }, false).cost_usd).toBe(5.4);
});
