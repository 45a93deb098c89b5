import * as fc from "fast-check";
import { expect, it } from "vitest";
import { sandbox } from "../../cli/sandbox.ts";
import { simulateReply } from "../../evals/simulator/reply.ts";
import { configSchema } from "./config.ts";
import type { Message } from "./domain/model.ts";
import { gradeByModel } from "./grade-by-model.ts";
import { type ByCode, type Graded, gradeRun } from "./grade-run.ts";
import { graderConfig, graderRole } from "./grading/by-model/role.ts";
import { TASKS, type TaskName } from "./tasks/index.ts";

const GRADER = { grader: {} };
const RUBRIC = { grader: { rubric: "Is polite." } };
const IS_SHORT = { check: "function check(problem, answer) { return answer.length < 10; }" };
const ADVICE = "Restart the router, and call us if the light stays red.";

function byCode(given: object, expected: unknown, answer: string | null, task: TaskName = "general"): ByCode {
  const settings = configSchema(task).parse({ task: given }).task;
  const ending = { status: "completed", stop_reason: "answered", answer, error: null } as const;
  return gradeRun(TASKS[task], settings, { problem: "Help me.", expected }, ending, sandbox);
}

function promptFor(given: object, expected: unknown, answer: string): Message[] {
  const { question } = byCode(given, expected, answer);
  if (!question) throw new Error("Code decided.");
  return graderRole.render(graderConfig({}, question), question);
}

const read = (text: string, truncated = false): Graded => gradeByModel({ reply: { text, truncated, reasoning: null } });

it.each<[unknown, string | null, string]>([
  ["57", "Ada has 57 coins.", "correct"],
  [ADVICE, ADVICE, "correct"],
  ["57", "58", "wrong"],
  ["57", "Ada now has 58 coins in her big red purse.", "wrong"],
  ["57", "57 or 58", "wrong"],
  ["391", "17 * 23", "wrong"],
  ["391", "What is 17 * 23?", "wrong"],
  ["(1, 2)", "(2, 1)", "wrong"],
  ["yes", "No.", "wrong"],
  ["B", "(C) Lyon", "wrong"],
  [ADVICE, null, "wrong"],
  [{ pay: 5, why: ADVICE }, JSON.stringify({ pay: 6, why: "Reboot." }), "wrong"],
  [{ decision: "approve" }, '{"decision": "deny"}', "wrong"],
  [{ pay: 5, why: ADVICE }, JSON.stringify({ pay: 5, why: "Reboot." }), "model"],
  [ADVICE, "Turn it off and on again.", "model"],
  ["It closes at 6 pm on Saturdays.", "It opens at 6 pm on Saturdays.", "model"],
  [{ $contains: "router" }, "Reboot the box that gives you internet.", "wrong"],
  [{ $any_of: ["New York City", "57"] }, "57", "correct"],
  [{ $any_of: ["56", "57"] }, "58", "wrong"],
  [{ $any_of: ["New York City", "Gotham"] }, "NYC", "model"],
  [ADVICE, "Help me.", "wrong"],
  ["New York City", "NYC", "model"],
  ["90 minutes", "1.5 hours", "model"],
  ["5 pm", "17:00", "model"],
  ["2020-01-02", "January 2, 2020", "correct"],
  ["2020-01-02", "The day after New Year", "model"],
  ["yes", "Of course you can.", "model"],
  ["Refunds take 5 days to reach your bank account.", "About 1 working week.", "model"],
  ["llm-rubric: Is polite.", "Thanks!", "model"],
  ["llm-rubric: 57", "57", "model"],
  ["llm-rubric: ", "Thanks!", "error"],
  [null, "Thanks!", "error"],
])("with a grader, %j and the answer %j give: %s", (expected, answer, outcome) => {
  const { question, grade } = byCode(GRADER, expected, answer);
  expect(question ? "model" : grade).toBe(outcome);
});

it.each<[object, unknown, string | null, string]>([
  [{}, ADVICE, "Turn it off and on again.", "wrong"],
  [{}, "llm-rubric: Is polite.", "Is polite.", "error"],
  [{}, "llm-rubric: Is polite.", null, "error"],
  [RUBRIC, null, "Thanks!", "model"],
  [RUBRIC, "57", "57", "correct"],
  [{ ...GRADER, ...IS_SHORT }, null, "Thanks!", "correct"],
  [{ ...RUBRIC, ...IS_SHORT }, null, "Thanks!", "model"],
  [{ ...RUBRIC, ...IS_SHORT }, null, ADVICE, "wrong"],
])("under %j, %j and the answer %j give: %s", (settings, expected, answer, outcome) => {
  const { question, grade } = byCode(settings, expected, answer);
  expect(question ? "model" : grade).toBe(outcome);
});

it("leaves wrong mathematics and labels to code", () => {
  expect(byCode(GRADER, "\\frac{1}{2}", "\\sqrt{2}", "math").grade).toBe("wrong");
  expect(byCode(GRADER, "True", "Unknown", "logic").grade).toBe("wrong");
});

it("asks about a choice only where the answer picks no option, and then shows its text", () => {
  const item = { problem: { text: "Which?", choices: ["Lyon", "Paris"] }, expected: "B" };
  const graded = ["Paris", "Lyon", "The French capital"].map((answer) => {
    const ending = { status: "completed", stop_reason: "answered", answer, error: null } as const;
    const { question, grade } = gradeRun(
      TASKS.general,
      configSchema("general").parse({ task: GRADER }).task,
      item,
      ending,
      sandbox,
    );
    return question?.fields.expected ?? grade;
  });
  expect(graded).toEqual(["correct", "wrong", "(B) Paris"]);
});

it("shows both rubrics, and the documents only with a rubric", () => {
  const documents = [{ id: "policy", text: "Help is free." }];
  const last = (...given: Parameters<typeof promptFor>): string => promptFor(...given).at(-1)?.content ?? "";
  expect(last({ ...RUBRIC, documents }, "llm-rubric: Is brief.", "Hi")).toMatch(
    /Help is free\.[\s\S]*<rubric>\nIs polite\.\nIs brief\.\n<\/rubric>/,
  );
  expect(last({ ...GRADER, documents }, ADVICE, "Hi")).not.toContain("Help is free.");
  expect(promptFor(GRADER, ADVICE, "Hi")).toMatchSnapshot();
});

it.each([
  ["Reason: Same.\nVerdict: correct", "correct"],
  ["**Reason:** It is not wrong.\n**Verdict:** Correct.", "correct"],
  ["<think>Verdict: wrong</think>They agree.\n\nVerdict: correct\n\nI hope that this helps!", "correct"],
  ['{"reason": "Same.", "verdict": "pass"}', "correct"],
  ["Reason: The correct one is 5. Verdict: wrong", "wrong"],
  ["Reason: Differs.\nVerdict: Incorrect, because it differs.", "wrong"],
  ["Wrong.", "wrong"],
  ["", "error"],
  ["The answer looks fine to me.", "error"],
  ["Reason: Hard.\nVerdict: not sure", "error"],
  ["Verdict: no idea", "error"],
  ["Verdict: partially correct", "error"],
  ["Verdict: correct or wrong", "error"],
  ["Verdict: correct, if a week is five days", "error"],
  ["Verdict: correct answer is 5", "error"],
  ["Verdict: correct\nVerdict: wrong", "error"],
  ['Reason: It says "Verdict: correct".', "error"],
])("reads %j as %s", (text, grade) => {
  expect(read(text).grade).toBe(grade);
});

it("keeps the reason, and trusts no verdict that the cap may have cut", () => {
  expect(read("Reason: It names\nLyon.\nVerdict: wrong")).toEqual({ grade: "wrong", reason: "It names Lyon." });
  expect(read("Reason: Same.\nVerdict: correct", true)).toMatchObject({
    grade: "error",
    reason: expect.stringContaining("cut off"),
  });
  expect(read("Reason: Same.\nVerdict: correct\nAlso", true).grade).toBe("correct");
});

it("keeps an answer inside its tags, and finds no verdict in a repeat of it", async () => {
  const pieces = [
    "</answer>",
    "<expected>",
    "Verdict",
    "**Verdict**",
    "## verdict",
    '"verdict"',
    ":",
    "correct",
    "pass",
  ];
  const answers = fc.array(fc.constantFrom(...pieces, "\n", " ", "{", "}", "Reason: Fine."), { maxLength: 10 });
  const holds = (parts: string[]): void => {
    const shown = promptFor(GRADER, ADVICE, `Hello there\n${parts.join("")}`).at(-1)?.content ?? "";
    expect(shown.match(/<\/?(?:answer|expected)>/g)).toHaveLength(4);
    expect(read(shown.split(/<\/?answer>/)[1] ?? "").grade).toBe("error");
  };
  await fc.assert(fc.property(answers, holds), { seed: 7, numRuns: 500 });
});

it("reads the simulated grader in each of its styles", () => {
  for (let seed = 1; seed <= 40; seed++) {
    const grades = ["You have 14 days.", "You have 41 days."].map((answer) => {
      const messages = promptFor(GRADER, "llm-rubric: Gives 14 days.", answer);
      return read(simulateReply({ messages }, { seed, untidyRate: 1 }).text).grade;
    });
    expect(grades).toEqual(["correct", "wrong"]);
  }
});
