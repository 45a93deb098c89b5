import { expect, test } from "vitest";
import { hasSharedData } from "../../test/support/shared-data.ts";
import { benchReplay } from "./replay.ts";

test.skipIf(!hasSharedData)(
  "on the first 100 recorded rows, cr beats its first chain and checked answers are right",
  async () => {
    const replayed = await benchReplay(100);
    expect(replayed.map(({ model, n }) => [model, n])).toEqual([
      ["gpt-4", 100],
      ["gpt-3.5-turbo", 100],
    ]);
    for (const { first_chain_right, wins, losses, mean_calls, checked } of replayed) {
      expect(first_chain_right).toBeGreaterThan(75);
      expect(wins).toBeGreaterThanOrEqual(losses);
      expect(mean_calls).toBeLessThan(3.2);
      expect(checked.n).toBeGreaterThan(55);
      expect(checked.right / checked.n).toBeGreaterThan(0.9);
    }
    expect(replayed.reduce((sum, { wins, losses }) => sum + wins - losses, 0)).toBeGreaterThan(0);
  },
);
