import { describe, expect, test } from "vitest";
import { sandbox } from "../../cli/sandbox.ts";
import { verifyReceipt } from "../../cli/verify.ts";
import { answeringModel } from "../../test/support/answering.ts";
import { runInProcess, scriptedModel } from "../../test/support/engine.ts";
import { receiptInProcess } from "../../test/support/receipts.ts";
import { inputsOf } from "../../test/support/script.ts";
import { faultInOwnCheck, runOwnCheck } from "./checkers/own-check.ts";
import { configSchema } from "./config.ts";
import { STRATEGY_NAMES } from "./strategies/registry.ts";
import { TASK_NAMES } from "./tasks/index.ts";

const EVEN = 'function check(problem, answer) { if (answer % 2 !== 0) return answer + " is odd."; }';
const problem = "Name an even number.";
const config = { task: { check: EVEN } };
const ruling = (source: string) => runOwnCheck(sandbox, source, problem, "7");

test.each([
  "function check(problem, answer) {}",
  "const check = () => true;",
  "// Anything goes.\n(problem, answer) => answer === '7'; // Even 7.",
  "answer => null",
  "function (problem) { return problem.includes('even'); }",
  "(function check() { return true; })",
  "async () => { assert(isPrime(7)); }",
  "() => helper()\nfunction helper() { return true; }",
])("%j passes", (source) => {
  expect(faultInOwnCheck(sandbox, source)).toBeNull();
  expect(ruling(source).verdict).toBe("valid");
});

test.each([
  ["() => false", "gave no reason"],
  ["() => 'Too odd.'", "Too odd."],
  ["async () => 'Too odd.'", "Too odd."],
  ["() => new Error('Too odd.')", "Too odd."],
  ["() => { throw new Error('Too odd.'); }", "Too odd."],
  ["() => { throw 'Too odd.'; }", "Too odd."],
  ["() => { throw undefined; }", "gave no reason"],
  ["() => { throw { passed: true }; }", "passed"],
  ["() => { assert(false, 'Too odd.'); }", "Too odd."],
  ["() => { try { assert(false, 'Too odd.'); } catch {} }", "Too odd."],
])("%j refuses", (source, reason) => {
  expect(ruling(source)).toEqual({ verdict: "invalid", reason: expect.stringContaining(reason) });
});

test.each([
  ["() => { for (;;) try { for (;;); } catch {} }", "out of steps"],
  ["() => { for (const all = []; ; ) all.push('x'.repeat(1e6) + all.length); }", "out of"],
  ["() => new Promise(() => {})", "never settles"],
  ["() => anser === '7'", "anser"],
  ["() => NaN", "type number"],
  ["() => 1", "type number"],
  ["() => () => true", "type function"],
  ["() => ({ passed: true })", "type object"],
  ["() => []", "an array"],
  ["() => ''", "empty text"],
])("%j is at fault when called", (source, cause) => {
  expect(() => ruling(source)).toThrow(
    expect.objectContaining({ code: "check_error", message: expect.stringContaining(cause) }),
  );
});

test.each([
  ["function check( {", "does not compile"],
  ["function check() {} /*", "does not compile"],
  ["", "no function"],
  ["true", "no function"],
  ["const check = true;", "no function"],
  ["function helper() { return true; }", "no function"],
  ["function check() {}\nthrow new Error('Early.');", "Early."],
])("%j is at fault from the start", (source, cause) => {
  expect(faultInOwnCheck(sandbox, source)).toContain(cause);
  expect(() => ruling(source)).toThrow(expect.objectContaining({ code: "check_error" }));
});

test.each(TASK_NAMES)("a version of %s can hold one", (task) => {
  expect(configSchema(task).parse(config).task.check).toBe(EVEN);
});

describe.each(STRATEGY_NAMES)("under %s", (strategy) => {
  const run = async (answer: string, check = EVEN) =>
    (await runInProcess({ strategy, problem, config: { task: { check } }, model: answeringModel(() => answer) }))
      .result;

  test("an answer that passes is checked", async () => {
    expect(await run("8")).toMatchObject({ status: "completed", answer: "8", verification: "checked" });
  });

  test("one that is refused is withheld, with the reason", async () => {
    const result = await run("7");
    expect(result).toMatchObject({ status: "incomplete", answer: null, verification: "none" });
    expect(result.gaps.join()).toContain("7 is odd.");
  });

  test("a check at fault fails the run", async () => {
    expect(await run("8", "() => 1")).toMatchObject({ status: "failed", answer: null, error: { code: "check_error" } });
  });
});

test("a refusal goes back to the Proposer and the Reporter", async () => {
  const model = answeringModel((prompt) => (prompt.includes("7 is odd.") ? "8" : "7"));
  expect((await runInProcess({ problem, config, model })).result).toMatchObject({ answer: "8", usage: { calls: 6 } });
  for (const request of [3, 5]) expect(inputsOf(model, request).gaps).toContain("7 is odd.");
});

test.each([
  ["8 / (3 - 8 / 3)", "() => true", { verification: "proved" }],
  ["8 * 3", "() => true", { stop_reason: "refuted", answer: null }],
  ["8 / (3 - 8 / 3)", "(_, answer) => !answer.includes('/')", { stop_reason: "refuted", answer: null }],
])("beside the task's check, %s under %s gives %j", async (answer, check, expected) => {
  const model = scriptedModel([`Answer: ${answer}`]);
  const options = { task: "game24", strategy: "direct", problem: "8 3 8 3" } as const;
  expect((await runInProcess({ ...options, config: { task: { check } }, model })).result).toMatchObject(expected);
});

test("it gets the problem as sent, and the answer as JSON where there is a schema", async () => {
  const check = "(problem, answer) => JSON.stringify([problem, answer])";
  const seen = async (sent: unknown) => {
    const model = answeringModel(() => "[7]");
    return (await runInProcess({ strategy: "direct", problem: sent, config: { task: { check } }, model })).result
      .gaps[0];
  };
  expect(await seen("Why?")).toContain('["Why?","[7]"]');
  expect(await seen({ text: "Why?", answer_schema: {} })).toContain('[{"text":"Why?","answer_schema":{}},[7]]');
});

test("a receipt carries it, and it is run again", async () => {
  const receipt = await receiptInProcess({ strategy: "direct", problem, config, model: answeringModel(() => "8") });
  const faults = (change: object) => verifyReceipt({ ...receipt, ...change }).faults;
  expect(receipt.settings.check).toBe(EVEN);
  expect(verifyReceipt(receipt)).toMatchObject({ ok: true, verification: "checked" });
  expect(faults({ answer: "9" })).toEqual([{ at: "answer", reason: "9 is odd." }]);
  expect(faults({ settings: {} })).toMatchObject([{ at: "verification" }]);
  expect(faults({ settings: { check: "(" } })).toMatchObject([{ at: "answer" }]);
});

test.each([
  ["(problem, answer) => answer.match(/^\\d+$/)", "Use test"],
  ["(problem, answer) => answer.eligible", "field of the answer"],
  ["function check(problem, answer) { return answer.plan && answer.total < 5; }", "field of the answer"],
  ["(problem, answer) => { answer === '5'; }", "result is dropped"],
  ["function check(problem, days) { days.forEach((day) => { if (!day) return 'Empty.'; }); }", "forEach"],
])("a check that would pass by accident is refused: %s", (source, cause) => {
  expect(faultInOwnCheck(sandbox, source)).toContain(cause);
});

test.each([
  "(problem, answer) => answer.ok || 'Not ok.'",
  "(problem, answer) => (answer.match(/^\\d+$/) ? null : 'Digits only.')",
  "function check(problem, answer) { const faults = []; answer.forEach((day) => { if (day) return; faults.push('Empty.'); }); return faults[0]; }",
])("a check with no such slip is taken: %s", (source) => {
  expect(faultInOwnCheck(sandbox, source)).toBeNull();
});

test.each([
  ["chain of fields", `(problem, answer) => answer${".b".repeat(20_000)} === 1`],
  ["chain of conditions", `(problem, answer) => answer${"&&answer".repeat(4_000)}`],
  ["nest of functions", `(problem, answer) => { ${"a=>".repeat(150)}[${"a,".repeat(22_000)}] }`],
])("a check with a long %s is taken", (_, source) => {
  expect(faultInOwnCheck(sandbox, source)).toBeNull();
});
