import { describe, expect, test } from "vitest";
import { sandbox } from "../../cli/sandbox.ts";
import { verifyReceipt } from "../../cli/verify.ts";
import { wordProblems } from "../../evals/generators/index.ts";
import { answeringModel } from "../../test/support/answering.ts";
import { runInProcess, scriptedModel, simulatedModel } from "../../test/support/engine.ts";
import { receiptInProcess } from "../../test/support/receipts.ts";
import { proposes, VALID } from "../../test/support/script.ts";
import { configSchema } from "./config.ts";
import { gradeRun } from "./grade-run.ts";
import { STRATEGY_NAMES } from "./strategies/registry.ts";
import { TASKS } from "./tasks/index.ts";

const answer_schema = {
  type: "object",
  properties: { eligible: { type: "boolean" }, reason: { type: "string" } },
  required: ["eligible", "reason"],
};
const problem = { text: "Is the claim eligible?", answer_schema };
const OUTPUT = { eligible: false, reason: "Status: late. A form is missing: the report. Answer: no" };
const GOOD = JSON.stringify(OUTPUT);
const BAD = '{"eligible": "no", "reason": "Late."}';
const WHY = 'At /eligible: Instance type "string" is invalid. Expected "boolean".';

describe.each(STRATEGY_NAMES)("under %s", (strategy) => {
  test("the output fits the schema, and the answer is its JSON", async () => {
    const model = answeringModel(() => JSON.stringify(OUTPUT, null, 2));
    const { result } = await runInProcess({ strategy, problem, model });
    expect(result).toMatchObject({ status: "completed", output: OUTPUT, answer: GOOD });
    expect(model.requests[0]?.messages.at(-1)?.content).toContain(JSON.stringify(answer_schema));
  });

  test("an answer that breaks it goes back with the reason", async () => {
    const model = answeringModel((prompt) => (prompt.includes(WHY) ? GOOD : BAD));
    expect((await runInProcess({ strategy, problem, model })).result).toMatchObject({ output: OUTPUT, error: null });
  });

  test("the run fails, and says why, if none fits", async () => {
    const { result } = await runInProcess({ strategy, problem, model: answeringModel(() => BAD) });
    expect(result).toMatchObject({ status: "failed", answer: null, output: null, error: { code: "output_invalid" } });
    expect(result.error?.message).toContain(WHY);
  });

  test("the simulator fills in a schema", async () => {
    const schema = { type: "object", properties: { total: { type: "number" } }, required: ["total"] };
    for (const { problem: text, expected } of wordProblems({ count: 2 })) {
      const { result } = await runInProcess({
        strategy,
        problem: { text, answer_schema: schema },
        model: simulatedModel(),
      });
      expect(result.output).toEqual({ total: Number(expected) });
    }
  });
});

test("a single call gets one more try, and none past the limits", async () => {
  const run = (max_calls: number) =>
    runInProcess({ strategy: "direct", problem, model: answeringModel(() => BAD), limits: { max_calls } });
  expect((await run(9)).result).toMatchObject({ error: { code: "output_invalid" }, usage: { calls: 2 } });
  expect((await run(1)).result).toMatchObject({ error: { code: "output_invalid" }, usage: { calls: 1 } });
});

test("a run that starts again takes both tries from its journal", async () => {
  const first = await runInProcess({
    strategy: "cot",
    problem,
    model: scriptedModel([`Answer: ${BAD}`, `Answer: ${GOOD}`]),
  });
  const journal = { entries: () => first.entries, append: () => expect.unreachable() };
  expect((await runInProcess({ strategy: "cot", problem, journal, model: scriptedModel([]) })).result).toEqual(
    first.result,
  );
});

test.each([
  `Reasoning: It is late.\n**Answer:**\n\`\`\`json\n${GOOD}\n\`\`\`\nI hope that this helps!`,
  JSON.stringify({ reasoning: "It is late.", answer: OUTPUT }),
  JSON.stringify({ reasoning: "It is late.", answer: GOOD }),
  `It is late, so:\n\`\`\`json\n{"eligible": false, "reason": "Late."}\n\`\`\``,
])("reads the JSON in %j", async (reply) => {
  const { result } = await runInProcess({ strategy: "cot", problem, model: scriptedModel([reply]) });
  expect(result.output).toMatchObject({ eligible: false, reason: expect.stringMatching(/no$|Late\.$/) });
});

test.each([
  [{ type: "string" }, "Paris", "Paris"],
  [{ type: "string" }, "42", "42"],
  [{ type: "integer" }, "0", 0],
  [{ type: "boolean" }, "false", false],
  [{ type: "array", items: { type: "integer" } }, "[1, 2]", [1, 2]],
  [{ enum: ["yes", "no"] }, '"no"', "no"],
])("under %j, %s is %j", async (schema, answer, output) => {
  const model = scriptedModel([`Answer: ${answer}`]);
  const receipt = await receiptInProcess({ strategy: "direct", problem: { text: "?", answer_schema: schema }, model });
  expect(receipt).toMatchObject({ output, answer: JSON.stringify(output) });
  expect(verifyReceipt(receipt).faults).toEqual([]);
});

test("words are no answer to a schema that forgot its type", async () => {
  const sloppy = { text: "?", answer_schema: { required: ["eligible"] } };
  const { result } = await runInProcess({
    strategy: "direct",
    problem: sloppy,
    model: answeringModel(() => "No idea"),
  });
  expect(result.error?.message).toContain("It is not JSON.");
});

test("the version's schema is the default, and the request's replaces it", async () => {
  const config = { task: { answer_schema: { type: "integer" } } };
  const run = async (asked: unknown) =>
    (await runInProcess({ strategy: "direct", config, problem: asked, model: answeringModel(() => "7") })).result
      .output;
  expect(await run("How many?")).toBe(7);
  expect(await run({ text: "How many?", answer_schema: { type: "string" } })).toBe("7");
});

test("the reply is held to the schema only where every provider would take it", async () => {
  const sentFor = async (schema: object) => {
    const model = answeringModel(() => GOOD);
    await runInProcess({ strategy: "direct", problem: { ...problem, answer_schema: schema }, model });
    return model.requests[0]?.replySchema;
  };
  expect(await sentFor({ ...answer_schema, minProperties: 2 })).toHaveProperty("properties.answer", {
    ...answer_schema,
    additionalProperties: false,
  });
  expect(await sentFor({ ...answer_schema, required: ["eligible"] })).toBeUndefined();
});

test("the Reporter can still say that the problem does not give enough", async () => {
  const report = {
    explanation: "No date.",
    status: "insufficient",
    answer: null,
    used_steps: "",
    missing: "The date.",
  };
  const model = scriptedModel([proposes("c1: No date is given."), VALID, JSON.stringify(report)]);
  expect((await runInProcess({ problem, model })).result).toMatchObject({
    status: "completed",
    stop_reason: "insufficient_information",
    output: null,
    gaps: ["The date."],
  });
});

test("a receipt shows a changed output, and an answer that breaks the schema", async () => {
  const receipt = await receiptInProcess({ problem, model: answeringModel(() => GOOD) });
  const faultsAt = (change: object): string[] => verifyReceipt({ ...receipt, ...change }).faults.map(({ at }) => at);
  expect(faultsAt({})).toEqual([]);
  expect(faultsAt({ output: { ...OUTPUT, eligible: true } })).toEqual(["output"]);
  expect(faultsAt({ answer: null, verification: "none" })).toEqual(["output"]);
  expect(faultsAt({ answer: BAD, output: JSON.parse(BAD) })).toEqual(["answer"]);
});

test.each([
  [GOOD, '{"eligible": false}', null, "valid"],
  [GOOD, '{"eligible": true}', null, "invalid"],
  [GOOD, '{"eligible": false, "reason": "Too old."}', null, "invalid"],
  [GOOD, '{"eligible": false, "reason": "Too old."}', ["eligible"], "valid"],
  [GOOD, '{"reason": "Too old."}', ["eligible"], "unknown"],
  [GOOD, "FALSE", ["eligible"], "valid"],
  [GOOD, "true", ["eligible"], "invalid"],
  [GOOD, "false", null, "unknown"],
  [GOOD, "{}", null, "invalid"],
  ["No", '{"eligible": false}', null, "invalid"],
  ['{"pay": {"sum": 5, "note": "a"}}', '{"pay": {"sum": 5.0, "note": "b"}}', ["pay.sum"], "valid"],
  ['{"city": "paris", "ids": [1, 2]}', '{"ids": [1, 2], "city": "Paris"}', null, "valid"],
  ['{"ids": [2, 1]}', '{"ids": [1, 2]}', null, "invalid"],
  ["{}", '{"constructor": null}', null, "invalid"],
])("%s against %s, grading %j, is %s", (answer, expected, graded_fields, verdict) => {
  const settings = TASKS.general.settings.parse({ graded_fields });
  expect(TASKS.general.grade(answer, expected, settings).verdict).toBe(verdict);
});

test("a version with a broken schema is refused, with the place", () => {
  const parsed = configSchema("general").safeParse({
    task: { answer_schema: { properties: { a: { type: "text" } } } },
  });
  expect(parsed.error?.issues[0]?.path).toEqual(["task", "answer_schema", "properties", "a", "type"]);
});

test("a run is graded by the fields that its version names", async () => {
  const { result } = await runInProcess({ problem, model: answeringModel(() => GOOD) });
  const item = { problem, expected: { eligible: false, reason: "Clause 3." } };
  const grade = (task: object): string =>
    gradeRun(TASKS.general, configSchema("general").parse({ task }).task, item, result, sandbox).grade;
  expect(grade({})).toBe("wrong");
  expect(grade({ graded_fields: ["eligible"] })).toBe("correct");
});
