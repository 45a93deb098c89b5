import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { awkwardText } from "../../../../test/support/awkward-text.ts";
import { verificationOf } from "../../domain/evidence.ts";
import { game24 } from "./index.ts";

/** Whether the answer, or "no solution", would come back as proved. */
function canBeProved(text: string, answer = "8 / (3 - 8 / 3)"): boolean {
  const problem = game24.problem.safeParse(text).data;
  if (!problem) return false;
  return [answer, "no solution"].some((each) => {
    const answerCheck = game24.checkAnswer?.({ problem, settings: { lookahead: "exact" } }, each) ?? null;
    return verificationOf({ answer: each, answerCheck, steps: [], solutions: [], mode: "steps" }) === "proved";
  });
}

describe("a puzzle", () => {
  test.each([
    "8 3 8 3",
    "8,3,8,3",
    " 8, 3, 8, 3\n",
    "[8, 3, 8, 3]",
    "8-3-8-3",
    "８ ３ ８ ３",
    "8 3 8 3 = 24",
    "Given 8 3 8 3, make 24!",
    "24 from 8 3 8 3",
    "Numbers: 8 3 8 3. Target: 24.",
    "Make 24 from 8, 3, 8 and 3.",
    "Make 24 using the numbers 8,3,8 and 3",
    "Make 8 3 8 3 equal 24",
    "How can I make 24 with 8, 3, 8, and 3?",
    "Solve the Game of 24 for 8 3 8 3",
    "Solve this 24 game: 8 3 8 3",
    "Game of 24 with 8 3 8 3",
    "I have an 8, a 3, an 8 and a 3. Can you get 24?",
    "Use 8, 3, 8 and 3 to make 24, using each exactly once.",
    "Use the four numbers 8 3 8 3 and basic arithmetic operations (+ - * /) to obtain 24.",
    "Using 8, 3, 8 and 3 exactly once each, with +, -, *, / and parentheses, make 24.",
    "Find an expression that equals 24 using 8 3 8 3. Each number must be used exactly once.",
  ])("is read whole from %j", (text) => {
    expect(game24.problem.parse(text)).toEqual({ numbers: [8, 3, 8, 3], target: 24 });
    expect(canBeProved(text)).toBe(true);
  });

  test.each([
    ["Make 10 from 1 2 3 4", 10],
    ["1 2 3 4 -> -8", -8],
    ["1,2,3,4 target 100", 100],
    [{ numbers: [1, 2, 3, 4], target: 0 }, 0],
  ])("has its target read from %j", (input, target) => {
    expect(game24.problem.parse(input)).toEqual({ numbers: [1, 2, 3, 4], target });
  });

  test.each([
    ...[
      "without division",
      "using only two of them",
      "using 2 of them",
      "using only three numbers",
      "using only + and *",
      "using + + - *",
      "using each of + - * / once",
      "using all the operations",
      "using all four basic operations",
      "with + - * /, using each once",
      "and use the operators only once",
      "using parentheses once",
      "using each number twice",
      "in this order",
      "and use 5",
      "or 25",
      "sans division",
      "不用除法",
      "🚫 ÷",
    ].map((condition) => `Make 24 from 8 3 8 3 ${condition}`),
    "Find every expression that makes 24 from 8 3 8 3",
    "Can't make 24 from 8 3 8 3",
    "8 3 8 3 != 24",
    "8 3 8 3! = 24",
    "Make 24 from the digits 83 83",
    "Use 4 4s to make 24",
    "Use 4 4's to make 24",
    "Make 24 from 1-4",
    "Make 24 from 1...4",
    "Make 24 from 1 2 ... 4",
    "Make 24 from 1 to 4",
    "Make 1 2 3 4",
    "A 2 3 4",
    "From 1 1 1 1 make 4!",
    "Make 24 using numbers from 4 6 997 991",
    "What is 8 and 3?",
    "8 + 3",
  ])("is never proved from %j", (text) => expect(canBeProved(text)).toBe(false));

  test("with a condition is still solved, with a warning that names it", () => {
    const problem = game24.problem.parse("Make 24 from 8 3 8 3 using 2 of them, without division");
    expect(game24.interpret?.(problem)).toEqual({
      formal: { numbers: [8, 3, 8, 3], target: 24 },
      warnings: [expect.stringContaining("without, division")],
    });
  });

  test("is never proved with a strange word anywhere in it", async () => {
    const words = "Use the numbers 8 3 8 3 and + - * / to make 24 , each number exactly once".split(" ");
    expect(canBeProved(words.join(" "))).toBe(true);
    const strange = fc.oneof(fc.stringMatching(/^q[a-z]{1,8}$/), fc.constantFrom("not", "no", "^", "%", "√", "s"));
    await fc.assert(
      fc.property(strange, fc.nat(words.length), (word, at) => !canBeProved(words.toSpliced(at, 0, word).join(" "))),
      { seed: 3, numRuns: 300 },
    );
  });

  test.each([
    ["", /empty/],
    ["hello", /2 to 6 numbers/],
    ["1 2 3 4 5 6 7", /2 to 6 numbers/],
    ["1 ".repeat(50_000), /at most 2000 characters/],
    [`${"9".repeat(400)} 1`, /from 0 to 1000000/],
    ["Make 99999999999 from 1 2", /target must be/],
    ["1.5 2 3", /whole numbers/],
    [".5 2 3", /whole numbers/],
    ["4² 2 3", /whole numbers/],
    ["1/2 2 3", /whole numbers/],
    ["-1 2 3", /negative/],
    ["1,000, 2, 3", /comma/],
    ["1,5 4 4", /comma/],
    ["Make 1,000 from 10 10 10", /comma/],
    ["Make 10 from 1 2 3 4 and get 24", /several targets/],
    [{ numbers: Array(50_000).fill(1) }, /2 to 6 numbers/],
    [{ numbers: [1e300, 1] }, /from 0 to 1000000/],
    [{ numbers: [1, 2], goal: 3 }, /goal/],
  ])("is refused with its cause (%#)", (input, message) => {
    expect(game24.problem.safeParse(input).error?.issues[0]?.message).toMatch(message);
  });

  test("is read or refused, whatever the text", async () => {
    await fc.assert(
      fc.property(awkwardText, fc.integer({ min: 1, max: 40 }), (text, times) => {
        const { data, error } = game24.problem.safeParse(`8 3 ${text.repeat(times)}`);
        expect(data?.numbers ?? error?.issues).not.toHaveLength(0);
      }),
      { seed: 4, numRuns: 1_000 },
    );
  });
});

test.each([[[]], [true], [{ toString: 0 }]])("a row whose target is %j is refused", (target) => {
  for (const numbers of ["1 1", [1, 1]]) {
    expect(game24.problem.safeParse(game24.rows?.problemOf?.({ numbers, target })).success).toBe(false);
  }
});
