import { array, assert, boolean, double, property, record } from "fast-check";
import { expect, test } from "vitest";
import { bet, evidenceOf, NEW_TEST } from "./betting.ts";

const fraction = double({ min: 0, max: 1, noNaN: true });
const share = double({ min: 0.001, max: 0.99, noNaN: true });
const draws = array(record({ canary: boolean(), share, loss: fraction }), { maxLength: 50 });

test("gives the reference values", () => {
  let state = NEW_TEST;
  const evidence = ["00", "11", "01", "11", "00", "10"].map(([arm, loss]) => {
    state = bet(state, { canary: arm === "1", share: 0.1, loss: Number(loss) }, 0.05);
    return evidenceOf(state.worse).toFixed(6);
  });
  expect(evidence).toEqual(["1.023492", "1.691254", "1.630844", "1.937183", "2.012403", "1.293068"]);
});

test("the bet that the canary is worse is fair where the arm does not change the loss", async () => {
  await assert(
    property(draws, share, fraction, (earlier, p, loss) => {
      const before = earlier.reduce((state, draw) => bet(state, draw, 0.05), NEW_TEST);
      const after = (canary: boolean): number => evidenceOf(bet(before, { canary, share: p, loss }, 0.05).worse);
      expect((p * after(true) + (1 - p) * after(false)) / evidenceOf(before.worse)).toBeCloseTo(1, 9);
    }),
    { seed: 1 },
  );
});

test("the bet on the margin is fair where the canary is worse by just the margin", async () => {
  await assert(
    property(draws, share, fraction, (earlier, p, loss) => {
      const before = earlier.reduce((state, draw) => bet(state, draw, 0.05), NEW_TEST);
      const after = (canary: boolean): number =>
        evidenceOf(bet(before, { canary, share: p, loss: 0.95 * loss + (canary ? 0.05 : 0) }, 0.05).withinMargin);
      expect((p * after(true) + (1 - p) * after(false)) / evidenceOf(before.withinMargin)).toBeCloseTo(1, 9);
    }),
    { seed: 1 },
  );
});

test("evidence stays a number however much there is", () => {
  expect(Number.isFinite(evidenceOf([5_000, -5_000]))).toBe(true);
});
