import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { sandbox } from "../../../cli/sandbox.ts";
import { LETTERS } from "../domain/choices.ts";
import { gradeRun } from "../grade-run.ts";
import { TASKS, type TaskName } from "../tasks/index.ts";
import { isProse } from "./prose.ts";
import { sameAnswer } from "./same-answer.ts";

function isRight(answer: string, expected: unknown, problem: unknown = "Name one.", task: TaskName = "general") {
  const ending = { status: "completed", stop_reason: "answered", error: null, answer } as const;
  return gradeRun(TASKS[task], {}, { problem, expected }, ending, sandbox).grade === "correct";
}

describe("a problem with choices", () => {
  const among = (...choices: string[]) => ({ text: "Which?", choices });
  const METALS = among("Chalk", "Zinc", "Amber");
  const LONG = "The claim is incorrect, since the barge cannot be first in the lock today.";

  test.each(["B", "b", "(B)", "**B**", "Zinc", "zinc.", "(B) Zinc", "B. Zinc", "The answer is B", "It is zinc."])(
    "takes %s for its second",
    (answer) => expect([isRight(answer, "B", METALS), isRight(answer, "Zinc", METALS)]).toEqual([true, true]),
  );

  test.each(["A", "Chalk", "(B) Chalk", "(A) Zinc", "B or C", "(B) is wrong", "Not zinc", "1", "2", "E", ""])(
    "does not take %s for its second",
    (answer) => expect(isRight(answer, "B", METALS)).toBe(false),
  );

  test.each<[string, string, string[], boolean]>([
    ["0.5", "B", ["1/4", "1/2"], true],
    ["1", "B", ["0", "1"], true],
    ["2", "B", ["2", "1"], false],
    ["2", "A", ["2 m", "2 cm"], false],
    ["A", "A", ["B", "A"], true],
    ["A", "B", ["B", "A"], false],
    ["(B) A", "B", ["B", "A"], true],
    ["Aa", "B", ["AA", "Aa", "aa"], true],
    ["aa", "B", ["AA", "Aa", "aa"], false],
    ["A and B", "C", ["Tin", "Zinc", "A and B"], true],
    ["A", "C", ["Tin", "Zinc", "A and B"], false],
    ["C", "A", ["Tin", "Zinc", "Tin"], true],
    [`(B) ${LONG}`, "B", ["It holds.", LONG], true],
  ])("grades %s against %s among %j", (answer, expected, choices, right) => {
    expect(isRight(answer, expected, among(...choices))).toBe(right);
  });

  test("lets a letter agree with its text, however long that is", () => {
    const grader = { task: TASKS.general, instance: { problem: among("It holds.", LONG), settings: {} } };
    expect([sameAnswer(grader, "B", LONG), sameAnswer(grader, "A", LONG)]).toEqual([true, false]);
    expect(isProse(grader, LONG)).toBe(false);
  });

  test("takes each choice's letter and text for that choice alone", async () => {
    const choices = fc.uniqueArray(fc.stringMatching(/^[a-z]{4,8}$|^[1-9]\d{0,3}$/), { minLength: 2, maxLength: 26 });
    const property = fc.property(choices, fc.nat(), fc.nat(), (texts, a, b) => {
      const [picked, right] = [a % texts.length, b % texts.length];
      for (const answer of [`${LETTERS[picked]}`, `${texts[picked]}`, `(${LETTERS[picked]}) ${texts[picked]}`]) {
        expect(isRight(answer, LETTERS[right], among(...texts))).toBe(picked === right);
      }
    });
    await fc.assert(property, { seed: 3, numRuns: 60 });
  });
});

test.each<[string, unknown, boolean]>([
  ["The Indian Ocean", { $contains: "Indian" }, true],
  ["the indian ocean", { $contains: "Indian" }, false],
  ["Mostly OXYGEN.", { $icontains: "oxygen" }, true],
  ["Air", { $icontains: "oxygen" }, false],
  ["Indian", '{"$contains":"Indian"}', true],
  ["four", { $any_of: ["IV", "4"] }, true],
  ["5", { $any_of: ["IV", "4"] }, false],
  // What was stored before there were rules keeps its meaning.
  ["The Indian Ocean", "contains: Indian", false],
  ["IV", ["IV", "4"], false],
  ['{"contains": "nuts"}', { contains: "nuts" }, true],
])("%s meets %j: %s", (answer, expected, right) => expect(isRight(answer, expected)).toBe(right));

test.each<[string, string, boolean]>([
  ["3.3", "3.3000000000000003", true],
  ["435 kg", "434.99999999999994", true],
  ["-0.7999999999999999", "-0.8", true],
  ["0.1", "0.10000000000000142", true],
  ["3.3", "3.30000003", false],
  ["0", "0.00000000000000003", false],
  ["1", "1.000000000000000000001", false],
  ["10000000000000000", "10000000000000002", false],
])("%s equals %s, apart from a program's rounding: %s", (answer, expected, right) => {
  for (const task of ["math", "general"] as const) expect(isRight(answer, expected, "How much?", task)).toBe(right);
});

test.each<[string, string, unknown, boolean]>([
  ["What is 17 * 23?", "What is 17 * 23?", "391", false],
  ["Round 5 to a whole number.", "round 5 to a whole number", "5", false],
  ["Ann flew home. Is she in Oslo or Rome?", "Is she in Oslo or Rome?", { $contains: "Oslo" }, false],
  ["What is 17 * 23?", "What is 17 * 23? It is 391.", "391", true],
  ["This needs no correction.", "This needs no correction.", "This needs no correction.", true],
])("an answer that only restates %j is wrong", (problem, answer, expected, right) => {
  for (const task of ["math", "general"] as const) expect(isRight(answer, expected, problem, task)).toBe(right);
});
