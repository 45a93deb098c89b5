import { expect, it } from "vitest";
import { verifyReceipt } from "../../../../../cli/verify.ts";
import { readPrompt } from "../../../../../evals/simulator/prompt.ts";
import { memoryJournal, runInProcess, scriptedModel, testModel } from "../../../../../test/support/engine.ts";
import { receiptInProcess } from "../../../../../test/support/receipts.ts";
import { answers, decisions, invalid, proposes, VALID } from "../../../../../test/support/script.ts";

const FRANCE = "What is the capital of France?";
const RENT =
  "Rent is $1,450 a month. A tenant stays from 10 to 29 February 2024, both days included. What is the rent for those days, pro rata?";

/** Always offers one equation and gives one answer. */
function modelFor(equation: string, verdict: string, answer: string) {
  return testModel((request, options) => {
    const { outputs } = readPrompt(request.messages);
    const replies = {
      verdict,
      proposed_steps: proposes(`c1: ${equation} | uses: none`),
      status: answers(answer, "s1"),
    };
    const reply = Object.entries(replies).find(([output]) => outputs.includes(output))?.[1];
    return scriptedModel([reply ?? `Reasoning: So.\nAnswer: ${answer}`]).attempt(request, options);
  });
}

it.each([
  ["general", FRANCE, "2+2=4", "4"],
  ["math", RENT, "1450 / 29 * 19 = 950", "$950"],
] as const)("%s: the Verifier refuses a true sum that does not fit %j", async (task, problem, equation, answer) => {
  const model = modelFor(equation, invalid("It does not fit."), answer);
  const { result, events } = await runInProcess({ task, problem, model });
  expect(decisions(events)[0]).toBe("1 c1 rejected by model");
  expect(result).toMatchObject({ status: "incomplete", verification: "none" });
});

it("is checked once the Verifier confirms the sum, and so is its receipt only then", async () => {
  const model = modelFor("1450 / 29 * 20 = 1000", VALID, "$1000");
  const receipt = await receiptInProcess({ task: "math", problem: RENT, model });
  expect(receipt).toMatchObject({ verification: "checked", steps: [{ verified_by: "checker+model" }] });
  expect(verifyReceipt(receipt)).toMatchObject({ ok: true, verification: "checked" });

  const unread = { ...receipt, steps: receipt.steps.map((step) => ({ ...step, verified_by: "checker" })) };
  expect(verifyReceipt(unread).faults).toEqual([
    { at: "verification", reason: expect.stringContaining("No Verifier") },
  ]);
  expect(verifyReceipt({ ...unread, verification: "none" })).toMatchObject({ ok: true, rechecked: ["s1"] });
});

it.each([
  ["5 * 4 = 20", "20", "proved"],
  ["2 + 2 = 4", "4 metres", "none"],
])("needs no Verifier for an expression, where %s and %s give %s", async (equation, answer, verification) => {
  const model = modelFor(equation, invalid("Not asked."), answer);
  const { result, events } = await runInProcess({ task: "math", problem: "5 * 4", model });
  expect(decisions(events)[0]).toBe("1 c1 accepted by checker");
  expect(result.verification).toBe(verification);
});

it("resumes a run whose journal let a sum skip the Verifier, and does not label it checked", async () => {
  const options = { problem: FRANCE, model: modelFor("2+2=4", VALID, "4") };
  const { entries } = await runInProcess(options);
  const checked = entries.findIndex(({ key }) => key.endsWith("c1/check"));
  const stored = JSON.stringify(entries.slice(0, checked + 1), (key, value) =>
    key === "question" ? undefined : value,
  );
  const { result } = await runInProcess({ ...options, journal: memoryJournal(JSON.parse(stored)) });
  expect(result).toMatchObject({ answer: "4", verification: "none", steps: [{ verified_by: "checker" }] });
});
