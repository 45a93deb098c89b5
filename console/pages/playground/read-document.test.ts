import * as fc from "fast-check";
import { expect, test } from "vitest";
import { general } from "../../../src/engine/tasks/general/index.ts";
import { freeId, readDocument } from "./read-document.ts";

test("the server takes the id of any file's name, also when it is given twice", async () => {
  const names = fc.string({
    unit: fc.oneof(fc.constantFrom(..."a -.é𝒳"), fc.string({ unit: "binary" })),
    size: "large",
  });
  await fc.assert(
    fc.property(names, (name) => {
      const first = { id: freeId(name, []), text: "One." };
      const documents = [first, { id: freeId(name, [first]), text: "Two." }];
      expect(general.problem.safeParse({ text: "Why?", documents }).error).toBeUndefined();
    }),
    { seed: 1, numRuns: 200 },
  );
});

test.each([
  ["a PDF", "%PDF-1.7\n1 0 obj", "is not a text file"],
  ["a zip, as Word saves", "PK\x03\x04\x14\0\0\0\x08\0", "is not a text file"],
  ["an empty file", " \n", "is empty"],
  ["one character too many", "a".repeat(100_001), "is too long"],
])("%s is refused by its name", async (_, content, words) => {
  await expect(readDocument(new File([content], "terms.x"), [])).rejects.toThrow(`terms.x ${words}`);
});
