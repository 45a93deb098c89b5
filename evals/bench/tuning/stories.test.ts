import { expect, test } from "vitest";
import { splitByStory, storyOf } from "./stories.ts";

test.each([1, 2, 3])("no story is in two splits, and test has 50 items (seed %i)", (seed) => {
  const items = Array.from({ length: 180 }, (_, n) => ({
    id: String(n),
    problem: `Today is day ${Math.floor(n / 9)}. What is the date ${n} days ago in MM/DD/YYYY?`,
    expected: "",
  }));
  const { train, val, test: tested } = splitByStory(items, seed);
  const stories = [train, val, tested].map((split) => new Set(split.map(storyOf)).size);
  expect([stories, tested.length]).toEqual([[9, 5, 6], 50]);
  expect(new Set([...train, ...val, ...tested].map(storyOf)).size).toBe(20);
});
