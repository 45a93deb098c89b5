import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import type { TaskName } from "../../src/engine/tasks/index.ts";
import { isRight, read } from "./files.ts";

const file = (name: string): Uint8Array => readFileSync(join(import.meta.dirname, "cases", name));

/** Each file's task, its first problem, and for each row its right answers. All of them are model-labelled. */
const CASES: Record<string, [TaskName, unknown, string[][]]> = {
  "assertion-column.csv": [
    "general",
    "Which gas do we need to breathe?",
    [["Oxygen", "We breathe OXYGEN."], ["42"], ["The Indian Ocean"], ["8"]],
  ],
  "body-and-question.json": [
    "math",
    "A ferry leaves with 48 bicycles on deck. At the first island 19 are wheeled off.\n\nHow many stay aboard?",
    [["29"], ["42"], ["18"]],
  ],
  "choices-and-index.jsonl": [
    "general",
    { text: "Which of these is a metal?", choices: ["Zinc", "Chalk", "Amber", "Cork"] },
    [
      ["A", "Zinc"],
      ["C", "Pentagon"],
      ["D", "A week"],
    ],
  ],
  "context-options-letter.json": [
    "general",
    {
      text: "Three barges wait at a lock. The Heron is ahead of the Otter, and the Pike is last.\n\nWhich statement holds?",
      choices: ["The Otter is first.", "The Heron is first.", "The Pike is second."],
    },
    [
      ["B", "The Heron is first."],
      ["C", "C) The dotted kite is highest."],
      ["A", "The oat loaf is cheapest"],
    ],
  ],
  "decimal-commas.csv": [
    "math",
    "Four stamps cost 3 euros each. What is the total in euros?",
    [["12"], ["6.5"], ["1250.5"]],
  ],
  "float-noise.jsonl": [
    "math",
    "Three ribbons are 1.1 m long each. How many metres is that in all?",
    [["3.3"], ["0.8"], ["435"]],
  ],
  "one-item-lists.jsonl": ["general", "Which planet is nearest the Sun?", [["Mercury"], ["180"], ["July"]]],
  "option-columns.csv": [
    "general",
    { text: "Which number is prime?", choices: ["21", "27", "29", "33"] },
    [
      ["C", "29"],
      ["B", "Goose"],
      ["D", "2 m"],
    ],
  ],
  "padded-answers.csv": ["math", "Find the remainder when 2045 is divided by 1000.", [["45"], ["9"], ["78"]]],
  "story-and-question.csv": [
    "general",
    "The key lay in the teapot until the lodger moved it to the boot.\n\nWhere is the key now?",
    [["boot"], ["basket"], ["drawer"]],
  ],
  "table-and-text.jsonl": [
    "general",
    "The harvest was weighed in August.\n\nhive | kg\nAlder | 14\nBirch | 22\nCedar | 9\n\nWhich hive gave the most honey?",
    [["Birch"], ["23"], ["11"]],
  ],
};

test.each(Object.entries(CASES))("%s keeps its problem, and each row takes only its own answers", (name, wanted) => {
  const [task, problem, answers] = wanted;
  const { items } = read(file(name), task);
  expect(items[0]?.problem).toEqual(problem);
  expect(items.map((item) => answers.flat().filter((answer) => isRight(task, item, answer)))).toEqual(answers);
});

test("a title is not taken for the header", () => {
  const titled = file("title-above-header.csv");
  expect(() => read(titled, "math")).toThrow('The columns found are "Task", "Answer". Name one with problem_column');
  expect(read(titled, "math", { problem_column: "Task" }).items.map(({ expected }) => expected)).toEqual([
    "21",
    "63",
    "64",
  ]);
});

test("padded answers stay as typed, and are codes under general", () => {
  const [item = { problem: "", expected: "" }] = read(file("padded-answers.csv")).items;
  expect([item.expected, isRight("general", item, "45")]).toEqual(["045", false]);
});

test("questions without their stories earn two warnings", () => {
  expect(read(file("story-and-question.csv"), "general", { problem_column: "question" }).warnings).toEqual([
    expect.stringContaining('"story" went to metadata'),
    expect.stringContaining("Row 3, Row 4: An earlier row has the same problem and a different answer."),
  ]);
});
