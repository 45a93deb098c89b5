import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { awkwardText, longTexts } from "../../../../test/support/awkward-text.ts";
import { hasSharedData, readSharedLines } from "../../../../test/support/shared-data.ts";
import type { Formal, Step } from "../../domain/graph.ts";
import type { StepCheck } from "../../domain/task.ts";
import { checkStep } from "./check-step.ts";

function step(claim: string, formal: Formal | null = null): Step {
  return { id: "s1", claim, rationale: "", depends_on: [], formal, citations: [], verified_by: "model" };
}

const check = (claim: string, ...given: string[]): StepCheck =>
  checkStep(
    "How many?",
    step(claim),
    given.map((each) => step(each)),
  );
const lines = (text: string): string[] => text.trim().split(/\n\s*/);

test.each(
  lines(String.raw`
  6 * 12 = 72
  So, 2^10 = 1024.
  $\binom{10}{3} = \frac{720}{6} = 120$
  20% of 50 = 10
  3! * 2!= 12
  gcd(84, 126) = 42
  (x+1)^2 = x^2 + 2x + 1`),
)("%s needs no Verifier", (claim) => {
  expect(check(claim)).toMatchObject({ verdict: "valid", whole: true });
});

test.each(
  lines(String.raw`
  The crate holds 6 * 12 = 72 pears.
  3 apples + 2 apples = 5
  The vaccines cost $20 x 2 = $40.
  She earns $25,000 * 4 = $100,000 in all.
  She rides 2 hours * 18 miles per hour = 36 miles.
  The blouses cost 25 blouses * $5.00/blouse = $125.00.
  After day 2 there are 12 + 3 = 15.
  The area is A = 3 * 4 = 12.
  The area is 5 cm * 3 cm = 15 cm^2.
  We get \[16-8=8\] \[\frac{1}{2} + 1 = 1.5\]
  That leaves 9 (since 12 - 3 = 9).
  He needs 6 / 1/2 = 12 scoops.
  It takes 1 1/2 + 2 = 3.5 hours.
  The total is 3 * 4 = <<3*4=12>>12 (3 boxes).
  We get \(\frac{1}{2} \times 10 = 5\) and $2 + 2 = 4$.`),
)("%s is passed on to the Verifier", (claim) => {
  expect(check(claim)).toMatchObject({ verdict: "valid", whole: false });
});

test.each(
  lines(String.raw`
  8 + 8 = 17
  17 = 8 + 8
  2^64 = 18446744073709551617
  The crate holds 6 * 12 = 74 pears.
  3 apples + 2 apples = 6 apples
  The vaccines cost $20 x 2 = $45.
  The tip is 20% of 50 = 12.
  There is a total of 8 + 6 = 15 people.
  First 2 + 2 = 4, and then 4 * 3 = 13.
  It is 3 * 4 = 12 = 13 - 2.
  Each gets 10 / 3 = 3.5 cakes.
  We have $\frac{1}{2} + \frac{1}{3} = \frac{2}{5}$.`),
)("%s is refused", (claim) => {
  expect(check(claim)).toMatchObject({ verdict: "invalid", reason: expect.stringMatching(/left side.*right side/) });
});

test.each(
  lines(`
  72 = 72
  2x + 3 = 7
  Each gets 10 / 3 = 3.33 cakes.
  They need 17 / 5 = 4 buses.
  17 / 5 = 3 remainder 2
  The share is 4/12 * 100 = 33.33%.
  It takes 1 hour + 30 minutes = 90 minutes.
  It takes 90 + 60 = 2 hours 30 minutes.
  She has 50 cents * 4 = $2.
  He arrives at 3:30 + 45 = 4:15.
  He arrives at 11 + 3 = 2 pm.
  She pays 900 - 100 = $8.
  3 weeks = 21 days
  That is 12 / 48 = 25% of 48.
  Day 2 = 5 + 3 = 8
  Half of 8 + 6 = 7.
  It sells 500,000 * 4 = 2 million copies.
  The price is 100 + 20% = 120.
  It weighs 2,5 * 2 = 5 kg.
  We get 3 * 4 = 12 + 2 = 14.
  Her age + 3 + 2 = 17.
  It is not true that 2 + 2 = 5.
  That would give 1 + 1 = 3, a contradiction.
  The sum is 1 + 2 + ... + 9 + 10 = 55.
  So there are 6 * 12 = 72!`),
)("%s is left to the Verifier", (claim) => {
  expect(check(claim).verdict).toBe("unknown");
});

test("an equation may follow from those that its step depends on", () => {
  expect(check("x = 2", "The problem gives 2x + 3 = 7.")).toMatchObject({ verdict: "valid", whole: true });
  expect(check("x = 3", "The problem gives 2x + 3 = 7.").verdict).toBe("invalid");
  expect(check("x = 2", "x^2 = 4").verdict).not.toBe("valid");
  expect(check("x = 2", "x^2 = 4", "x is positive.").verdict).toBe("unknown");
  expect(check("x = 2 or x = -2", "x^2 = 4").verdict).toBe("unknown");
  expect(check("x = 9", "x = 2 or x = -2").verdict).toBe("unknown");
});

test("a formal form is checked, and must hold the numbers of the words", () => {
  const withFormal = (claim: string, source: string): StepCheck =>
    checkStep("", step(claim, { kind: "math", source }), []);
  expect(withFormal("There are 72 pears.", "6 * 12 = 72")).toMatchObject({ verdict: "valid", whole: false });
  expect(withFormal("There are 73 pears.", "6 * 12 = 72").verdict).toBe("unknown");
  expect(withFormal("There are 73 pears.", "6 * 12 = 73").verdict).toBe("invalid");
});

test("a problem in another base refuses no sum", () => {
  expect(checkStep("Add 5 and 4 in base 8.", step("5 + 4 = 11"), []).verdict).toBe("unknown");
});

test("a sum among words gets the verdict of BigInt arithmetic", async () => {
  const number = fc.bigInt({ min: 1n, max: 10n ** 20n });
  const property = fc.property(number, number, number, fc.bigInt({ min: 0n, max: 2n }), (a, b, c, slip) => {
    const { verdict } = check(`She has ${a} * ${b} + ${c} = ${a * b + c + slip} beads.`);
    expect(verdict).toBe(slip === 0n ? "valid" : "invalid");
  });
  await fc.assert(property, { seed: 1 });
});

test("long and awkward steps get a verdict", async () => {
  for (const text of longTexts()) {
    for (const length of [380, 3_900]) expect(check(`1 + 1 = 2. ${text.slice(-length)}`).reason).not.toBe("");
  }
  await fc.assert(
    fc.property(awkwardText, (text) => check(text).reason !== ""),
    { seed: 1, numRuns: 500 },
  );
}, 20_000);

describe.skipIf(!hasSharedData)("MR-GSM8K", () => {
  test("steps that people found sound are refused only for a false equation", () => {
    const rows = readSharedLines<{ problem: string; steps: string[]; first_mistake: number }>(
      "recorded/mr-gsm8k-steps.jsonl",
    );
    const checked = rows.flatMap(({ problem, steps, first_mistake }) =>
      steps.slice(0, first_mistake + 1).map((text, index) => ({
        text,
        isSound: index < first_mistake,
        ...checkStep(problem, step(text.replace(/^Step \d+:\s*/, "")), []),
      })),
    );
    const count = (sound: boolean, wanted: string): number =>
      checked.filter(({ isSound, verdict }) => isSound === sound && verdict === wanted).length;
    for (const sound of [true, false]) {
      const counts = ["valid", "invalid", "unknown"].map((verdict) => `${count(sound, verdict)} ${verdict}`);
      console.info(`${sound ? "sound" : "mistaken"} steps: ${counts.join(", ")}`);
    }
    const refused = checked.filter(({ isSound, verdict }) => isSound && verdict === "invalid");
    expect(refused.map(({ reason }) => reason)).toEqual([expect.stringContaining("74 - 5 = 70")]);
    expect(count(true, "valid")).toBeGreaterThan(300);
  });
});

test("a sound step is not refused for its arithmetic, its letter or its lack of a solution", () => {
  expect(check("In base 8, 7 + 1 = 10.").verdict).toBe("unknown");
  expect(check("The bitwise XOR is 5 ^ 3 = 6.").verdict).toBe("unknown");
  expect(check("For the second train, t = 5", "For the first train, t = 2").verdict).toBe("unknown");
  expect(checkStep("Solve $2x+1=2x+3$.", step("2x + 1 = 2x + 3"), []).verdict).toBe("unknown");
  expect(check("2x + 1 = 2x + 3").verdict).toBe("invalid");
});

test.each([
  ["Work in Z_7.", "5 * 4 = 6", "unknown"],
  ["Count modulo seven.", "2 - 5 = 4", "unknown"],
  ["What does a clock show 5 hours after 9?", "9 + 5 = 2", "unknown"],
  ["Ann has 7 bags.", "5 * 4 = 27", "invalid"],
  ["Ann has 9 bags.", "5 * 4 = 6", "invalid"],
])("for %j, %s is %s", (problem, claim, verdict) => {
  expect(checkStep(problem, step(claim), []).verdict).toBe(verdict);
});

test.each([
  ["The total is 19.99 * 3 = 69.97, rounded to the cent.", "invalid"],
  ["Each pays 10 / 3 = 3.34, rounded to the cent.", "invalid"],
  ["Each pays 10 / 3 = 3.34, rounded up to the cent.", "unknown"],
  ["Each pays 2.01 / 2 = 1.01, rounded to the cent.", "unknown"],
  ["Rounded, 19.99 * 3 = 69.97.", "invalid"],
  ["The round trip is 12 * 2 = 26 km.", "invalid"],
  ["To the nearest ten, 17 * 23 = 420.", "invalid"],
  ["Each pays 100 / 3 = 33.33, rounded to the cent.", "valid"],
  ["To the nearest ten, 17 * 23 = 390.", "valid"],
  ["Rounded up to the nearest ten, 17 * 23 = 400.", "unknown"],
  ["Rounding each price to the nearest dollar, 19.6 * 30 = 600.", "unknown"],
  ["To the nearest quarter, 10 / 3 = 3.25.", "unknown"],
  ["In all, $5 + €3 = $8.", "unknown"],
  ["She walks 2 km + 3 km = 5 miles.", "unknown"],
  ["That is $10 * 0.9 = €9.", "valid"],
  ["It is 1/2% of 200 = 10000.", "unknown"],
  ["It is 100 / 50% of 4 = 800.", "unknown"],
])("%j is %s", (claim, verdict) => expect(check(claim).verdict).toBe(verdict));

// Any word beside a number may be a rate, a scale or a measure, and no list holds them all.
test.each([
  "$200,000 × 2 points = $4,000",
  "$1,000,000 * 25 bps = $2,500",
  "2 lakh * $3 = $600,000",
  "3 MWh × $0.12 = $360",
  "5000 impressions * $2 CPM = $10",
  "10 seats * $15 = $1,800 per year",
  "2 rooms for 3 nights * $50 = $300",
  "3 returns * $20 = -$60",
  "14 chairs * $89.50 = $1,250",
  "12 payments * $83.33 = $1,000.00",
  "14 chairs * $89.50 = $1,258 with shipping",
  "$5 shipping with 14 chairs * $89.50 = $1,258",
  "Discounted: 14 chairs * $89.50 = $1,127.70",
  "500 tons * $3 = $1,524",
])("a true product of a quantity and a price is not refuted: %s", (claim) => {
  expect(check(claim).verdict).toBe("unknown");
});

test.each([
  ["14 chairs * $89.50 each = $1249", "invalid"],
  ["Cost of chairs = 14 chairs * $89.50 = $1249.00", "invalid"],
  ["The cost is €89.50 × 14 chairs = €1,259.", "invalid"],
  ["37 hours x £23.40 per hour = £868.80", "invalid"],
  ["Chairs: 14 chairs * $89.50 = $1253.00", "valid"],
])("a near miss in a quantity times a price is a slip: %s is %s", (claim, verdict) => {
  expect(check(claim).verdict).toBe(verdict);
});
