import * as fc from "fast-check";
import { expect, test } from "vitest";
import { splitMath } from "./split-math.ts";

test.each([
  ["Let $x^2 = 4$ and \\(y\\), so $$z$$ or \\[w\\].", ["x^2 = 4", "y", "z", "w"]],
  ["Tea is $5 and cake is $6, or $5-$6.", []],
  ["It costs \\$5 or \\$six.", []],
])("the formulas of %s", (text, formulas) => {
  expect(splitMath(text).flatMap(({ latex }) => latex ?? [])).toEqual(formulas);
});

test("no text is lost", async () => {
  const texts = fc.array(fc.constantFrom("$", "\\", "(", ")", "[", "]", " ", "x", "1", "\n"), { size: "large" });
  const property = fc.property(texts, (characters) => {
    const pieces = splitMath(characters.join(""));
    expect(pieces.map(({ text }) => text).join("")).toBe(characters.join(""));
  });
  await fc.assert(property, { seed: 1 });
});
