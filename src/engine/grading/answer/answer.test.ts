import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { checkCases } from "../../../../test/cases/checks.ts";
import { awkwardText, longTexts } from "../../../../test/support/awkward-text.ts";
import { gradeGeneral, gradeMath } from "./index.ts";
import { gradeStructured } from "./structured.ts";

/** One pair a line: the answer, then the expected one. */
const pairs = (lines: string): string[][] =>
  lines
    .trim()
    .split(/\n\s*/)
    .map((line) => line.split(" ¦ "));

const EQUAL = pairs(String.raw`
  1 000 ¦ 1000
  1/2 or 0.5 ¦ \frac12
  0.5 (or 1/2) ¦ \frac12
  1/2 (50%) ¦ \frac12
  14/3 or about 4.67 ¦ \frac{14}{3}
  one hundred and twenty ¦ 120
  two thirds ¦ \frac23
  12^{\mathrm{th}}\text{ grade} ¦ 12
  4:30 PM ¦ 4:30 \text{ p.m.}
  <answer>42</answer> ¦ 42
  {"answer": 42} ¦ 42
  Answer: 42 Explanation: we multiply 6 by 7. ¦ 42
  [B] ¦ (B)
  B - the red one ¦ (B)
  Trent is 32 years old. ¦ 32
  2450 - 2350 = 100 ¦ 100
  $20 x 2 = $40 ¦ 40
  3 apples + 2 apples = 5 apples ¦ 5
  After 3 days, she has 12 apples. ¦ 12
  He pays a total of $1,250.50 per month. ¦ 1250.5
  The answer is 7, because 3 + 4 is 7. ¦ 7
  First 3, then 4, so $\boxed{\frac{3}{4}}$. ¦ 0.75
  \( \frac{14}{3} \) ¦ 4 2/3
  -1 1/2 ¦ -1.5
  #### 18 ¦ 18
  1.5 million dollars ¦ 1,500,000
  five ¦ 5
  twenty-five ¦ 25
  2½ ¦ 2.5
  17 times 23 is 391 ¦ 391
  There are 12 ways to choose 3 books. ¦ 12
  The chance is 1/6 (about 16.7%). ¦ \frac16
  negative 3 ¦ -3
  50% ¦ 0.5
  50 percent ¦ 50\%
  -$5 ¦ -5
  90° ¦ \frac{\pi}{2}
  15 cm² ¦ 15\mbox{ cm}^2
  15 square centimeters ¦ 15\mbox{ cm}^2
  60 km/h ¦ 60
  5 m ¦ 5 meters
  0.333333 ¦ \frac13
  \sqrt{2} \approx 1.41 ¦ \sqrt2
  x = 2 or x = -3 ¦ -3, 2
  \boxed{2} and \boxed{3} ¦ 3,2
  1 + sqrt(19), 1 - sqrt(19) ¦ 1 \pm \sqrt{19}
  x = +/- 3 ¦ \pm 3
  {-2, 1+√5, 1-√5} ¦ \{1\pm\sqrt{5},-2\}
  x = 1, y = 2 ¦ (1,2)
  (x, y) = (1, 2) ¦ (1,2)
  The point is (1.5, -13). ¦ \left( \frac{3}{2}, -13 \right)
  3 < x <= 4 ¦ (3,4]
  x > 2 ¦ (2,\infty)
  x < 2 or x > 3 ¦ (-\infty, 2) \cup (3, \infty)
  (12, 102) U (2, 12) ¦ (2,12) \cup (12,102)
  [-2, 7] ¦ x \in [-2,7]
  [[-1, 0], [0, -1]] ¦ \begin{pmatrix} -1 & 0 \\ 0 & -1 \end{pmatrix}
  (0.2, -3.6) ¦ \begin{pmatrix} 1/5 \\ -18/5 \end{pmatrix}
  -5i + 6 ¦ 6 - 5i
  52 (base 8) ¦ 52_8
  4210₅ ¦ 4210_{5}
  2x - y + 3 = 0 ¦ y = 2x + 3
  f(x) = 3 + 2x ¦ 2x+3
  x**2 + 1 ¦ 1 + x^2
  (b+2)(a+5) ¦ (a+5)(b+2)
  The function is even. ¦ \text{even}
  C ¦ \text{(C)}`);

const UNEQUAL = pairs(String.raw`
  4, or maybe 5 ¦ 4
  Either 3 or 4 ¦ 4
  The answer is 3 or the answer is 4 ¦ 4
  3 or \boxed{4} ¦ 4
  \boxed{3} or \boxed{4} ¦ 4
  The answer is 4. Or 5. ¦ 4
  It is not 4. ¦ 4
  4 is wrong ¦ 4
  twenty-five ¦ 15
  more than 4 ¦ 4
  at least 4 ¦ 4
  between 3 and 4 ¦ 3, 4
  She has 12 apples after 3 days. ¦ 3
  4 and a half ¦ 4
  4 million ¦ 4
  4 squared ¦ 4
  4 - 5 ¦ 4
  x > 4 ¦ 4
  x + y = 4 ¦ 4
  y = 4 ¦ x = 4
  x = 2, y = 1 ¦ x = 1, y = 2
  0.33 ¦ \frac13
  0.5% ¦ 50%
  5 apples ¦ 5 pears
  $5 ¦ 5 cents
  15 cm ¦ 15 cm^2
  1, 1, 2 ¦ 1, 2, 2
  1 4/5 ¦ 14/5
  (2, inf) ¦ (2, -\infty)
  The function is not even. ¦ \text{even}`);

test.each([
  ...checkCases("answer", "math").map((each) => ({ ...each, grade: gradeMath })),
  ...checkCases("answer", "general").map((each) => ({ ...each, grade: gradeGeneral })),
])("$check.answer against $check.expected is $verdict", ({ check, verdict, grade }) => {
  expect(verdict).toContain(grade(String(check.answer), String(check.expected)).verdict);
});

describe.each([gradeMath, gradeGeneral])("%o", (grade) => {
  test.each(EQUAL)("finds %s equal to %s", (answer, expected) => expect(grade(answer, expected).verdict).toBe("valid"));

  test.each(UNEQUAL)("does not find %s equal to %s", (answer, expected) => {
    expect(grade(answer, expected).verdict).not.toBe("valid");
  });

  test("grades long and awkward answers", async () => {
    for (const text of longTexts()) {
      for (const length of [900, 7_900, 100_000]) expect(grade(text.slice(-length), "73").verdict).not.toBe("valid");
    }
    await fc.assert(
      fc.property(awkwardText, awkwardText, (a, b) => grade(a, b).reason !== ""),
      { seed: 1, numRuns: 500 },
    );
  }, 20_000);
});

test("two fractions are equal just where their cross products are", async () => {
  const [top, bottom] = [fc.integer({ min: -6, max: 6 }), fc.integer({ min: 1, max: 6 })];
  const property = fc.property(top, bottom, top, bottom, (a, b, c, d) => {
    expect(gradeMath(`It is ${a}/${b} cups.`, `\\frac{${c}}{${d}}`).verdict === "valid").toBe(a * d === b * c);
  });
  await fc.assert(property, { seed: 1, numRuns: 500 });
});

test.each([
  ["Final answer: **Paris**.", "paris", true],
  ["The capital of France is Paris.", "Paris", true],
  ["It is Lyon or it is Paris.", "Paris", false],
  ["(B) the red book", "(B)", true],
  ["The right option is (B).", "(B)", true],
  ["(A) or (B)", "(A)", false],
  ["Yes, because it floats.", "yes", true],
  ["True", "Yes", true],
  ["Yes or no", "yes", false],
  ["No one knows", "no", false],
  ["2020-01-02", "2020-02-01", false],
  ["Room 66", "Route 66", false],
  ["7", "007", false],
  ["-5", "5", false],
  ["4²", "42", false],
  ["5!", "5", false],
  ["", "", false],
])("in general, %j against %j is %s", (answer, expected, isEqual) => {
  expect(gradeGeneral(answer, expected).verdict === "valid").toBe(isEqual);
});

test.each(
  pairs(`
    2 fifths ¦ 2
    one third ¦ 1
    5 less than x ¦ 5
    2 to the power of 5 ¦ 2
    1 in 6 ¦ 1
    5 below zero ¦ 5
    sine of 30 ¦ 30
    3 (or 4) ¦ 3
    3 or about 4.1 ¦ 3`),
)("words that make another number of it: %s is not %s", (answer, expected) => {
  expect(gradeMath(answer, expected).verdict).not.toBe("valid");
});

test("one allowance of steps covers all the items and fields of an answer", () => {
  const fields = (count: number, value: string): string => JSON.stringify(Array(count).fill(value));
  expect(gradeStructured(fields(500, "1/2"), fields(500, "0.5"), null).verdict).toBe("valid");
  expect(gradeStructured(fields(500, "2000!/1999! + 1"), fields(500, "2001"), null).verdict).toBe("unknown");
  expect(gradeMath("(a+b+c+d)^200, 1, 1", "2, 3, 4").verdict).toBe("unknown");
});
