import * as fc from "fast-check";
import { expect, test } from "vitest";
import { type Earlier, isRetry, type Repeat } from "./is-retry.ts";

const RUNNING: Earlier = { status: "running", hasAnswer: false, createdAt: 0, finishedAt: null, retries: null };
const FAILED: Earlier = { ...RUNNING, status: "failed", finishedAt: 0 };
const ANSWERED: Earlier = { ...FAILED, status: "completed", hasAnswer: true };
const UNANSWERED: Earlier = { ...FAILED, status: "incomplete" };
const UNMARKED: Repeat = { marking: "unmarked", isStreamed: false };
const retried = (count: number, at = 0): Earlier => ({ ...FAILED, retries: { count, at } });

test.each<[string, Partial<Repeat>, Earlier, number, boolean]>([
  ["a first try after a failure", { marking: "first" }, FAILED, 0, false],
  ["a marked retry of a run that is going", { marking: "retry" }, RUNNING, 0.5, true],
  ["a marked retry whose answer was lost", { marking: "retry" }, ANSWERED, 8, true],
  ["a marked retry long after", { marking: "retry" }, ANSWERED, 14, false],
  ["requests side by side", {}, RUNNING, 0.5, false],
  ["a request after a timeout", {}, RUNNING, 300, true],
  ["a repeat of a success", {}, ANSWERED, 1, false],
  ["a repeat of a 400", {}, UNANSWERED, 2, false],
  ["a repeat of a stream with no answer", { isStreamed: true }, UNANSWERED, 2, true],
  ["7 s after a failure", {}, FAILED, 7, true],
  ["8 s after a failure", {}, FAILED, 8, false],
  ["13 s after the AI SDK gave up", {}, retried(2), 13, true],
  ["14 s after the AI SDK gave up", {}, retried(2), 14, false],
  ["just after LangChain gave up", {}, retried(6), 0, false],
])("%s", (_, request, earlier, seconds, expected) => {
  expect(isRetry({ ...UNMARKED, ...request }, earlier, seconds * 1000)).toBe(expected);
});

test("each of LangChain's six retries is known, whatever its jitter", async () => {
  const jitters = fc.array(fc.double({ min: 1, max: 2, noNaN: true }), { minLength: 6, maxLength: 6 });
  await fc.assert(
    fc.property(jitters, (factors) => {
      let now = 0;
      for (const [count, factor] of factors.entries()) {
        const earlier = retried(count, now);
        now += factor * 1000 * 2 ** count;
        expect(isRetry(UNMARKED, earlier, now)).toBe(true);
      }
    }),
    { seed: 1 },
  );
});
