import { expect, test } from "vitest";
import { mayAddCondition } from "./caller-context.ts";

test.each([
  null,
  " \n",
  "You are a helpful assistant",
  "You are a helpful, concise and friendly AI assistant.\n\nPlease be brief! Think step by step.",
])("%j adds no condition", (context) => expect(mayAddCondition(context)).toBe(false));

test.each([
  "Never divide.",
  "You are a helpful assistant. Work in base 8.",
  "You are a helpful assistant who never subtracts",
  "Be precise to 2 decimals.",
  "Be brief? 25",
  "不要用除法",
  "User, earlier: Be brief.",
])("%j may add one", (context) => expect(mayAddCondition(context)).toBe(true));
