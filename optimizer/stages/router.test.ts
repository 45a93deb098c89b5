import { expect, it } from "vitest";
import { certify, type Routed } from "./router.ts";

const items = (count: number, difficulty: number, easy = true, medium = true): Routed[] =>
  Array.from({ length: count }, () => ({ difficulty, correct: { easy, medium, hard: true } }));

it.each([
  [0, 59],
  [1, 93],
  [2, 124],
  [5, 208],
])("certifies %i losses on %i items, and not on one fewer", (losses, count) => {
  const routed = (size: number): Routed[] => [...items(losses, 0.05, false, false), ...items(size - losses, 0.05)];
  expect([certify(routed(count))?.losses, certify(routed(count - 1))]).toEqual([losses, null]);
});

it("stops before the first thresholds that lose too much", () => {
  expect(certify([...items(80, 0.2), ...items(20, 0.65, false, false)])).toMatchObject({
    easy_below: 0,
    hard_above: 0.6,
  });
  expect(certify([...items(80, 0.2), ...items(20, 0.65, false)])).toMatchObject({ easy_below: 0.6, hard_above: 1 });
  expect(certify(items(100, 0.65, false, false))).toBeNull();
});

it("certifies only easy_below in solutions mode, and only where that keeps a problem cheap", () => {
  const hard = items(20, 0.65, false);
  expect(certify([...items(80, 0.2), ...hard], "solutions")).toMatchObject({ easy_below: 0.6, hard_above: 1 });
  expect(certify([...hard, ...hard, ...hard], "solutions")).toBeNull();
});
