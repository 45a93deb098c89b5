import { compiles, parseScript } from "../../../lib/javascript.ts";
import { type CheckResult, invalid, unknown, valid } from "../../domain/checker.ts";
import type { Step } from "../../domain/graph.ts";
import type { AnswerCheck, Instance } from "../../domain/task.ts";
import { doubtAboutTests } from "./assertion-helpers.ts";
import type { CodeProblem } from "./problem.ts";
import { runTests } from "./run-tests.ts";
import { definitionsIn } from "./source.ts";
import { compose, missingFrom } from "./steps.ts";

export function checkAnswer(instance: Instance<CodeProblem>, answer: string, steps: readonly Step[]): AnswerCheck {
  const judged = judge(instance, answer, steps);
  const doubt = judged.verdict === "valid" ? doubtAboutTests(instance.problem.text, instance.problem) : null;
  return doubt ? { ...unknown(doubt), conclusive: false } : { ...judged, conclusive: true };
}

function judge(instance: Instance<CodeProblem>, answer: string, steps: readonly Step[]): CheckResult {
  if (steps.length > 0 && compose(instance, steps)?.answer !== answer)
    return invalid("It is not the code of its steps.");
  const tested = runTests(instance.sandbox, answer, instance.problem.script);
  if (tested.verdict === "invalid") return invalid(`It fails the tests: ${tested.reason}`);
  // Calling a function that is not there throws, which would satisfy `assert.throws`.
  const missing = missingFrom(definitionsIn(answer), instance.problem);
  if (missing.length > 0) return invalid(`It does not declare ${missing.join(", ")}, which the tests use.`);
  return valid(`It passes the tests (${tested.reason}).`);
}

/** Equal but for layout and comments. Whether other code does the same, only tests can tell. */
export function grade(answer: string, expected: string): CheckResult {
  if (!compiles(answer)) return invalid("The answer does not compile.");
  if (compiles(expected) && treeOf(answer) === treeOf(expected)) return valid("They are the same code.");
  return unknown("They are different code, and only tests can tell whether they do the same.");
}

/** The syntax tree, without the places and spellings of its parts. */
function treeOf(source: string): string {
  return JSON.stringify(parseScript(source), function (this: { type?: string }, key, value: unknown) {
    if (key === "start" || key === "end" || (key === "raw" && this.type === "Literal")) return undefined;
    return typeof value === "bigint" ? String(value) : value;
  });
}
