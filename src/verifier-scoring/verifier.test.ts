import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { workedProblems } from "../../evals/generators/worked-problems.ts";
import { hasSharedData, readSharedText } from "../../test/support/shared-data.ts";
import { Random } from "../lib/random.ts";
import { type KnownCase, sampleCases } from "./cases.ts";
import { readLabelled } from "./labelled.ts";
import { ERROR_KINDS, plantError, plantedPairs } from "./plant.ts";
import { type Ruled, scoreVerifier } from "./score.ts";

const sound = (candidate: KnownCase["candidate"]): KnownCase => ({ problem: "p", steps: [], candidate, sound: true });
const tally = (cases: KnownCase[]) => [true, false].map((is) => cases.filter((each) => each.sound === is).length);
const row = (fields: object) => JSON.stringify({ problem: "p", steps: ["a", "b", "c"], first_mistake: 1, ...fields });

describe("labelled steps", () => {
  test("are sound before the first mistake, and left out after it", () => {
    expect(readLabelled(`${row({})}\r\n\r\n`)).toEqual([
      { problem: "p", steps: [], candidate: "a", sound: true },
      { problem: "p", steps: ["a"], candidate: "b", sound: false },
    ]);
    expect(tally(readLabelled(row({ first_mistake: null })))).toEqual([3, 0]);
  });

  test.each([
    ["{", "Line 2: It is not a JSON object."],
    [row({ first_mistake: 3 }), "Line 2: first_mistake"],
    [row({ first_mistake: undefined }), "Line 2: first_mistake"],
    [row({ steps: "a" }), "Line 2: steps"],
    [row({ steps: ["a", " "] }), "Line 2: steps.1"],
  ])("%s is refused by its line", (line, message) => {
    expect(() => readLabelled(`${row({})}\n${line}`)).toThrow(message);
  });

  test("a sample is balanced, repeatable, and filled from the larger kind", () => {
    const cases = readLabelled(
      Array.from({ length: 10 }, (_, n) => row({ problem: `p${n}`, first_mistake: 2 })).join("\n"),
    );
    expect([8, 25, 99].map((limit) => tally(sampleCases(cases, limit, 1)))).toEqual([
      [4, 4],
      [15, 10],
      [20, 10],
    ]);
    expect(sampleCases(cases, 8, 1)).toEqual(sampleCases(cases, 8, 1));
    expect(sampleCases(cases, 8, 2)).not.toEqual(sampleCases(cases, 8, 1));
  });

  test.skipIf(!hasSharedData).each([
    ["bigbench-mistake-steps", 2413, 792],
    ["mr-gsm8k-steps", 791, 340],
  ])("%s gives its published counts, and steps to plant errors in", (name, ...counts) => {
    const cases = readLabelled(readSharedText(`recorded/${name}.jsonl`));
    expect(tally(cases)).toEqual(counts);
    expect(tally(plantedPairs(cases, 100, 1))).toEqual([100, 100]);
  });
});

describe("a planted error", () => {
  const apply = {
    "+": (a: number, b: number) => a + b,
    "-": (a: number, b: number) => a - b,
    "*": (a: number, b: number) => a * b,
  };

  test("is always false, also where a zero hides a changed operand", async () => {
    const small = fc.integer({ min: 0, max: 12 });
    const property = fc.property(small, fc.constantFrom("+", "-", "*"), small, fc.nat(), (a, sign, b, seed) => {
      const wrong = plantError(sound(`So ${a} ${sign} ${b} = ${apply[sign](a, b)} remain.`), new Random(seed));
      const [, x, y, relation, z] = /^So (\d+) . (\d+) (.) (-?\d+) remain\.$/.exec(String(wrong?.candidate)) ?? [];
      expect(relation).toBe(wrong?.planted === "relation" ? "≠" : "=");
      expect(apply[sign](Number(x), Number(y)) === Number(z)).toBe(relation === "≠");
    });
    await fc.assert(property, { seed: 1, numRuns: 300 });
  });

  test.each([
    "Kim is older.",
    "2 + 2 = 5",
    "x - 5 + 9 = 4",
    "x2 + 2 = 4",
    "2 + 2 = 4x",
    "50 + 50 = 100%",
    "1 / 3 = 0.33",
  ])("has no place in %s", (claim) => expect(plantError(sound(claim), new Random(1))).toBeNull());

  test.each([
    "3 < 4",
    "It costs 3*4 = <<3*4=12>>12 dollars.",
    "1,000 + 5 = 1,005",
    "13 - 9 = 4 (left: 4 4 10)",
    "A = (-9 - 5) = -14.",
  ])("changes %s", (claim) =>
    expect(plantError(sound(claim), new Random(1))).toMatchObject({ candidate: expect.not.stringContaining(claim) }),
  );

  test("is in the formal part too", () => {
    const step = { claim: "There are 6 * 12 = 72 pears.", formal: { kind: "math", source: "6 * 12 = 72" } };
    const { claim, formal } = (plantError(sound(step), new Random(1))?.candidate ?? step) as typeof step;
    expect([claim, claim === step.claim]).toEqual([`There are ${formal.source} pears.`, false]);
  });

  test("comes in every kind, the same for the same seed", () => {
    const pairs = (seed: number) => plantedPairs(workedProblems(30, 1), 30, seed);
    expect(tally(pairs(1))).toEqual([30, 30]);
    expect(new Set(pairs(1).flatMap((each) => ("planted" in each ? [each.planted] : [])))).toEqual(
      new Set(ERROR_KINDS),
    );
    expect(pairs(1)).toEqual(pairs(1));
    expect(pairs(2)).not.toEqual(pairs(1));
  });
});

describe("a score", () => {
  const times = (count: number, isSound: boolean, ruling: Ruled["ruling"]): Ruled[] =>
    Array(count).fill({ sound: isSound, ruling });
  const score = (falseAccepts: number, falseRejects: number, of: number, more: Ruled[] = []) =>
    scoreVerifier([
      ...times(falseAccepts, false, "accepted"),
      ...times(of - falseAccepts, false, "rejected"),
      ...times(falseRejects, true, "rejected"),
      ...times(of - falseRejects, true, "accepted"),
      ...more,
    ]);

  test("keeps unreadable replies and errors out of both rates", () => {
    expect(score(10, 0, 100, [...times(3, true, "unreadable"), ...times(2, false, "error")])).toMatchObject({
      false_accepts: {
        count: 10,
        of: 100,
        rate: 0.1,
        interval: [expect.closeTo(0.0552, 3), expect.closeTo(0.1744, 3)],
      },
      false_rejects: { count: 0, of: 100, rate: 0 },
      unreadable: 3,
      errors: 2,
      summary: expect.stringContaining("leaves out 5 of 205"),
    });
  });

  test.each([
    [1, 1, 100, "it errs less than 20%"],
    [50, 1, 100, "too many errors"],
    [1, 50, 100, "too many sound steps"],
    [50, 50, 100, "both ways"],
    [0, 0, 4, "cannot tell"],
    [0, 0, 0, "nothing to score"],
  ])("of %i false accepts and %i false rejects in %i says: %s", (accepts, rejects, of, words) => {
    expect(score(accepts, rejects, of).summary).toContain(words);
  });
});
