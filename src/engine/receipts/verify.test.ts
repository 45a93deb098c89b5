import { describe, expect, it } from "vitest";
import { verifyReceipt } from "../../../cli/verify.ts";
import { game24Puzzles, wordProblems } from "../../../evals/generators/index.ts";
import { scriptedModel, simulatedModel } from "../../../test/support/engine.ts";
import { receiptInProcess, withEachDigitChanged } from "../../../test/support/receipts.ts";
import { type Receipt, readReceipt, UnreadableReceipt } from "./receipt.ts";

const model = simulatedModel({ errorRate: 0.3 });
const puzzle = await receiptInProcess({ task: "game24", problem: "4 9 10 13", model });

const withStep = (receipt: Receipt, index: number, change: object) => ({
  ...receipt,
  steps: receipt.steps.map((step, at) => (at === index ? { ...step, ...change } : step)),
});
const faultsOf = (receipt: unknown) => verifyReceipt(receipt).faults.map(({ at }) => at);

describe("a Game of 24 receipt", () => {
  it("holds as it was issued", () => {
    expect(verifyReceipt(puzzle)).toEqual({
      ok: true,
      answer: puzzle.answer,
      claimed: "proved",
      verification: "proved",
      rechecked: puzzle.steps.map(({ id }) => id),
      on_model_word: [],
      evidence: { class: "proved", solutions: [] },
      agreed: [],
      supplied_checks: [],
      faults: [],
    });
  });

  it.each(["settings", "problem", "interpreted_as"])("is read with a key named __proto__ in its %s", (field) => {
    const receipt = { ...puzzle, [field]: JSON.parse('{"__proto__": 1}') };
    expect(JSON.stringify(readReceipt(receipt))).toContain(`"${field}":{"__proto__":1}`);
  });

  it("fails with any one digit changed in its problem, answer or steps", async () => {
    for (const { problem } of game24Puzzles({ count: 6 })) {
      const receipt = await receiptInProcess({ task: "game24", problem, model });
      const forgeries = withEachDigitChanged(receipt);
      expect(forgeries.length).toBeGreaterThan(20);
      for (const { where, forged } of forgeries) expect(verifyReceipt(forged).ok, `${problem}: ${where}`).toBe(false);
    }
  });

  it("names the step whose dependencies were changed", () => {
    const [first, second, third] = puzzle.steps.map(({ id }) => id);
    for (const depends_on of [[], [first], [second, first], [third], ["s999"]]) {
      expect(faultsOf(withStep(puzzle, 2, { depends_on }))).toEqual([third]);
    }
  });

  it("fails with a step missing, doubled or out of order", () => {
    const [first, second, third] = puzzle.steps;
    for (const steps of [
      [first, third],
      [first, second],
      [first, first, second, third],
      [second, first, third],
    ]) {
      expect(verifyReceipt({ ...puzzle, steps }).ok).toBe(false);
    }
  });

  it.each(["24", "no numbers"])("does not let the state %j through as a model's", (source) => {
    const forged = withStep(puzzle, 0, { formal: { kind: "left", source }, verified_by: "model" });
    expect(faultsOf(forged)).toEqual(puzzle.steps.map(({ id }) => id));
  });

  it("does not let a false step through as a model's", () => {
    const forged = withStep(puzzle, 0, { claim: "4 + 9 = 14", verified_by: "model" });
    expect(verifyReceipt(forged).ok).toBe(false);
  });

  it("fails where the problem gains a condition", () => {
    expect(faultsOf({ ...puzzle, problem: "4 9 10 13 without subtracting" })).toEqual(["verification"]);
  });

  it('proves "no solution" again, and only where there is none', async () => {
    const receipt = await receiptInProcess({ task: "game24", problem: "1 1 1 1", model });
    expect(verifyReceipt(receipt)).toMatchObject({ ok: true, verification: "proved", answer: "no solution" });
    expect(faultsOf({ ...puzzle, steps: [], answer: "no solution" })).toEqual(["answer"]);
  });
});

describe("a receipt that rests on a model", () => {
  const problem = wordProblems({ count: 1, level: "medium" })[0]?.problem;

  it("lists those steps, and cannot be promoted to proved", async () => {
    const receipt = await receiptInProcess({ problem, model: simulatedModel() });
    const report = verifyReceipt(receipt);
    expect(report.ok).toBe(true);
    expect(report.on_model_word.map(({ id }) => id)).toEqual(receipt.steps.map(({ id }) => id));
    expect(report.on_model_word).not.toEqual([]);
    expect(verifyReceipt({ ...receipt, verification: "proved" }).ok).toBe(false);
    expect(faultsOf(withStep(receipt, 0, { verified_by: "checker" }))).toContain(receipt.steps[0]?.id);
  });
});

describe("what is not a receipt", () => {
  it.each([
    [null, "no format_version"],
    [{ id: "run_1", answer: "24" }, "no format_version"],
    [{ ...puzzle, format_version: 3 }, "newer release"],
    [{ ...puzzle, steps: undefined }, "steps"],
    [{ ...puzzle, output: JSON.parse("[".repeat(300) + "]".repeat(300)) }, "levels deep"],
    [{ ...puzzle, problem: "" }, "problem cannot be read"],
  ])("is refused with its cause (%#)", (value, cause) => {
    expect(() => verifyReceipt(value)).toThrow(UnreadableReceipt);
    expect(() => verifyReceipt(value)).toThrow(cause);
  });
});

it("refuses words added to a proved answer", async () => {
  const receipt = await receiptInProcess({
    task: "math",
    problem: "17 * 23",
    strategy: "direct",
    model: scriptedModel(["Answer: It is 391."]),
  });
  expect(verifyReceipt(receipt)).toMatchObject({ ok: true, verification: "proved" });
  expect(faultsOf({ ...receipt, answer: "391 dollars are owed" })).not.toEqual([]);
  expect(faultsOf({ ...receipt, answer: "391 votes were forged" })).toEqual(["answer"]);
});
