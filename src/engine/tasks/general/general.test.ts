import { expect, test } from "vitest";
import { general } from "./index.ts";

test("a problem is text or {text}, kept as typed", () => {
  expect(general.problem.parse(" 007\n")).toEqual({ text: " 007\n" });
  expect(general.problem.parse({ text: "Why?" })).toEqual({ text: "Why?" });
  expect(general.problem.safeParse(" ").error?.issues[0]?.message).toMatch(/empty/);
  expect(general.problem.safeParse({ text: "Why?", hint: 1 }).error?.issues[0]?.message).toMatch(/hint/);
});
