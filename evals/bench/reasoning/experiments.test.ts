import { expect, it } from "vitest";
import { hasSharedData } from "../../../test/support/shared-data.ts";
import { type Item, loadItems } from "./experiments.ts";

const folder = process.env.CAIRN_DATA;
const numbersOf = (items: Item[]): number[] => items.map(({ number }) => number).sort((a, b) => a - b);

it.skipIf(!hasSharedData)("reads the published files", () => {
  expect(numbersOf(loadItems("game24", "test", folder))).toEqual(Array.from({ length: 100 }, (_, i) => 901 + i));
  expect(loadItems("folio", "test", folder)).toHaveLength(460);
  expect(loadItems("math500", "test", folder)).toHaveLength(500);
  expect(loadItems("gsm8k", "test", folder).find(({ number }) => number === 1)?.expected).toBe("18");
});

it.skipIf(!hasSharedData).each(["game24", "folio", "gsm8k"] as const)("keeps %s's splits apart", (name) => {
  const reported = loadItems(name, "test", folder).map(({ problem }) => JSON.stringify(problem));
  const train = loadItems(name, "train", folder).map(({ problem }) => JSON.stringify(problem));
  expect(train).toHaveLength(100);
  expect(train.filter((problem) => reported.includes(problem))).toEqual([]);
});

it("names the setting or the file that is missing", () => {
  expect(() => loadItems("gsm8k", "test", undefined)).toThrow(/Set CAIRN_DATA/);
  expect(() => loadItems("game24", "test", import.meta.dirname)).toThrow(/24\.csv does not exist/);
});
