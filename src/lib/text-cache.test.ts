import { expect, test } from "vitest";
import { TextCache } from "./text-cache.ts";

test.each([
  ["keeps what fits", ["ab", "cd", "ab", "cd"], ["ab", "cd"]],
  ["starts afresh when it is full", ["ab", "cd", "e", "ab", "e"], ["ab", "cd", "e", "ab"]],
  ["drops nothing for a text that could never fit", ["ab", "cdefg", "cdefg", "ab"], ["ab", "cdefg", "cdefg"]],
])("%s", (_name, asked, expected) => {
  const cache = new TextCache<string[]>(4);
  const made: string[] = [];
  for (const text of asked) {
    const value = cache.get(text, () => {
      made.push(text);
      return [text];
    });
    expect(value).toEqual([text]);
  }
  expect(made).toEqual(expected);
});
