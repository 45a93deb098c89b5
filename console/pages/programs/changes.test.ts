import * as fc from "fast-check";
import { expect, test } from "vitest";
import { changesBetween } from "./changes.ts";

test("only the settings that differ are listed, by their path, with the words that changed", () => {
  const before = { cr: { candidates: 4, branches: 1 }, instruction: "Solve it step by step." };
  const after = { cr: { candidates: 16, branches: 1 }, instruction: "Check it step by step." };
  const marked = changesBetween(before, after).map(({ path, parts }) => [
    path,
    parts?.filter(({ added, removed }) => added || removed).map(({ value }) => value),
  ]);
  expect(marked).toEqual([
    ["cr.candidates", ["4", "16"]],
    ["instruction", ["Solve", "Check"]],
  ]);
});

test("a rewritten text is shown whole", () => {
  expect(changesBetween("Solve the problem.", "Think hard, then answer briefly!")).toMatchObject([{ parts: null }]);
});

test("the parts give back both texts, and values differ exactly when a change is listed", async () => {
  const text = fc.array(fc.constantFrom("add", "two", " ", "\n", "é", "<b>")).map((words) => words.join(""));
  await fc.assert(
    fc.property(text, text, (before, after) => {
      const changes = changesBetween({ text: before }, { text: after });
      expect(changes).toHaveLength(Number(before !== after));
      const parts = changes[0]?.parts;
      const without = (kind: "added" | "removed") =>
        parts
          ?.filter((part) => !part[kind])
          .map(({ value }) => value)
          .join("");
      if (parts) expect([without("added"), without("removed")]).toEqual([before, after]);
    }),
    { seed: 1 },
  );
});
