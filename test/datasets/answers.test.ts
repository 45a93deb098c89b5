import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import type { TaskName } from "../../src/engine/tasks/index.ts";
import type { ReadOptions } from "../../src/service/datasets/schemas.ts";
import { jsonLines, read } from "./files.ts";

const json = (...answers: unknown[]): string => jsonLines(answers.map((answer, n) => ({ question: `Q${n}`, answer })));
const table = (column: string, delimiter: string, ...answers: string[]): string =>
  [
    `question${delimiter}${column}`,
    ...answers.map((each, n) => `Q${n}${delimiter}"${each.replaceAll('"', '""')}"`),
  ].join("\n");
const csv = (...answers: string[]): string => table("answer", ",", ...answers);
const promptfoo = (...answers: string[]): string => table("__expected", ",", ...answers);

type Case = [file: string, options: ReadOptions, expected: unknown[], warning?: string];

function check(task: TaskName): (...args: Case) => void {
  return (file, options, expected, warning) => {
    const { items, warnings } = read(file, task, options);
    expect(items.map((item) => item.expected)).toEqual(expected);
    expect(warnings).toEqual(warning ? [expect.stringContaining(warning)] : []);
  };
}

describe("an expected answer", () => {
  test.each<Case>([
    [json({ answer: "x" }), {}, ["x"], 'field "answer"'],
    [json({ role: "assistant", content: ["y"] }), {}, ["y"], 'field "content"'],
    [json({ answer: "x" }), { verbatim: true }, [{ answer: "x" }]],
    [json({ answer: "x", why: "y" }), {}, [{ answer: "x", why: "y" }], 'expected_column to "answer.answer"'],
    ['{"problem": "Q", "expected": {"label": "x"}}', {}, [{ label: "x" }]],
    ['{"question": "Q", "answer_schema": {"type": "object"}, "answer": {"label": "x"}}', {}, [{ label: "x" }]],
    [json(["a", "b"]), {}, [["a", "b"]], "Line 1: The expected answer is a list"],
    [json(["a", 2, "a"], ["c"]), { alternatives: true }, [{ $any_of: ["a", "2"] }, "c"]],
    [csv("['a']", '["b"]', "[1, 2]"), {}, ["a", "b", "[1, 2]"]],
    [csv("['a', 'b']"), {}, ["['a', 'b']"], "set alternatives"],
    [csv("['a', 'b']", "[1.50, 2]"), { alternatives: true }, [{ $any_of: ["a", "b"] }, { $any_of: ["1.50", "2"] }]],
    [promptfoo("equals: note: 5", "10:30", "https://example.com"), {}, ["note: 5", "10:30", "https://example.com"]],
    [promptfoo("llm-rubric: Is kind, #### 5"), {}, ["llm-rubric: Is kind, #### 5"], "task.grader"],
    [csv("contains: nuts", "note: 5"), {}, [{ $contains: "nuts" }, "note: 5"], "Row 2: equals:, contains:"],
    [csv("contains: nuts", "#### 5"), { verbatim: true }, ["contains: nuts", "#### 5"]],
    [
      csv("Rest the leg, keep it cool and see a doctor if it swells."),
      {},
      [expect.any(String)],
      "Row 2: The expected answer is prose",
    ],
    [
      jsonLines([{ id: "itm_1", problem: "Q", expected: "contains: a", split: "val", metadata: {} }]),
      {},
      ["contains: a"],
    ],
  ])("in %s with %j", check("general"));

  test.each([
    [promptfoo("1", "javascript: output.length < 9"), 'Row 3: Nothing can grade the assertion "javascript"'],
    [promptfoo("similar(0.8): Hello"), '"similar"'],
    [promptfoo("not-contains: a"), '"not-contains"'],
    [promptfoo("is-json"), '"is-json"'],
    [csv("javascript: true"), '"javascript"'],
    [promptfoo("contains: "), 'Nothing follows "contains:"'],
    [json([]), '"answer" is empty'],
    [json({ answer: null }), '"answer" is empty'],
  ])("in %s is refused", (file, message) => expect(() => read(file)).toThrow(message));

  test("that its task cannot grade is named", () => {
    check("logic")(csv("True", "Perhaps"), {}, ["True", "Perhaps"], "Row 3: Nothing can grade it");
  });

  test("that only spells an earlier one differently is no conflict", () => {
    check("math")("question,answer\nQ,0.5\nQ,1/2\nQ ,0.6", {}, ["0.5", "1/2", "0.6"], "Row 4: An earlier row");
    expect(read("question,answer\nQ,0.5\nQ,1/2", "math").warnings).toEqual([]);
  });
});

describe("the decimal mark is one for a whole file", () => {
  const [COMMA, POINT] = ["taken to be a comma", "taken to be a point"];
  test.each<Case>([
    [csv("6,5", "1,250", "1.250", "-3,5 kg", "1, 2"), {}, ["6.5", "1.250", "1250", "-3.5 kg", "1, 2"], COMMA],
    [table("answer", ";", "6,5", "7"), {}, ["6.5", "7"], COMMA],
    [table("answer", ";", "3.142"), {}, ["3.142"]],
    [csv("6,5", "1,250"), {}, ["6,5", "1,250"], `Row 2, Row 3: The decimal mark was ${POINT}`],
    [csv("2.5", "1,250"), {}, ["2.5", "1,250"]],
    [table("answer", ";", "2.5", "6,5"), {}, ["2.5", "6,5"], POINT],
    [json("0,75", 1.625), {}, ["0.75", "1.625"], COMMA],
    [csv("6,5"), { decimal_mark: "comma" }, ["6.5"]],
    [csv("6,5", "12,00"), { decimal_mark: "point" }, ["6,5", "12,00"]],
  ])("in %s with %j", check("math"));

  test("and what was written is kept", () => {
    const { items, reading } = read(csv("1.250,50"));
    expect([items[0]?.metadata, reading?.decimal_mark]).toEqual([{ written_answer: "1.250,50" }, "comma"]);
  });

  test("in whichever way a locale writes numbers", async () => {
    const amounts = fc.array(
      fc.integer({ min: -2e9, max: 2e9 }).map((n) => n / 1_000),
      { maxLength: 6 },
    );
    const property = fc.property(amounts, fc.constantFrom("de", "fr", "en"), (numbers, locale) => {
      const all = [...numbers, 0.25];
      const { items } = read(csv(...all.map((number) => number.toLocaleString(locale))), "math");
      expect(items.map(({ expected }) => Number(String(expected).replaceAll(",", "")))).toEqual(all);
    });
    await fc.assert(property, { seed: 5, numRuns: 100 });
  });
});
