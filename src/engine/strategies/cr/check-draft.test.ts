import { describe, expect, test } from "vitest";
import { sandbox } from "../../../../cli/sandbox.ts";
import { memoryJournal, runInProcess } from "../../../../test/support/engine.ts";
import { receiptInProcess } from "../../../../test/support/receipts.ts";
import { chain, modelWith, newVersion, PEARS, program } from "../../../../test/support/solutions.ts";
import { verifyReceipt } from "../../receipts/verify.ts";

async function check(draft: string, scripts: Parameters<typeof modelWith>[0], more = {}) {
  const model = modelWith(scripts);
  const run = await runInProcess({ problem: PEARS, draft, model, config: newVersion(), ...more });
  return {
    ...run.result,
    entries: run.entries,
    prompts: JSON.stringify(model.requests.map(({ messages }) => messages)),
  };
}

describe.each(["solutions", "steps"])("in %s mode", (mode) => {
  const config = newVersion({ cr: { mode } });

  test.each(["57", "57 pears", "The answer is 57.", chain(), "**57**", "$$\\boxed{57}$$"])(
    "one program confirms %j",
    async (draft) => {
      const run = await check(draft, { formal: [program()] }, { config });
      expect(run).toMatchObject({ draft: { verdict: "confirmed" }, verification: "checked", needs_review: false });
      expect(run.evidence.solutions.map(({ kind }) => kind)).toEqual(["draft", "program"]);
      expect(run.usage.calls).toBe(1);
      expect(run.answer).toMatch(/^57/);
      expect(run.explanation).toContain("6 * 12");
    },
  );

  test("two solutions contradict it, and the run gives their answer", async () => {
    const run = await check("58", { formal: [program()], chains: [chain()] }, { config });
    expect(run).toMatchObject({ answer: "57", draft: { answer: "58", verdict: "contradicted" } });
    expect(run.evidence.class).toBe("agree_after_dispute");
  });

  test("with no two alike it is unsettled, and needs review", async () => {
    const scripts = { formal: [program(1), program(2)], chains: [chain(3), chain(4)] };
    const run = await check("58", scripts, { config });
    expect(run).toMatchObject({ answer: "58", draft: { verdict: "unsettled" }, needs_review: true });
  });
});

test("a chain that agrees after a dispute confirms it, but earns no label", async () => {
  const run = await check("57", { formal: [program(1)], chains: [chain()] });
  expect(run).toMatchObject({ draft: { verdict: "confirmed" }, verification: "none" });
});

test.each(["blind", "build", "verify"])("no prompt holds any of it, with on_dispute %s", async (on_dispute) => {
  const config = newVersion({ cr: { on_dispute, hint_rounds: 2, branches: 2 } });
  const draft = "Zanzibar crates hold 6 * 12 = 72 pears.\nAnswer: 98765";
  const run = await check(draft, { formal: [program()], chains: [chain()] }, { config });
  expect(run.draft.verdict).toBe("contradicted");
  expect(run.prompts).not.toMatch(/Zanzibar|98765/);
});

test("a draft that the version's own check refuses is contradicted, and no prompt holds it", async () => {
  const config = newVersion({ task: { check: "(problem, answer) => Number(answer) <= 72" } });
  const run = await check("98765", { formal: [program()], chains: [chain()] }, { config });
  expect(run).toMatchObject({ answer: "57", draft: { verdict: "contradicted" } });
  expect(run.prompts).not.toContain("98765");
});

test("passing the version's own check does not confirm it", async () => {
  const config = newVersion({ task: { check: "() => true" } });
  const run = await check("58", { formal: ["no program", program()], chains: [chain()] }, { config });
  expect(run).toMatchObject({ answer: "57", draft: { verdict: "contradicted" } });
});

test("a slip in its working does not contradict a right answer", async () => {
  const run = await check("6 * 12 = 72 and 72 - 14 = 57.\nAnswer: 57", { formal: [program()] });
  expect(run.draft.verdict).toBe("confirmed");
});

test.each([
  ["math", "What is 17 * 23?", "391"],
  ["game24", "4 9 10 13", "(10 - 4) * (13 - 9)"],
  ["logic", { premises: ["∀x (P(x) → Q(x))", "P(a)"], conclusion: "Q(a)" }, "True"],
])("a checker of the task %s confirms it with no call", async (task, problem, draft) => {
  const options = { task, problem, draft, model: modelWith({}), config: newVersion({}, task) };
  const { result } = await runInProcess(options);
  expect(result).toMatchObject({ verification: "proved", draft: { verdict: "confirmed" }, usage: { calls: 0 } });
  expect(verifyReceipt(await receiptInProcess(options), sandbox)).toMatchObject({ ok: true });
});

test("the logic checker contradicts it with no call", async () => {
  const problem = { premises: ["∀x (P(x) → Q(x))", "P(a)"], conclusion: "Q(a)" };
  const run = await check("False", {}, { task: "logic", problem, config: newVersion({}, "logic") });
  expect(run).toMatchObject({ answer: "True", verification: "proved", draft: { verdict: "contradicted" } });
});

test("prose cannot be compared, which costs one call to find out", async () => {
  const draft = "Keep them somewhere cool and dark, apart from apples, and look them over for bruises every few days.";
  const run = await check(draft, { formal: ["No program fits."] }, { problem: "How should I store pears?" });
  expect(run).toMatchObject({ draft: { verdict: "unsettled" }, needs_review: true, usage: { calls: 1 } });
  expect(run.warnings).toContainEqual(expect.stringContaining("prose"));
});

test("a provider's failure fails the run, and does not hand the draft back as its answer", async () => {
  const failure = { tokens: null, failure: { code: "model_unauthorized", message: "No.", retry_in_ms: null } };
  const run = await check("57", { formal: [failure] });
  expect(run).toMatchObject({ status: "failed", answer: null, draft: { answer: "57", verdict: "unsettled" } });
});

test("it ends the same from any point of its journal", async () => {
  const { entries, prompts, ...whole } = await check("58", { formal: [program()], chains: [chain()] });
  for (const [index, { record }] of entries.entries()) {
    if (record.kind === "attempt") continue;
    const journal = memoryJournal(entries.slice(0, index + 1));
    expect(await check("58", { formal: [program()], chains: [chain()] }, { journal })).toMatchObject(whole);
  }
});

test("its receipt holds, and fails once the draft is changed", async () => {
  const options = { problem: PEARS, draft: chain(), model: modelWith({ formal: [program()] }), config: newVersion() };
  const receipt = await receiptInProcess(options);
  expect(verifyReceipt(receipt, sandbox)).toMatchObject({ ok: true, verification: "checked" });
  const solutions = receipt.solutions.with(0, { kind: "draft", answer: "58", text: "" });
  expect(verifyReceipt({ ...receipt, solutions }, sandbox).ok).toBe(false);
});
