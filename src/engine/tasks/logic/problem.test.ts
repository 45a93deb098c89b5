import { describe, expect, it } from "vitest";
import { checkCases } from "../../../../test/cases/checks.ts";
import { logic } from "./index.ts";
import { readLabel } from "./labels.ts";

const interpret = (problem: unknown) => logic.interpret?.(logic.problem.parse(problem));
const FORMAL = { premises_fol: ["P(a) → Q(a)", "P(a)"], conclusion_fol: "Q(a)" };

describe("a problem", () => {
  it.each([
    FORMAL,
    "Premises:\n- P(a) → Q(a)\n- P(a)\nConclusion: Q(a)",
    { premises_fol: " P(a) → Q(a)\r\n\nP(a)\n", conclusion_fol: ["Q(a)"] },
    { premises: FORMAL.premises_fol, conclusion: "Q(a)" },
    "Premises:\n1. P(a) → Q(a)\n2. P(a)\nConclusion: Q(a)",
    "premises: P(a) → Q(a); P(a) conclusion: Q(a)",
  ])("is in formulas: %j", (problem) => {
    expect(interpret(problem)).toEqual({ formal: FORMAL, warnings: [] });
  });

  it.each([
    "All cats purr. Does Tom?",
    "Premises: P(a)\nConclusion: - P(a)",
    "Premises: rain or shine\nConclusion: rain",
    "Suppose nothing is Q. Premises: P(a)\nConclusion: Q(a)",
    "Premises: P(a)\nEverything P is Q.\nConclusion: Q(a)",
    "Premises: P(a)\nConclusion: Q(a)\nAssume that all is Q.",
    { premises: ["All is Q."], conclusion_fol: "Q(a)" },
    { premises: ["All is Q."], premises_fol: [], conclusion_fol: "Q(a)" },
    { premises_fol: ["P(a)"], conclusion: "a is P." },
  ])("is at least partly in words: %j", (problem) => {
    expect(interpret(problem)).toEqual({ formal: null, warnings: [] });
  });

  it("says that words beside formulas were not compared", () => {
    expect(interpret({ ...FORMAL, premises: ["One."] })?.warnings.join()).toContain("1 premises in words and 2 in");
  });

  it("falls back on its words where a formula cannot be read", () => {
    const read = interpret({ premises: "a is P.", conclusion: "a is Q.", premises_fol: "P(a", conclusion_fol: "Q(a)" });
    expect(read).toEqual({ formal: null, warnings: [expect.stringContaining("Premise 1 cannot be read")] });
  });

  it.each([
    [{}, "Give conclusion"],
    [{ premises: 3, conclusion: "x" }, "Expected a list"],
    [{ ...FORMAL, conclusion_fol: "Q(a" }, "The conclusion cannot be read at character 4"],
    [{ premises_fol: ["P(a) ∧"], conclusion: "a is P." }, "Premise 1 cannot be read"],
  ])("is refused: %j", (problem, message) => {
    expect(logic.problem.safeParse(problem).error?.issues[0]?.message).toContain(message);
  });
});

describe("the grader", () => {
  it.each(checkCases("answer", "logic"))("$check.answer against $check.expected", ({ check, verdict }) => {
    expect(verdict).toContain(logic.grade(String(check.answer), String(check.expected)).verdict);
  });

  it.each(
    Object.entries({
      True: ["TRUE.", "**True**", "\\boxed{\\text{True}}", "Therefore, the conclusion is true.", "Yes", "(A) True"],
      False: ["false", "Answer: False", "False, because it is true that Tom purrs.", "No."],
      Unknown: ["Uncertain", "It cannot be determined.", "Neither true nor false", "Unknown. Tom may not purr."],
      null: [
        "",
        "not true",
        "True or False",
        "True, or unknown",
        "True?",
        "untrue",
        "No, it does not follow",
        "Truest",
      ],
    }).flatMap(([label, answers]) => answers.map((answer) => [answer, label])),
  )("reads %j as %s", (answer, label) => {
    expect(String(readLabel(answer))).toBe(label);
  });
});
