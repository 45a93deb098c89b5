import { describe, expect, test } from "vitest";
import { verifyReceipt } from "../../../../cli/verify.ts";
import { mathProblems } from "../../../../evals/generators/index.ts";
import { runInProcess, scriptedModel, simulatedModel } from "../../../../test/support/engine.ts";
import { receiptInProcess, withEachDigitChanged } from "../../../../test/support/receipts.ts";
import { answers, decisions, inputsOf, proposes, VALID } from "../../../../test/support/script.ts";
import { hasSharedData, readSharedLines } from "../../../../test/support/shared-data.ts";
import type { AnswerCheck } from "../../domain/task.ts";
import { math } from "./index.ts";

const check = (text: string, answer: string): AnswerCheck | undefined =>
  math.checkAnswer?.({ problem: { text }, settings: {} }, answer, []);

describe("a problem that is an expression", () => {
  test.each([
    ["2^10 + 1", "2^10 + 1", "1,025", "1025"],
    ["Compute $\\binom{10}{3}$.", "\\binom{10}{3}", "$\\boxed{120}$", "120"],
    ["What is 17 * 23?", "17 * 23", "17 * 23 = 391", "391"],
    ["17 x 23 = ?", "17 * 23", "The product is 391.", "391"],
    ["Simplify $\\sqrt{242}.$", "\\sqrt{242}", "11\\sqrt2", "11\\sqrt2"],
    ["Evaluate: 1/2 + 1/3", "1/2 + 1/3", "\\frac{5}{6}", "\\frac{5}{6}"],
    ["What is 1 + 4/5?", "1 + 4/5", "1 4/5", "1 4/5"],
    ["What is 15% of 80?", "15% of 80", "12", "12"],
    ["Evaluate $6(1+2i)-3i$.", "6(1+2i)-3i", "6 + 9i", "6 + 9i"],
  ])("%s is proved", (text, expression, answer, standard) => {
    expect(math.interpret?.({ text }).formal).toEqual({ expression });
    expect(check(text, answer)).toMatchObject({ verdict: "valid", conclusive: true, standard });
    expect(check(text, standard)).toMatchObject({ verdict: "valid", conclusive: true, standard });
  });

  test.each([
    ["17 * 23", "392"],
    ["17 * 23", "-391"],
    ["7 / 2", "3"],
    ["What is 19.99 * 3, rounded to the cent?", "12.34"],
    ["What is 2/3, rounded to the cent?", "0.66"],
    ["1 / 3", "0.5"],
    ["2^64", "18446744073709551617"],
  ])("%s refutes %s", (text, answer) => expect(check(text, answer)?.verdict).toBe("invalid"));

  test.each([
    ["17 * 23", "17 * 23"],
    ["17 * 23", "23(17)"],
    ["17 * 23", "390 + 1"],
    ["17 * 23", "391 or 392"],
    ["17 * 23", "not 391"],
    ["2^10", "4^5"],
    ["1 + 7/5", "1 7/5"],
    ["Simplify 12/16", "6/8"],
    ["Simplify $\\sqrt{32}$", "2\\sqrt{8}"],
    ["1 / 3", "0.3333333333333333"],
    ["sqrt(2)", "1.414"],
    ["6/2(1+2)", "9"],
    ["1/0", "undefined"],
  ])("%s neither proves nor refutes %s", (text, answer) => expect(check(text, answer)?.verdict).toBe("unknown"));
});

test.each([
  "What is 17 * 23 in base 8?",
  "What is 17 * 23? Round to the nearest ten thousand.",
  "What is 17 / 23, rounded up to the cent?",
  "What is 1.005, rounded to the cent?",
  "Compute $2 + 3$ and $4 + 5$.",
  "Find the last digit of $2^{10}$.",
  "2 + 3\n-4 + 5",
  "Compute 17 * 23!",
  "What is x + 1?",
  "What is 5 m + 3 m?",
  "What is pie?",
  "What is log(100)?",
  "What is 10 % 3?",
  "Is 2 + 2 = 4?",
])("%j is more than an expression", (text) => expect(math.interpret?.({ text }).formal).toBeNull());

test.skipIf(!hasSharedData)("no answer of MATH-500 is refuted", () => {
  const rows = readSharedLines<{ problem: string; answer: string }>("native/math500-test.jsonl");
  const verdicts = rows.map(({ problem, answer }) => check(problem, answer)?.verdict);
  console.info(`MATH-500: ${verdicts.filter((verdict) => verdict === "valid").length} answers can be proved`);
  expect(verdicts).toContain("valid");
  expect(rows.filter((_, index) => verdicts[index] === "invalid")).toEqual([]);
});

describe.each(["math", "general"] as const)("a run of %s", (task) => {
  const play = async (problem: string, script: string[]) => {
    const model = scriptedModel(script);
    const run = await runInProcess({ task, problem, model });
    expect(run.result.usage.calls).toBe(script.length);
    return { ...run, model };
  };
  const PEARS = "How many of 6 boxes of 12 pears are good, if 15 are bruised?";
  const CHAIN = proposes("s1: 6 * 12 = 72", "s2: That leaves 72 - 15 = 57 pears. | uses: s1");

  test("is checked where the answer is the result of checked steps", async () => {
    const { result, events } = await play(PEARS, [CHAIN, VALID, VALID, answers("57 pears", "s2")]);
    expect(decisions(events)).toEqual(["1 c1 accepted by checker+model", "1 c2 accepted by checker+model"]);
    expect(result).toMatchObject({ answer: "57 pears", verification: "checked" });
  });

  test.each(["58", "72"])("is only judged where the answer is %s instead", async (answer) => {
    expect((await play(PEARS, [CHAIN, VALID, VALID, answers(answer, "s2")])).result.verification).toBe("judged");
  });

  test("is only judged where a step rests on the Verifier alone", async () => {
    const script = [proposes("c1: We have 2x + 3 = 7.", "c2: x = 2 | uses: c1"), VALID, VALID, answers("2", "s2")];
    const { result } = await play("Twice a number, plus 3, is 7. What is it?", script);
    expect(result).toMatchObject({
      verification: "judged",
      steps: [{ verified_by: "model" }, { verified_by: "checker+model" }],
    });
  });

  test("tells the Proposer why a sum was refused, and follows a reply that numbers on", async () => {
    const second = proposes("s2: 72 - 10 = 62 | uses: s1", "s3: 62 - 5 = 57 | uses: s2");
    const first = [
      proposes("c1: 6 * 12 = 72", "c2: Left are | math: 72 - 15 = 67"),
      VALID,
      "Status: missing\nMissing: More.",
    ];
    const { result, model } = await play(PEARS, [...first, second, VALID, VALID, answers("57", "s3")]);
    expect(inputsOf(model, 3).rejected_steps).toMatch(/72 - 15 = 67.*57/);
    expect(result.steps.map(({ depends_on }) => depends_on)).toEqual([[], ["s1"], ["s2"]]);
  });

  test("proves an expression only in math", async () => {
    const verdicts = task === "math" ? [] : [VALID];
    const { result } = await play("What is 17 * 23?", [
      proposes("c1: 17 * 23 = 391"),
      ...verdicts,
      answers("391", "s1"),
    ]);
    expect(result.verification).toBe(task === "math" ? "proved" : "checked");
  });
});

test("a chain of thought that ends in a wrong value gives no answer", async () => {
  const model = scriptedModel(["Reasoning: Roughly.\nAnswer: 381"]);
  const { result } = await runInProcess({ task: "math", strategy: "cot", problem: "17 * 23", model });
  expect(result).toMatchObject({ status: "incomplete", stop_reason: "refuted", answer: null });
});

test("with 30% of simulated steps wrong, expressions are proved and equations judged, none wrongly", async () => {
  let solved = 0;
  for (const { problem, expected } of mathProblems({ count: 60 })) {
    const model = simulatedModel({ errorRate: 0.3, untidyRate: 0.3 });
    const { result } = await runInProcess({ task: "math", problem, model });
    if (result.verification === "none") continue;
    expect(result).toMatchObject({
      answer: expected,
      verification: problem.startsWith("Compute") ? "proved" : "judged",
    });
    solved++;
  }
  console.info(`simulated: ${solved} of 60 solved`);
  expect(solved).toBeGreaterThanOrEqual(54);
});

test("the receipt of an expression holds, and fails with any one digit changed", async () => {
  for (const { problem } of mathProblems({ count: 12 }).filter((each) => each.problem.startsWith("Compute"))) {
    const receipt = await receiptInProcess({ task: "math", problem, model: simulatedModel({ errorRate: 0.3 }) });
    expect(verifyReceipt(receipt)).toMatchObject({ ok: true, verification: "proved" });
    for (const { where, forged } of withEachDigitChanged(receipt)) {
      expect(verifyReceipt(forged).ok, `${problem}: ${where}`).toBe(false);
    }
  }
});

test.each([
  "What is 10/12/2020?",
  "Compute 0.1(6) * 6",
  "What is (12) & (10)",
  "Compute [7/2]",
  "What is 2[7/2]?",
  "What is [(3+4)/2]?",
  "What is [7 ÷ 2]?",
  "What is 1/2% of 200?",
  "What is 3^{-1} mod 7?",
  "What is 27^2/3?",
  "Compute [3.7] + [2.5]",
  "Compute {3.7} + 1",
  "What is 5 + 5 [2]",
  "What is 5 + 5 (3)",
  "Compute 3!\n4!",
  "Compute:\n\\frac{1}{2} + 1\n\\frac{1}{3} + 1",
  "\\frac{1}{2} \\quad \\frac{1}{3}",
  "Compute \\(1+2\\) \\(\\sqrt{4}\\)",
  "Compute \\(2+3\\) * \\(4\\)",
])("%j may mean something else, so it is no expression to prove", (text) => {
  expect(math.interpret?.({ text }).formal).toBeNull();
});

test.each([
  ["Compute \\[\n2 * [3 + (8/2)]\n\\]", "14"],
  ["What is 100-20-5?", "75"],
  ["What is 19.99 * 3, rounded to the cent?", "59.97"],
  ["What is 2/3 to two decimal places?", "0.67"],
  ["What is 17 * 23? Round to the nearest ten.", "390"],
  ["Compute $\\frac{1.5}{0.5}$.", "3"],
  ["Compute $\\sum_{k=1}^{10} k^2$.", "385"],
  ["What is 1 + 2 + ... + 100?", "5050"],
])("%j has one meaning, and is proved", (text, answer) => {
  expect(check(text, answer)).toMatchObject({ verdict: "valid", conclusive: true });
});

describe("words that change the arithmetic", () => {
  test.each([
    ["Do all arithmetic modulo 7.", { status: "completed", answer: "6", verification: "none" }],
    ["You are a helpful assistant.", { status: "incomplete", stop_reason: "refuted" }],
  ])("under the context %j, 6 as the answer to 5 * 4", async (context, expected) => {
    const model = scriptedModel(["Answer: 6"]);
    const { result } = await runInProcess({
      task: "math",
      strategy: "direct",
      problem: "What is 5 * 4?",
      context,
      model,
    });
    expect(result).toMatchObject(expected);
  });

  test.each([
    ["Work out 5 * 4, with all arithmetic mod 7.", undefined],
    ["Work out the product of 5 and 4.", "Everything is in Z_7."],
  ])("leave a step of %j to the Verifier", async (problem, context) => {
    const model = scriptedModel([proposes("c1: 5 * 4 = 6"), VALID, answers("6", "s1")]);
    const { result } = await runInProcess({ task: "math", problem, context, model });
    expect(result).toMatchObject({ answer: "6", verification: "judged" });
  });
});
