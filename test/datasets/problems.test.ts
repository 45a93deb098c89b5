import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import type { ReadOptions } from "../../src/service/datasets/schemas.ts";
import { isRight, jsonLines, pairs, read } from "./files.ts";

const row = (cells: object): string => JSON.stringify(cells);

describe("a problem from several columns", () => {
  test.each<[string, ReadOptions, unknown]>([
    ["question,answer,context,instruction\nQ,1,C,I", {}, "I\n\nC\n\nQ"],
    ["instruction,input,output\nI,,1", {}, "I"],
    ["text,instruction,label\nT,I,1", {}, "I\n\nT"],
    [
      row({
        question: "Q",
        contexts: ["C", "D"],
        table: [
          ["a", 1],
          ["b", null],
        ],
        answer: 1,
      }),
      {},
      "C\n\nD\n\na | 1\nb |\n\nQ",
    ],
    ["Body,Question,context,answer\nB,Q,C,1", { problem_column: "Question, body" }, "Q\n\nB"],
    ["premise,hypothesis,label\nP,H,1", { problem_column: "premise,hypothesis" }, "premise: P\n\nhypothesis: H"],
    ['a,b,"a,b",answer\nA,B,Both,1', { problem_column: "a,b" }, "Both"],
    [
      "question,context,answer\nQ,C,1",
      { documents_column: "context" },
      { text: "Q", documents: [{ id: "doc1", text: "C" }] },
    ],
    ["question,documents,answer\nQ,D,1", { documents_column: "none" }, "Q"],
    [row({ problem: { text: "Q", documents: [] }, context: "C", expected: 1 }), {}, { text: "C\n\nQ", documents: [] }],
    [row({ input: { question: "Q", context: "C", city: "Oslo" }, expectedOutput: 1 }), {}, "C\n\ncity: Oslo\n\nQ"],
    [row({ input: { country: "Peru" }, expected_output: { capital: 1 } }), {}, "country: Peru"],
    [row({ input: { question: "Q" }, answer: 1 }), { problem_column: "input" }, "Q"],
    [row({ data: { q: "Q", a: 1 } }), { problem_column: "data.q", expected_column: "data.a" }, "Q"],
    ['input,expectedOutput\n"{""question"":""Q""}","{""answer"":1}"', {}, "Q"],
    ['input,answer\n"{""x"": 1}",1', {}, '{"x": 1}'],
  ])("%s with %j", (file, options, problem) => expect(pairs(file, "general", options)).toEqual([[problem, "1"]]));

  test.each<[string, ReadOptions, string]>([
    ["story,question,answer\nS,,1", {}, 'Row 2: "question" is empty'],
    [
      jsonLines([
        { text: "T", question: "Q", answer: 1 },
        { text: "T", answer: 1 },
      ]),
      {},
      'Line 2: It has no "question"',
    ],
    ["body,question,answer\nB,Q,1", { problem_column: "body,qestion" }, 'There is no column "qestion"'],
    ["question,answer\nQ,1", { problem_column: "question", expected_column: "question" }, "is named twice"],
    [row({ problem: { text: "Q", documnts: [] }, expected: 1 }), {}, "documnts"],
    ["question,a,answer\nQ,D,1", { documents_column: "a" }, "cannot have documents"],
  ])("%s with %j is refused", (file, options, message) => {
    expect(() => read(file, options.documents_column ? "math" : "general", options)).toThrow(message);
  });

  test("names a column that has no name, or that only a later row has", () => {
    expect(read("question,,answer\nQ,Lost,1").reading?.left_out).toEqual(["column 2"]);
    expect(
      read(
        jsonLines([
          { question: "Q", answer: 1 },
          { question: "R", answer: 1, hint: "H" },
        ]),
      ).warnings,
    ).toEqual([expect.stringContaining('"hint" went to metadata')]);
  });

  test("names a row that lacks a part", () => {
    const rows = [{}, { body: null }, { body: "B" }].map((part, n) => ({ ...part, question: `Q${n}`, answer: 1 }));
    expect(read(jsonLines(rows)).warnings).toEqual([
      expect.stringContaining('Line 1, Line 2: There is nothing in "body"'),
    ]);
    expect(read("question,A,B,answer\nQ,x,y,A\nR,,,B").warnings).toEqual([expect.stringMatching(/^Row 3: .* "A"/)]);
  });

  test("loses no column in silence", async () => {
    const names = fc.shuffledSubarray(["Body", "context", "Table", "text", "hint", "id", "documents", "x y", "level"]);
    const property = fc.property(names, fc.boolean(), (others, isCsv) => {
      const cells = Object.fromEntries([...others, "question", "answer"].map((name) => [name, `<${name}>`]));
      const { items, warnings } = read(isCsv ? `${Object.keys(cells)}\n${Object.values(cells)}` : row(cells));
      for (const name of others) {
        expect(JSON.stringify(items[0]?.problem).includes(`<${name}>`)).toBe(!warnings.join().includes(`"${name}"`));
      }
    });
    await fc.assert(property, { seed: 5, numRuns: 60 });
  });
});

describe("choices", () => {
  const TIN = [[{ text: "Q", choices: ["Wood", "Tin's", "Wool"] }, "B"]];
  const CHOICES = ["Wood", "Tin's", "Wool"];
  const listed = (choices: unknown[], ...answers: unknown[]): string =>
    jsonLines(answers.map((answer, index) => ({ question: `Q${index}`, choices, answer })));
  const letters = (...args: Parameters<typeof read>): unknown[] => read(...args).items.map(({ expected }) => expected);

  test.each([
    row({ question: "Q", choices: CHOICES, answer: "tin's" }),
    row({ question: "Q", options: ["A)Wood", "B)Tin's", "C)Wool"], correct: "B" }),
    row({ question: "Q", options: { C: "Wool", A: "Wood", B: "Tin's" }, answer: "(b)" }),
    row({ question: "Q", choices: { text: CHOICES, label: ["1", "2", "3"] }, answerKey: "2" }),
    row({ question: "Q", choices: CHOICES.map((text, at) => ({ label: "XYZ"[at], text })), answer: "Y" }),
    row({ problem: { text: "Q", choices: CHOICES }, expected: "B) Tin's" }),
    row({ input: { question: "Q", choices: CHOICES }, expected_output: { answer: "B" } }),
    `question,choices,answer\nQ,"['Wood', ""Tin's"", 'Wool']",1.0`,
    `question,choices,answer\nQ,['Wood' 'Tin\\'s' 'Wool'],B`,
    `question,options,answer\nQ,"A. Wood\nB. Tin's\nC. Wool",B`,
    "question,options,answer\nQ,Wood | Tin's | Wool,Option B",
    "question,Option B,Option A,Option C,Option D,answer\nQ,Tin's,Wood,Wool,,B",
    "question,choice1,choice2,choice3,answer\nQ,Wood,Tin's,Wool,choice2",
  ])("from %s", (file) => expect(pairs(file)).toEqual(TIN));

  test("from named columns, or from none", () => {
    const file = "question,x,y,z,options,answer\nQ,Wood,Tin's,Wool,fast,B";
    expect(pairs(file, "general", { choices_column: "x,y,z" })).toEqual(TIN);
    expect(pairs(file, "general", { choices_column: "none" })).toEqual([["Q", "B"]]);
    expect(() => read(file)).toThrow("set choices_column to none");
  });

  test.each<[unknown[], unknown[], string[], string?]>([
    [CHOICES, [1, 0], ["B", "A"]],
    [CHOICES, [1, 3], ["A", "C"]],
    [CHOICES, [1, 2], ["B", "C"], "open whether the expected answer is a position that counts from 0 or a position"],
    [
      [2, 4, 6],
      [2, 6],
      ["A", "C"],
    ],
    [
      [2, 4, 6],
      [2, 0],
      ["C", "A"],
    ],
    [["$2", "$4"], [4], ["B"]],
    [[1, 2, 0], [1, 2], ["A", "B"], "open whether the expected answer is a choice's text or a position"],
    [
      ["B", "A", "O"],
      ["A", "O"],
      ["B", "C"],
    ],
    [
      ["B", "A", "O"],
      ["A", "C"],
      ["A", "C"],
    ],
    [CHOICES, ["Wood", "Wool", "C", 0], ["A", "C", "C", "A"], "Line 4: The expected answer was read as a position"],
  ])("among %j, the answers %j are %j", (choices, answers, wanted, warning) => {
    expect(letters(listed(choices, ...answers))).toEqual(wanted);
    expect(read(listed(choices, ...answers)).warnings).toEqual(warning ? [expect.stringContaining(warning)] : []);
  });

  test("are counted as the import is told", () => {
    const { items, warnings } = read(listed(CHOICES, 1, 2), "general", { choice_answers: "from_1" });
    expect([items.map(({ expected }) => expected), warnings]).toEqual([["A", "B"], []]);
    expect(letters(listed(CHOICES, [0, 2]), "general", { alternatives: true })).toEqual([{ $any_of: ["A", "C"] }]);
  });

  test.each([
    [listed(CHOICES, 0, 0, 3), 'Line 3: The expected answer "3" is none of its 3 choices'],
    [listed(CHOICES, "D"), 'Line 1: The expected answer "D" is none'],
    [listed(CHOICES, "A, C"), '"A, C" is none'],
    [listed(CHOICES, ["A", "C"]), "The expected answer is a list"],
    ["question,A,B,C,answer\nQ,x,,z,C", 'Choice B, in "B", is empty'],
  ])("%s is refused", (file, message) => expect(() => read(file)).toThrow(message));

  test.each([
    ["math", ["1/4", "1/2"]],
    ["logic", ["True", "False"]],
  ] as const)("join the text of a problem of %s", (task, [wrong, right]) => {
    const [item = { problem: "", expected: "" }] = read(listed([wrong, right], "B"), task).items;
    expect(item.problem).toBe(`Q0\nOptions:\n(A) ${wrong}\n(B) ${right}`);
    expect([right, `(B) ${right}`, wrong].map((answer) => isRight(task, item, answer))).toEqual([true, true, false]);
  });

  test("are never misread without a warning", async () => {
    const question = fc.tuple(
      fc.uniqueArray(fc.constantFrom(..."0123ABCxy"), { minLength: 3, maxLength: 3 }),
      fc.nat(2),
    );
    const notation = fc.constantFrom("label", "text", "from_0", "from_1");
    const property = fc.property(fc.array(question, { minLength: 1, maxLength: 4 }), notation, (questions, how) => {
      const rows = questions.map(([choices, right], index) => {
        const answer = { label: "ABC"[right], text: choices[right], from_0: right, from_1: right + 1 }[how];
        return { question: `Q${index}`, choices, answer };
      });
      const wanted = questions.map(([, right]) => "ABC"[right]);
      if (read(jsonLines(rows)).warnings.length === 0) expect(letters(jsonLines(rows))).toEqual(wanted);
      expect(letters(jsonLines(rows), "general", { choice_answers: how })).toEqual(wanted);
    });
    await fc.assert(property, { seed: 5, numRuns: 200 });
  });
});
