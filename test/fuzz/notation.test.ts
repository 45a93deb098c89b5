import * as fc from "fast-check";
import { expect, test } from "vitest";
import { sandbox } from "../../cli/sandbox.ts";
import { evaluate } from "../../src/engine/checkers/game24/expression.ts";
import { logicChecker } from "../../src/engine/checkers/logic/index.ts";
import { approximate, checkMath, compareMath } from "../../src/engine/checkers/math/index.ts";
import { slipIn } from "../../src/engine/checkers/own-check-slips.ts";
import { answerSchemaField } from "../../src/engine/checkers/schema/definition.ts";
import { schemaErrorOf } from "../../src/engine/checkers/schema/validate.ts";
import { RunError } from "../../src/engine/domain/errors.ts";
import { asAnswer, definitionsIn, namesOf } from "../../src/engine/tasks/code/source.ts";
import { expressionOf } from "../../src/engine/tasks/math/expression.ts";
import { prove } from "../../src/engine/tasks/math/prove.ts";
import { checkCases } from "../cases/checks.ts";
import { cases, mutatedJson, mutatedText, unless } from "./mutations.ts";

test("any claim of mathematics gets a verdict, and a step is never refuted by itself", async () => {
  const claim = mutatedText(...checkCases("math").map(({ check }) => String(check.claim)));
  const holds = fc.property(claim, (text) => {
    const { verdict } = checkMath(text);
    if (verdict === "valid") expect(checkMath(text, [text]).verdict).not.toBe("invalid");
  });
  await fc.assert(holds, cases(300));
});

test("an answer that is proved has the expression's value, and is proved again as the run returns it", async () => {
  const problem = mutatedText("What is 3 * (4 + 1/2)?", "Compute $\\frac{\\sqrt{36}}{4} - 2^3$.", "15% of 80", "1 4/5");
  const wording = fc.constantFrom("@", "It is @ apples.", "\\boxed{@}", "x = @", "@%", "@/2", "1 @/5", "@\\pi");
  const holds = fc.property(problem, wording, (text, form) => {
    const expression = expressionOf(text);
    const value = expression === null ? null : approximate(expression);
    if (expression === null || value === null) return;
    const { verdict, standard = "" } = prove(expression, form.replace("@", String(value))) ?? {};
    if (verdict !== "valid") return;
    expect(approximate(standard)).toBeCloseTo(value);
    expect(prove(expression, standard)).toMatchObject({ verdict, standard });
  });
  await fc.assert(holds, cases(500));
});

test("the readers of Game of 24 and of mathematics never give one text two values", async () => {
  const holds = fc.property(mutatedText("8 / (3 - 8 / 3)", "(13 - 9) × (10 - 4)", "\\frac{6}{1 - 3/4}"), (text) => {
    const read = evaluate(text);
    if ("value" in read) expect(compareMath(text, read.value.toFraction()).verdict).not.toBe("invalid");
  });
  await fc.assert(holds, cases(500));
});

test("any formula gets a verdict, and is never independent of itself", async () => {
  const formula = mutatedText("∀x (Cat(x) → ∃y Likes(x, f(y)))", "forall x. ~P(x) | x != a", "(p ⊕ q) ↔ ¬(r ∧ true)");
  const holds = fc.property(formula, (claim) => {
    expect(["entailed", "inconsistent", "unknown"]).toContain(
      logicChecker.check({ premises: [claim], claim }).relation,
    );
  });
  await fc.assert(holds, cases(500));
});

test("any JavaScript is taken apart, and its answer keeps its definitions", async () => {
  const source = mutatedText(
    "export function f(a, { b = 1 }) { return a + b }\nconst [g] = [f]\nassert.equal(g(1, {}), 2)",
    "const check = (problem, answer) => { answer.list.forEach((each) => { return `no` }); return answer?.ok && /a/.exec(1n) }",
    "class A { #b = 1 }\nA.c = 2\nconsole.log(new A)\nmodule.exports = A",
  );
  const holds = fc.property(source, (code) => {
    expect(slipIn(code)).not.toBe("");
    expect(namesOf(definitionsIn(asAnswer(code)))).toEqual(namesOf(definitionsIn(code)));
  });
  await fc.assert(holds, cases(500));
});

test("an answer's schema is refused, or can be applied", async () => {
  const sample = {
    type: "object",
    required: ["id"],
    properties: { id: { type: "string", pattern: "^[a-z]+$", format: "date" }, next: { $ref: "#/$defs/list" } },
    $defs: { list: { anyOf: [{ enum: [1, null] }, { items: { $ref: "#" }, minItems: 1 }] } },
  };
  const holds = fc.property(mutatedJson([sample]), (given) => {
    const { data, error } = answerSchemaField.safeParse(given);
    const schemaError = data && unless(RunError, () => schemaErrorOf(sandbox, data, { id: "a", next: [{ id: 1 }] }));
    expect(error ?? schemaError).toBeDefined();
  });
  await fc.assert(holds, cases(60));
});
