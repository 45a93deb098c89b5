import { describe, expect, it } from "vitest";
import { sandbox } from "../../../../cli/sandbox.ts";
import { codeProblems, logicProblems } from "../../../../evals/generators/index.ts";
import {
  type InProcessOptions,
  pastRun,
  runInProcess,
  scriptedModel,
  simulatedModel,
} from "../../../../test/support/engine.ts";
import { receiptInProcess } from "../../../../test/support/receipts.ts";
import { answers, inputsOf, proposes, VALID } from "../../../../test/support/script.ts";
import type { PastRun } from "../../earlier-runs.ts";
import type { Receipt } from "../../receipts/receipt.ts";
import { verifyReceipt } from "../../receipts/verify.ts";

/** A follow-up's receipt, which must hold by itself. */
async function followUp(earlier: PastRun, options: InProcessOptions): Promise<Receipt> {
  const receipt = await receiptInProcess({ ...options, earlierRuns: [earlier] });
  expect(verifyReceipt(receipt, sandbox)).toMatchObject({ faults: [], verification: receipt.verification });
  return receipt;
}

const TWO = await pastRun({
  task: "math",
  problem: "Let x be 2. What is x + 1?",
  model: scriptedModel([
    proposes("c1: x = 2", "c2: x + 1 = 3 | uses: c1", "c3: 12 = 2^2 * 3 | uses: c1"),
    ...Array(3).fill(VALID),
    answers("3", "s2"),
  ]),
});
const FIVE = "Let x be 5. What is x + 1?";

describe("a step that holds by itself", () => {
  it("is reused as true but not as fitting, under another task, and without what it never needed", async () => {
    const model = scriptedModel([proposes("c1: 2^2 * 3^2 = 36 | uses: s3"), VALID, answers("36", "s4")]);
    const receipt = await followUp(TWO, { problem: "What is the LCM of 12 and 18?", model });
    const origin = { run_id: "run_1", problem: TWO.problem, holds: true };
    expect(receipt).toMatchObject({
      verification: "judged",
      steps: [{ id: "s3", depends_on: [], verified_by: "checker", origin }, { id: "s4" }],
    });
    const forged = JSON.parse(JSON.stringify(receipt).replace("12 = 2^2 * 3", "13 = 2^2 * 3"));
    expect(verifyReceipt(forged, sandbox).faults[0]?.at).toBe("s3");
  });

  it("is in the steps of a run that a limit ends", async () => {
    const model = scriptedModel([proposes("c1: 2^2 * 3^2 = 36 | uses: s3"), VALID]);
    const { steps } = await followUp(TWO, {
      problem: "What is the LCM of 12 and 18?",
      model,
      limits: { max_calls: 2 },
    });
    expect(steps.map(({ id }) => id)).toEqual(["s3", "s4"]);
  });
});

describe("a step that rests on another problem", () => {
  const gullible = () => scriptedModel([proposes("c1: 2x = 4 | uses: s1"), VALID, answers("4", "s4")]);

  it("is given to no checker, so a Verifier that is fooled earns only judged", async () => {
    const model = gullible();
    const receipt = await followUp(TWO, { task: "math", problem: FIVE, model });
    expect(receipt).toMatchObject({
      verification: "judged",
      steps: [{ origin: { holds: false } }, { verified_by: "model" }],
    });
    expect(inputsOf(model, 1).earlier_steps).toBe(`Under the problem "${TWO.problem}"\ns1: x = 2`);
    expect(inputsOf(model, 2).accepted_steps).toBe("s4: 2x = 4 | uses: s1");
  });

  it("cannot be passed off in a receipt as a checker's grounds", async () => {
    const receipt = await followUp(TWO, { task: "math", problem: FIVE, model: gullible() });
    const steps = receipt.steps.map((step) => ({ ...step, verified_by: "checker" }));
    expect(verifyReceipt({ ...receipt, steps }, sandbox).faults).toMatchObject([{ at: "s4" }]);
  });

  it("stays so where a checker derived it there", async () => {
    expect(TWO.steps[1]).toMatchObject({ claim: "x + 1 = 3", verified_by: "checker+model" });
    const model = scriptedModel([proposes("c1: 2 + 1 = 3 | uses: s2"), VALID, answers("3", "s4")]);
    const receipt = await followUp(TWO, { task: "math", problem: FIVE, model });
    expect(receipt.verification).toBe("judged");
    expect(verifyReceipt(receipt, sandbox).on_model_word.map(({ id }) => id)).toEqual(["s1", "s2", "s4"]);
  });

  it("is shown to a chain of thought under its problem, and verifies nothing there", async () => {
    const model = scriptedModel(["Reasoning: Add 1.\nAnswer: 6"]);
    const receipt = await followUp(TWO, { task: "math", problem: FIVE, strategy: "cot", model });
    expect(inputsOf(model, 0).earlier_steps).toContain(`Under the problem "${TWO.problem}"\ns1: x = 2`);
    expect(receipt).toMatchObject({ verification: "none", steps: [] });
  });

  it("refutes nothing", async () => {
    const model = scriptedModel([proposes("c1: x + 1 = 6 | uses: s1"), VALID, answers("6", "s4")]);
    expect((await followUp(TWO, { task: "math", problem: FIVE, model })).answer).toBe("6");
  });

  it("counts for nothing where only the Reporter cites it", async () => {
    const model = scriptedModel([proposes("c1: 2x = 4 | uses: s1"), VALID, answers("2", "s1, s2")]);
    expect(await followUp(TWO, { task: "math", problem: FIVE, model })).toMatchObject({
      verification: "none",
      steps: [],
    });
  });

  it("lends no translation", async () => {
    const [first, second] = logicProblems({ count: 2, level: "easy" });
    const earlier = await pastRun({ task: "logic", problem: first?.problem, model: simulatedModel() });
    expect(earlier.steps[0]?.formal?.kind).toBe("translation");
    const answer = String(first?.expected);
    const model = scriptedModel([
      "Translation: None",
      proposes("c1: So it is. | uses: s1, s2"),
      VALID,
      answers(answer, "s3"),
    ]);
    const receipt = await followUp(earlier, { task: "logic", problem: second?.problem, model });
    expect(receipt).toMatchObject({ answer, verification: "judged" });
  });

  it("lends no document, even where the question is the same", async () => {
    const asked = (text: string) => ({ text: "When does it open?", documents: [{ id: "rules", text }] });
    const quoted = proposes('c1: It opens at 9. | uses: none | quote: rules "opens at 9"');
    const script = [quoted, VALID, answers("9", "s1")];
    const earlier = await pastRun({ problem: asked("The pool opens at 9."), model: scriptedModel(script) });
    const model = scriptedModel([quoted]);
    const receipt = await followUp(earlier, {
      problem: asked("The pool opens at 10."),
      model,
      limits: { max_calls: 1 },
    });
    expect(inputsOf(model, 0)).toMatchObject({ earlier_steps: expect.stringContaining("s1: It opens at 9.") });
    expect(receipt).toMatchObject({ answer: null, steps: [] });
  });

  const [one, another] = codeProblems({ count: 2, level: "easy" });
  it.each([
    ["game24", "4 7 8 8", "4 9 10 13"],
    ["code", one?.problem, another?.problem],
  ] as const)("lends nothing in %s, where the same problem costs no call", async (task, first, second) => {
    const earlier = await pastRun({ task, problem: first, model: simulatedModel() });
    const { verification, steps } = await followUp(earlier, { task, problem: second, model: simulatedModel() });
    expect([verification, steps.filter(({ origin }) => origin)]).toEqual(["proved", []]);
    expect((await followUp(earlier, { task, problem: first, model: scriptedModel([]) })).verification).toBe("proved");
  });
});

describe("the same problem", () => {
  const again = { task: "math", problem: TWO.problem } as const;

  it("starts from its steps", async () => {
    const { steps } = await followUp(TWO, { ...again, model: scriptedModel([answers("3", "s2")]) });
    expect(steps).toMatchObject([
      { id: "s1", origin: { holds: true } },
      { id: "s2", origin: { holds: true } },
    ]);
  });

  it("does not take one Verifier's word for another's", async () => {
    const model = scriptedModel([proposes()]);
    const config = { cr: { verifiers: [{}, {}] } };
    await runInProcess({ ...again, config, model, earlierRuns: [TWO], limits: { max_calls: 1 } });
    expect(inputsOf(model, 0).accepted_steps).toBeUndefined();
  });
});
