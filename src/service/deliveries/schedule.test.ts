import * as fc from "fast-check";
import { expect, test } from "vitest";
import { DAY_MS } from "../common/ids.ts";
import { nextTryAt } from "./schedule.ts";

/** When each try begins, where each takes `tryMs` to fail. */
function triesOf(tryMs: number): number[] {
  const times: number[] = [];
  for (let at: number | null = 0; at !== null; at = nextTryAt(0, at + tryMs)) times.push(at);
  return times;
}

test("the waits double from a second to four hours, and the last try comes after a day", () => {
  const seconds = triesOf(0).map((ms) => ms / 1000);
  expect(seconds.slice(0, 5)).toEqual([0, 1, 2, 4, 8]);
  expect(seconds.slice(-6)).toEqual([16_384, 30_784, 45_184, 59_584, 73_984, 86_400]);
  expect(seconds).toHaveLength(21);
});

test("a slow receiver gets its whole day too, in no more tries", async () => {
  const property = fc.property(fc.integer({ min: 0, max: 15_000 }), (tryMs) => {
    const times = triesOf(tryMs);
    expect(times.at(-1)).toBeGreaterThanOrEqual(DAY_MS - tryMs);
    expect(times.length).toBeLessThanOrEqual(21);
  });
  await fc.assert(property, { seed: 1 });
});
