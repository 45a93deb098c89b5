import * as fc from "fast-check";
import { expect, it } from "vitest";
import { spearman } from "./spearman.ts";

const zip = (xs: number[], ys: number[]): [number, number][] => xs.map((x, index) => [x, ys[index] ?? 0]);

it("gives tied values the mean of their ranks", () => {
  // The ranks are 1 2 3 4 5 and 1 2 3.5 5 3.5.
  expect(spearman(zip([1, 2, 3, 4, 5], [5, 6, 7, 8, 7]))).toBeCloseTo(8 / Math.sqrt(95), 12);
});

it("is 1 or -1 for any function that keeps or reverses the order", async () => {
  const values = fc.uniqueArray(fc.integer({ min: -999, max: 999 }), { minLength: 2 });
  await fc.assert(
    fc.property(values, (xs) => {
      expect(spearman(xs.map((x) => [x, x ** 3]))).toBeCloseTo(1, 12);
      expect(spearman(xs.map((x) => [x, -x]))).toBeCloseTo(-1, 12);
    }),
    { seed: 1 },
  );
});
