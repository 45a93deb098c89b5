import { expect, test } from "vitest";
import { checkCases } from "../../../../test/cases/checks.ts";
import { longTexts } from "../../../../test/support/awkward-text.ts";
import { general } from "./index.ts";

test.each(checkCases("answer", "general"))(
  "$check.answer against $check.expected is $verdict",
  ({ check, verdict }) => {
    expect(verdict).toContain(general.grade(String(check.answer), String(check.expected)).verdict);
  },
);

test.each([
  ["Final answer: **Paris**.", "paris", "valid"],
  ["(B) the red book", "(B)", "valid"],
  ["(A) or (B)", "(A)", "invalid"],
  ["-5", "5", "invalid"],
  ["4²", "42", "invalid"],
  ["5!", "5", "invalid"],
  ["", "", "invalid"],
])("%j against %j is %s", (answer, expected, verdict) => expect(general.grade(answer, expected).verdict).toBe(verdict));

test("long awkward answers are graded", () => {
  for (const text of longTexts()) expect(general.grade(text, "Paris").verdict).toBe("invalid");
}, 20_000);

test("a problem is text or {text}, kept as typed", () => {
  expect(general.problem.parse(" 007\n")).toEqual({ text: " 007\n" });
  expect(general.problem.parse({ text: "Why?" })).toEqual({ text: "Why?" });
  expect(general.problem.safeParse(" ").error?.issues[0]?.message).toMatch(/empty/);
  expect(general.problem.safeParse({ text: "Why?", hint: 1 }).error?.issues[0]?.message).toMatch(/hint/);
});
