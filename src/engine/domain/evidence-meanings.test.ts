import { expect, test } from "vitest";
import { labelOf } from "./evidence.ts";
import { explainEvidence } from "./evidence-meanings.ts";
import type { Step } from "./graph.ts";
import type { CrMode, Solution } from "./solution.ts";

function explain(verifiers: Step["verified_by"][], solutions: Solution[] = [], mode: CrMode = "steps"): string {
  const steps = verifiers.map((verified_by) => ({ verified_by }));
  const { verification, class: found } = labelOf({ answer: "57", answerCheck: null, steps, solutions, mode });
  return explainEvidence({ status: "completed", verification, evidence: { class: found, solutions }, steps });
}

const gives = (kind: Solution["kind"]): Solution => ({ kind, answer: "57", agrees: true });

test.each<[Step["verified_by"][], string]>([
  [["model", "model"], "It rests on steps that only a model checked"],
  [["checker", "model", "checker+model"], "Only a model checked 1 of its 3 steps"],
  [["checker", "checker+model"], "A checker passed its steps, but only a model judged that they fit"],
  [["checker"], "nothing verified the answer itself"],
  [[], "It is only a model's word"],
])("the explanation fits steps that were verified by %j", (verifiers, words) => {
  expect(explain(verifiers)).toContain(words);
});

test("an agreement names its kinds, what became of other answers, and why it may earn no label", () => {
  const refuted: Solution = { kind: "chain", answer: "59", agrees: false, refuted: "It slipped." };
  expect(explain([], [gives("draft"), gives("program")], "solutions")).toBe(
    "Two solutions of different kinds, your draft and a program, reached it apart. None gave another answer.",
  );
  expect(explain([], [refuted, gives("program"), gives("chain")], "solutions")).toMatch(
    /a program and a chain.*Every other answer was refuted\.$/,
  );
  expect(explain([], [gives("chain"), gives("program")])).toContain("only in solutions mode");
});
