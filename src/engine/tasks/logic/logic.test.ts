import { describe, expect, it } from "vitest";
import { verifyReceipt } from "../../../../cli/verify.ts";
import { logicFormulaProblems, logicProblems } from "../../../../evals/generators/index.ts";
import { runInProcess, scriptedModel, simulatedModel } from "../../../../test/support/engine.ts";
import { answers, decisions, inputsOf, invalid, proposes, VALID } from "../../../../test/support/script.ts";
import type { Step } from "../../domain/graph.ts";
import type { RunResult } from "../../result.ts";
import { logic } from "./index.ts";
import { checkTranslation } from "./translation.ts";

const WORDS = { premises: ["All cats purr.", "Tom is a cat."], conclusion: "Tom purrs." };
const FORMULAS = { premises_fol: ["∀x (Cat(x) → Purrs(x))", "Cat(tom)"], conclusion_fol: "Purrs(tom)" };
const TRANSLATED = "Translation: Premises:\n∀x (Cat(x) → Purrs(x))\nCat(tom)\nConclusion: Purrs(tom)";
const IN_WORDS = [proposes("c1: Tom purrs."), VALID, answers("true.", "s1")];

async function solve(problem: unknown, script: string[] = [], strategy: "cr" | "cot" = "cr") {
  const model = scriptedModel(script);
  const run = await runInProcess({ task: "logic", problem, model, strategy });
  expect(model.requests).toHaveLength(script.length);
  return { ...run, model };
}

function isSound(problem: unknown, result: RunResult, changes: object = {}): boolean {
  const interpreted_as = logic.interpret?.(logic.problem.parse(problem)).formal;
  const about = { format_version: 1, run_id: "run", engine_revision: 1, task: "logic", settings: {} };
  return verifyReceipt({ ...about, problem, interpreted_as, ...result, ...changes }).ok;
}

describe("given formulas", () => {
  it("are proved with no model call", async () => {
    for (const { problem, expected } of logicFormulaProblems({ count: 45 })) {
      const { result } = await solve(problem);
      expect(result).toMatchObject({ answer: expected, verification: "proved", steps: [{ verified_by: "checker" }] });
      expect(isSound(problem, result)).toBe(true);
    }
  });

  it("prove or refute a chain of thought", async () => {
    const says = async (answer: string) => (await solve(FORMULAS, [`Reasoning: So.\nAnswer: ${answer}`], "cot")).result;
    expect(await says("It is true.")).toMatchObject({ answer: "True", verification: "proved" });
    expect(await says("Unknown")).toMatchObject({ answer: null, stop_reason: "refuted" });
  });

  it("prove nothing where they are inconsistent, and say so", async () => {
    const problem = { premises_fol: ["P(a)", "¬P(a)"], conclusion_fol: "P(a)" };
    const unproved = { verification: "none", warnings: [expect.stringContaining("inconsistent")] };
    expect((await solve(problem)).result).toMatchObject({ ...unproved, answer: "Unknown" });
    expect((await solve(problem, ["Reasoning: So.\nAnswer: True"], "cot")).result).toMatchObject(unproved);
  });

  it("go to the loop where the checker cannot decide, and its formulas are checked", async () => {
    const endless = "∀x ∃y R(x, y) ∧ ∀x ¬R(x, x) ∧ ∀x ∀y ∀z (R(x, y) ∧ R(y, z) → R(x, z))";
    const { result, events } = await solve({ premises_fol: ["P(a)"], conclusion_fol: endless }, [
      proposes("c1: ∃x P(x)", "c2: ∀x P(x)", "c3: R may be an endless order, or empty."),
      VALID,
      answers("Unknown", "s2"),
    ]);
    expect(decisions(events)).toEqual([
      "1 c1 accepted by checker",
      "1 c2 rejected by checker",
      "1 c3 accepted by model",
    ]);
    expect(result).toMatchObject({ answer: "Unknown", verification: "judged" });
  });
});

describe("a problem in words", () => {
  it("is checked in two calls, where the Verifier accepts its translation", async () => {
    const { result, model } = await solve(WORDS, [TRANSLATED, VALID]);
    expect(inputsOf(model, 1).candidate_step).toContain("Cat(tom) Conclusion: Purrs(tom)");
    expect(result).toMatchObject({
      answer: "True",
      verification: "checked",
      steps: [
        { verified_by: "checker+model", formal: { kind: "translation" } },
        { verified_by: "checker", depends_on: ["s1"], formal: { kind: "entailed", source: "Purrs(tom)" } },
      ],
    });
  });

  // A run in flight during a deploy goes on only if its effects keep their order.
  it("journals the effects that stored runs hold", async () => {
    const { entries } = await solve(WORDS, [TRANSLATED, VALID]);
    const effects = entries.filter(({ record }) => ["attempt", "check"].includes(record.kind));
    expect(effects.map(({ key }) => key)).toMatchInlineSnapshot(`
      [
        "cr/formalize/translate#1",
        "cr/formalize/translation/check",
        "cr/formalize/translation/verify#1",
        "cr/formalize/decide",
        "cr/formalize/finding/check",
        "cr/formalize/answer",
      ]
    `);
  });

  it.each([
    [[TRANSLATED, invalid("A premise is missing.")], "A premise is missing."],
    [["Translation: None"], "does not list premises"],
    [[TRANSLATED.replace("Cat(tom)", "Cat(tom")], "Premise 2 cannot be read"],
    [[TRANSLATED.replace("Cat(tom)", "Cat(tom) ∧ ¬Purrs(tom)")], "inconsistent"],
    [[""], "did not follow its format"],
    [[TRANSLATED.replace("Cat(tom)", "Cat(Tom)")], "two ways: the thing Tom and the thing tom."],
    [[TRANSLATED.replace("Cat(tom)", "∀x (Tom(x) → Cat(x))")], "two ways: the predicate Tom(_) and the thing tom."],
    [[TRANSLATED.replace("Purrs(x)", "Purrs(x, loudly)")], "the predicate Purrs(_, _) and the predicate Purrs(_)."],
    [
      [TRANSLATED.replace("Cat(x)", "IsCat(x)").replace("Cat(tom)", "is_cat(tom)")],
      "IsCat(_) and the predicate is_cat",
    ],
  ])("goes on in words after %j", async (script, warning) => {
    const { result, model } = await solve(WORDS, [...script, ...IN_WORDS]);
    expect(result).toMatchObject({
      answer: "True",
      verification: "judged",
      warnings: [expect.stringContaining(warning)],
    });
    expect(inputsOf(model, script.length).rejected_steps).toBeUndefined();
  });

  it.each([
    ["True", TRANSLATED.replace("Cat(tom)", "Cat(tom) ∧ Likes(tom, cat)")],
    ["Unknown", TRANSLATED.replace("Cat(tom)", "∃cat Likes(tom, cat)")],
  ])("is checked as %s where no proof was lost to a name used in two ways", async (answer, translation) => {
    const { result } = await solve(WORDS, [translation, VALID]);
    expect(result).toMatchObject({ answer, verification: "checked", warnings: [] });
  });

  it("is never proved, nor wrongly verified, by a simulated model that errs and a Verifier that does not", async () => {
    const verifications = new Set<string>();
    for (const { problem, expected } of logicProblems({ count: 45 })) {
      const model = simulatedModel({ errorRate: 0.3, untidyRate: 0.5 }, { context: 4096 });
      const { result } = await runInProcess({ task: "logic", problem, model });
      expect(result.warnings.join()).not.toMatch(/shortened|cannot be read|does not list|format/);
      expect(isSound(problem, result)).toBe(true);
      if (result.verification === "none") continue;
      expect(result.answer).toBe(expected);
      verifications.add(result.verification);
    }
    expect(verifications).toEqual(new Set(["checked", "judged"]));
  });
});

describe("a receipt", () => {
  it("fails with any change to a translated run", async () => {
    const { result } = await solve(WORDS, [TRANSLATED, VALID]);
    const [translation, finding] = result.steps as [Step, Step];
    const edited = (from: string, to: string): object => ({
      steps: JSON.parse(JSON.stringify(result.steps).replace(from, to)),
    });
    expect(isSound(WORDS, result)).toBe(true);
    for (const changes of [
      { answer: "False" },
      { verification: "proved" },
      { problem: { ...WORDS, conclusion: "Tom barks." } },
      { steps: [translation, { ...finding, depends_on: [] }] },
      { steps: [translation, { ...finding, formal: { kind: "entailed", source: "Cat(tom)" } }] },
      edited("Cat(tom)", "Purrs(tom)"),
      edited("Conclusion: Purrs(tom)", "Conclusion: Cat(tom)"),
      edited('"entailed"', '"independent"'),
      edited("checker+model", "checker"),
    ]) {
      expect(isSound(WORDS, result, changes), JSON.stringify(changes)).toBe(false);
    }
  });

  it("holds for a stored translation that uses a name in two ways", () => {
    const source = "Premises: ∀x (Cat(x) → Purrs(x)); Cat(Tom)\nConclusion: Purrs(tom)";
    expect(checkTranslation(logic.problem.parse(WORDS), source).verdict).toBe("valid");
  });

  it("fails with another premise, even one that gives the same answer", async () => {
    const { result } = await solve(FORMULAS);
    expect(isSound({ ...FORMULAS, premises_fol: ["Purrs(tom)"] }, result)).toBe(false);
  });
});

it("refutes no answer that a premise in the caller's context could make right", async () => {
  const problem = { premises_fol: ["∀x (Cat(x) → Purrs(x))"], conclusion_fol: "Purrs(tom)" };
  const answerUnder = async (context?: string) => {
    const model = scriptedModel(["Answer: True"]);
    return (await runInProcess({ task: "logic", strategy: "direct", problem, context, model })).result.answer;
  };
  expect(await answerUnder("Assume that Tom is a cat.")).toBe("True");
  expect(await answerUnder()).toBeNull();
});
