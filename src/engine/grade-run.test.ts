import { expect, it } from "vitest";
import { sandbox } from "../../cli/sandbox.ts";
import { configSchema } from "./config.ts";
import { type GradedItem, gradeRun } from "./grade-run.ts";
import { TASKS, type TaskName } from "./tasks/index.ts";

const ANSWERED = { status: "completed", stop_reason: "answered", error: null } as const;
const IS_EVEN = { check: "function check(problem, answer) { if (answer % 2) throw new Error('Odd.'); return true; }" };
const item = (expected: unknown, problem = "Name one."): GradedItem => ({ problem, expected });

it.each<[TaskName, object, GradedItem, string | null, string]>([
  ["math", {}, item("1/2"), "0.5", "correct"],
  ["math", {}, item("1/2"), "0.6", "wrong"],
  ["math", {}, item("1/2"), null, "wrong"],
  ["game24", {}, item(null, "8 3 8 3"), "8 / (3 - 8 / 3)", "correct"],
  ["game24", {}, item("24", "8 3 8 3"), "8 / (3 - 8 / 3)", "correct"],
  ["game24", {}, item(null, "8 3 8 3"), "8 * 3", "wrong"],
  ["general", {}, item(null), "4", "error"],
  ["general", IS_EVEN, item(null), "4", "correct"],
  ["general", IS_EVEN, item(null), "5", "wrong"],
  ["general", {}, item({ a: 1, b: 2 }), '{"a": 1, "b": 3}', "wrong"],
  ["general", { graded_fields: ["a"] }, item({ a: 1, b: 2 }), '{"a": 1, "b": 3}', "correct"],
])("%s with %j grades %j and the answer %j as %s", (task, given, graded, answer, grade) => {
  const settings = configSchema(task).parse({ task: given }).task;
  expect(gradeRun(TASKS[task], settings, graded, { ...ANSWERED, answer }, sandbox).grade).toBe(grade);
});

it("calls a provider's failure an error, and names it", () => {
  const error = { code: "model_timeout", message: "Too slow." } as const;
  expect(
    gradeRun(TASKS.math, {}, item("1"), { status: "failed", stop_reason: "error", answer: null, error }, sandbox),
  ).toEqual({
    grade: "error",
    reason: "model_timeout: Too slow.",
  });
});

it("calls an answer that breaks its schema wrong", () => {
  const error = { code: "output_invalid", message: "It has no field a." } as const;
  const ending = { status: "failed", stop_reason: "error", answer: null, error } as const;
  expect(gradeRun(TASKS.general, {}, item({ a: 1 }), ending, sandbox).grade).toBe("wrong");
});
