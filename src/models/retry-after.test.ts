import * as fc from "fast-check";
import { expect, test } from "vitest";
import { retryAfterMs } from "./retry-after.ts";

const NOW = Date.UTC(2024, 0, 1);

test.each([
  ["0", 0],
  ["1.5", 1500],
  ["Mon, 01 Jan 2024 00:00:30 GMT", 30_000],
  ["Monday, 01-Jan-24 00:00:30 GMT", 30_000],
  ["Mon Jan  1 00:00:30 2024", 30_000],
  ["Sun, 31 Dec 2023 00:00:00 GMT", 0],
  ["9".repeat(400), Number.MAX_SAFE_INTEGER],
  ["-1", null],
  ["soon", null],
])("Retry-After %#", (value, wait) => {
  expect(retryAfterMs(new Headers({ "retry-after": value }), NOW)).toBe(wait);
});

test("any header gives no wait, or a whole number of milliseconds", async () => {
  const value = fc.oneof(
    fc.string(),
    fc.double().map(String),
    fc.date().map((date) => date.toUTCString()),
  );
  const holds = fc.property(fc.constantFrom("retry-after", "retry-after-ms"), value, (name, text) => {
    const wait = retryAfterMs(new Headers({ [name]: text }), NOW);
    if (wait !== null) expect(wait).toSatisfy((ms: number) => Number.isSafeInteger(ms) && ms >= 0);
  });
  await fc.assert(holds, { seed: 1 });
});
