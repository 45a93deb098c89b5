import { expect, it } from "vitest";
import type { ModelCall } from "./schemas.ts";
import { pageOfCalls } from "./views.ts";

it("pages a transcript by size, and loses no call", () => {
  const calls = ["a", "b", "c"].map((key) => ({ key, reply: "x".repeat(2_500_000) }) as ModelCall);
  const first = pageOfCalls(calls, 0);
  const second = pageOfCalls(calls, Number(first.next_cursor));
  expect([first, second].map(({ data }) => data.map(({ key }) => key))).toEqual([["a", "b"], ["c"]]);
  expect(second.next_cursor).toBeNull();
});
