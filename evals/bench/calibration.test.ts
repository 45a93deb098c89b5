import { expect, test } from "vitest";
import { hasSharedData } from "../../test/support/shared-data.ts";
import { benchCalibration } from "./calibration.ts";
import { benchDrafts } from "./drafts.ts";

test("in 1,000 trials of each population, the true risk exceeds max_risk at most 5% of the time", () => {
  const found = benchCalibration();
  for (const { exceeded } of found) expect(exceeded).toBeLessThanOrEqual(50);
  expect(found.find(({ world, items }) => world.startsWith("strong") && items === 500).certified).toBeGreaterThan(900);
});

test.skipIf(!hasSharedData)("recorded chains that are right are confirmed as drafts, at two calls or so", async () => {
  for (const { right, mean_calls } of await benchDrafts(40)) {
    expect(right.confirmed).toBeGreaterThan(10 * (right.contradicted + right.unsettled));
    expect(mean_calls).toBeLessThan(2.5);
  }
});
