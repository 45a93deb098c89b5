import { expect, test } from "vitest";
import { estimateTokens } from "./tokens.ts";

test.each([
  ["", 0],
  ["abc", 1],
  ["AZaz", 2],
  ["the pears", 3],
  ["a  b ", 4],
  ["12 + 3\n", 7],
  ["@[`{", 4],
  ["ab1ab", 3],
  [" é\u07ff", 3],
  ["\u0800梨\uffff", 6],
  ["a😀a", 6],
  ["\ud83d a\ude00", 5],
])("%j counts as %i tokens", (text, tokens) => {
  expect(estimateTokens(text)).toBe(tokens);
});
