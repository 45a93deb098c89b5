import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Random } from "../lib/random.ts";
import { binomialCdf } from "./binomial.ts";
import { holm, mcNemar, pairedTest, SIGNIFICANCE } from "./paired.ts";
import { quantile } from "./quantile.ts";
import { wilsonInterval } from "./wilson.ts";

const SEEDED = { seed: 7 };
const counts = (max: number) => fc.integer({ min: 1, max }).chain((n) => fc.tuple(fc.nat(n), fc.constant(n)));

/** In whole numbers, for a chance of `percent` in 100. */
function exactCdf(k: number, n: number, percent: number): number {
  const [hit, miss] = [BigInt(percent), BigInt(100 - percent)];
  let sum = 0n;
  for (let count = 0, term = miss ** BigInt(n); count <= k; count++) {
    sum += term;
    term = (term * BigInt(n - count) * hit) / (BigInt(count + 1) * miss);
  }
  return Number((sum * 10n ** 30n) / 100n ** BigInt(n)) / 1e30;
}

describe("the binomial distribution", () => {
  test("agrees with exact arithmetic", async () => {
    const agrees = ([k, n]: [number, number], percent: number): void => {
      expect(binomialCdf(k, n, percent / 100)).toBeCloseTo(exactCdf(k, n, percent), 12);
    };
    await fc.assert(fc.property(counts(300), fc.nat(99), agrees), SEEDED);
  });

  test.each([
    [0, 59],
    [1, 93],
    [2, 124],
    [5, 208],
  ])("certifies %i misses at five in a hundred from %i items", (k, n) => {
    expect(binomialCdf(k, n, 0.05)).toBeLessThanOrEqual(0.05);
    expect(binomialCdf(k, n - 1, 0.05)).toBeGreaterThan(0.05);
  });

  test("holds at 50,000 trials, far into the tail", () => {
    expect(binomialCdf(400, 50_000, 0.01) / exactCdf(400, 50_000, 1)).toBeCloseTo(1, 10);
    expect(binomialCdf(24_999, 49_999, 0.5)).toBeCloseTo(0.5, 12);
    expect([binomialCdf(0, 50_000, 0.5), binomialCdf(50_000, 50_000, 0.5)]).toEqual([0, 1]);
  });

  test("takes certainties, and refuses what is no count or chance", () => {
    expect([binomialCdf(0, 9, 0), binomialCdf(8, 9, 1), binomialCdf(9, 9, 1), binomialCdf(-1, 9, 0.5)]).toEqual([
      1, 0, 1, 0,
    ]);
    expect(() => binomialCdf(1, 2.5, 0.5)).toThrow("2.5");
    expect(() => binomialCdf(1, 2, Number.NaN)).toThrow("NaN");
  });
});

describe("Wilson's interval", () => {
  test.each([
    [81, 263, 0.2553, 0.3662],
    [0, 20, 0, 0.1611],
    [1, 29, 0.0061, 0.1718],
    [0, 0, 0, 1],
  ])("of %i in %i", (successes, trials, low, high) => {
    expect(wilsonInterval(successes, trials)).toEqual([expect.closeTo(low, 4), expect.closeTo(high, 4)]);
  });

  test("holds the proportion, and mirrors that of the failures", async () => {
    const holds = ([k, n]: [number, number]): void => {
      const [low, high] = wilsonInterval(k, n);
      expect([0, low, k / n, high, 1]).toEqual([0, low, k / n, high, 1].sort((a, b) => a - b));
      expect(wilsonInterval(n - k, n)[1]).toBeCloseTo(1 - low, 12);
    };
    await fc.assert(fc.property(counts(50_000), holds), SEEDED);
  });
});

describe("paired tests", () => {
  test.each([
    [68, 41, 0.0124],
    [57, 36, 0.0375],
    [0, 6, 0.03125],
    [4, 4, 1],
    [0, 0, 1],
  ])("%i against %i gives p = %d", (wins, losses, p) => {
    expect(mcNemar(wins, losses)).toBeCloseTo(p, 4);
  });

  test("Holm's correction steps down", () => {
    expect(holm([0.01, 0.04, 0.03, 0.005])).toEqual([0.03, 0.06, 0.06, 0.02]);
  });

  test("Holm's correction keeps the order, and lies between none and Bonferroni's", async () => {
    const bounded = (ps: number[]): void => {
      const adjusted = holm(ps);
      for (const [index, p] of ps.entries()) {
        expect(adjusted[index]).toBeGreaterThanOrEqual(Math.max(p, ...adjusted.filter((_, at) => (ps[at] ?? 0) <= p)));
        expect(adjusted[index]).toBeLessThanOrEqual(Math.min(1, p * ps.length));
      }
    };
    await fc.assert(fc.property(fc.array(fc.nat(1_000).map((n) => n / 1_000)), bounded), SEEDED);
  });

  /** The share of 1,000 trials on 100 items in which some arm is called different from the baseline. */
  function calledDifferent(arms: number, repeats: number, gain = 0): number {
    const random = new Random(arms, repeats, gain);
    const score = (chance: number): number =>
      Array.from({ length: repeats }).filter(() => random.chance(chance)).length;
    const trial = (): boolean => {
      const items = Array.from({ length: 100 }, () => random.int(20, 80) / 100).map(
        (ease) => [ease, score(ease)] as const,
      );
      const against = (): number => pairedTest(items.map(([ease, baseline]) => [score(ease + gain), baseline])).pValue;
      return holm(Array.from({ length: arms - 1 }, against)).some((p) => p <= SIGNIFICANCE);
    };
    return Array.from({ length: 1_000 }).filter(trial).length / 1_000;
  }

  test.each([
    [2, 1],
    [2, 5],
    [4, 1],
    [4, 3],
  ])("%i identical arms with %i repeats are seldom called different", (arms, repeats) => {
    expect(calledDifferent(arms, repeats)).toBeLessThanOrEqual(SIGNIFICANCE);
  });

  test("a real gain is found, and more often with repeats", () => {
    expect(calledDifferent(2, 1, 0.2)).toBeGreaterThan(0.7);
    expect(calledDifferent(2, 3, 0.2)).toBeGreaterThan(0.95);
  });
});

test("a quantile is one of the values", () => {
  expect([0, 0.5, 0.95].map((share) => quantile([30, 4, 100, 20], share))).toEqual([4, 20, 100]);
  expect(quantile([], 0.5)).toBeNull();
});
