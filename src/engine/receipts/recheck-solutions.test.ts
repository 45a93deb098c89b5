import { expect, test } from "vitest";
import { sandbox } from "../../../cli/sandbox.ts";
import { receiptInProcess, withEachDigitChanged } from "../../../test/support/receipts.ts";
import { chain, modelWith, newVersion, PEARS, program } from "../../../test/support/solutions.ts";
import { verifyReceipt } from "./verify.ts";

const receiptOf = (chains: string[], formal: string[]) =>
  receiptInProcess({ problem: PEARS, config: newVersion(), model: modelWith({ chains, formal }) });
const agreed = await receiptOf([chain()], [program()]);
const faultsOf = (receipt: object): string[] => verifyReceipt(receipt, sandbox).faults.map(({ at }) => at);

test("a receipt holds the solutions, and shows their agreement again", () => {
  expect(agreed).toMatchObject({
    format_version: 2,
    solutions: [{ kind: "chain" }, { kind: "program", text: expect.stringMatching(/pears - 15/) }],
  });
  expect(verifyReceipt(agreed, sandbox)).toMatchObject({
    ok: true,
    verification: "checked",
    agreed: ["s1", "s2", "s3"],
    on_model_word: [],
  });
});

test("no digit of its answer or steps can change", () => {
  const forgeries = withEachDigitChanged(agreed);
  expect(forgeries.length).toBeGreaterThan(15);
  for (const { where, forged } of forgeries) expect(faultsOf(forged), where).not.toEqual([]);
});

test.each([
  ["gives another answer", "const answer = 6 * 12 - 14;", "solution 2"],
  ["does not run", "const answer = x;", "solution 2"],
  ["only states the answer", "const answer = 57;", "verification"],
])("a program that %s earns nothing", (_, text, at) => {
  const solutions = [agreed.solutions?.[0], { kind: "program", answer: "57", text }];
  expect(faultsOf({ ...agreed, steps: [], solutions })).toContain(at);
});

test("an agreement needs its solutions, and a dispute cannot be marked as refuted", async () => {
  expect(faultsOf({ ...agreed, solutions: undefined })).toContain("s1");
  const disputed = await receiptOf([chain(1), chain()], [program()]);
  const solutions = disputed.solutions?.with(0, { ...disputed.solutions[0], refuted: "It is wrong." });
  expect(faultsOf({ ...disputed, solutions, verification: "checked" })).toEqual(["verification"]);
});
