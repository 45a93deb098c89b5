import * as fc from "fast-check";
import { expect, test } from "vitest";
import { type Grounds, labelOf } from "./evidence.ts";
import type { Solution } from "./solution.ts";

const chain: Solution = { kind: "chain", answer: "57", agrees: true };
const program: Solution = { ...chain, kind: "program" };
const other: Solution = { kind: "chain", answer: "72", agrees: false };
const passed = { verdict: "valid", conclusive: false };
const label = (grounds: Partial<Grounds>): string =>
  Object.values(
    labelOf({ answer: "57", answerCheck: null, steps: [], solutions: [], mode: "solutions", ...grounds }),
  ).join(" ");

test.each<[string, Partial<Grounds>]>([
  ["proved proved", { answerCheck: { ...passed, conclusive: true }, solutions: [chain, other] }],
  ["own_check checked", { answerCheck: { ...passed, own: true }, solutions: [chain, program] }],
  ["two_kinds_agree checked", { solutions: [chain, program] }],
  ["two_kinds_agree checked", { solutions: [{ ...other, refuted: "No." }, program, chain] }],
  ["two_kinds_agree none", { solutions: [chain, program], mode: "steps" }],
  ["steps_checked checked", { answerCheck: passed, mode: "steps" }],
  ["steps_judged judged", { steps: [{ verified_by: "model" }] }],
  ["one_kind_agrees none", { solutions: [chain, chain] }],
  ["one_solution none", { solutions: [chain], steps: [{ verified_by: "agreement" }] }],
  ["one_solution none", { solutions: [chain], steps: [{ verified_by: "model", origin: {} }] }],
  ["one_solution none", { solutions: [program, { ...chain, saw_answer: true }] }],
  ["agree_after_dispute none", { solutions: [other, program, chain] }],
  ["no_agreement none", { solutions: [chain, other] }],
  ["no_answer none", { answer: null, solutions: [other] }],
])("%s: %j", (expected, grounds) => expect(label(grounds)).toBe(expected));

test("an answer that an unrefuted solution disputes is never checked by agreement", async () => {
  const solutions = fc.array(fc.constantFrom(chain, program, other, { ...other, refuted: "No." }), { maxLength: 6 });
  await fc.assert(
    fc.property(solutions, (list) => {
      const isChecked = list.includes(chain) && list.includes(program) && !list.includes(other);
      expect(label({ solutions: list }).endsWith(" checked")).toBe(isChecked);
    }),
    { seed: 1, numRuns: 500 },
  );
});
