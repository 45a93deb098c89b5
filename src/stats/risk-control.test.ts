import * as fc from "fast-check";
import { expect, test } from "vitest";
import { certifiedCut, itemsToCertify, riskBound } from "./risk-control.ts";

test.each([
  [0.05, 59],
  [0.02, 149],
  [0.01, 299],
])("with nothing wrong, a risk of %s takes %s items", (risk, passed) => {
  expect(itemsToCertify(risk)).toBe(passed);
  expect(certifiedCut([{ passed, wrong: 0 }], risk)).not.toBeNull();
  expect(certifiedCut([{ passed: passed - 1, wrong: 0 }], risk)).toBeNull();
});

test("3 wrong of 167 certifies 4.6%", () => {
  expect(riskBound({ passed: 167, wrong: 3 })).toBeCloseTo(0.046, 3);
});

test("the walk skips a cut that is too small, and stops at the first that fails", () => {
  const [small, sound, failing, soundAgain] = [
    { passed: 10, wrong: 0 },
    { passed: 100, wrong: 0 },
    { passed: 110, wrong: 4 },
    { passed: 1000, wrong: 5 },
  ];
  expect(certifiedCut([small, sound, failing, soundAgain], 0.05)).toBe(sound);
  expect(certifiedCut([small, failing, soundAgain], 0.05)).toBeNull();
});

test("no number of items certifies a risk below the rate of errors", () => {
  expect(itemsToCertify(0.05, 0.05)).toBeNull();
  const passed = itemsToCertify(0.05, 0.02);
  expect(certifiedCut([{ passed, wrong: Math.ceil(passed * 0.02) }], 0.05)).not.toBeNull();
});

test("at the bound, that many errors or fewer have a chance of 5%, by exact sums", async () => {
  const choose = (n, k) => (k === 0 ? 1 : (choose(n - 1, k - 1) * n) / k);
  await fc.assert(
    fc.property(fc.integer({ min: 11, max: 400 }), fc.integer({ min: 0, max: 10 }), (passed, wrong) => {
      const risk = riskBound({ passed, wrong });
      const terms = Array.from(
        { length: wrong + 1 },
        (_, k) => choose(passed, k) * risk ** k * (1 - risk) ** (passed - k),
      );
      expect(terms.reduce((sum, term) => sum + term)).toBeCloseTo(0.05, 6);
    }),
    { seed: 20, numRuns: 50 },
  );
});
