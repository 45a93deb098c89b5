import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { mathProblems, wordProblems } from "../../../../evals/generators/index.ts";
import { UNTIDY_STYLES, writeTidily } from "../../../../evals/simulator/write.ts";
import { type InProcessOptions, runInProcess, scriptedModel, simulatedModel } from "../../../../test/support/engine.ts";
import { inputsOf } from "../../../../test/support/script.ts";
import { RunError } from "../../domain/errors.ts";
import { fenced } from "../../prompting/replies/code-blocks.ts";
import type { Context } from "../context.ts";
import { programmer } from "./role.ts";
import { withoutFloatNoise } from "./run-program.ts";
import { tryPal } from "./solve.ts";

async function solve(replies: string[], options: Partial<InProcessOptions> = {}) {
  const model = scriptedModel(replies);
  return { model, ...(await runInProcess({ problem: "How many?", strategy: "pal", model, ...options })) };
}

describe("the result", () => {
  it.each([
    ["6 * 12 - 15", "57"],
    ["frac(1, 3).add(1, 6)", "1/2"],
    ["2n ** 70n", "1180591620717411303424"],
    ["0.1 + 0.2", "0.3"],
    ["-4.35 * 100", "-435"],
    ["1 / 3", "0.3333333333333333"],
    ["1e12 + 0.25", "1000000000000.25"],
    ["1.0000001", "1.0000001"],
    ["0", "0"],
    ["false", "false"],
    ["'Kim'", "Kim"],
    ["{ a: [0.1 + 0.2, 2n, 2n ** 64n], b: frac(1, 3) }", '{"a":[0.3,2,"18446744073709551616"],"b":"1/3"}'],
    ["new Map([['a', new Set([1])]])", '{"a":[1]}'],
    ["['0.30000000000000004']", '["0.30000000000000004"]'],
  ])("%s is %s, unverified, in one call", async (expression, answer) => {
    const explanation = `const answer = ${expression};\nconst other = 1;`;
    const { result } = await solve([fenced(explanation)]);
    const unverified = { status: "completed", verification: "none", warnings: [], usage: { calls: 1 } };
    expect(result).toMatchObject({ answer, explanation, ...unverified });
  });

  it.each([
    ["const total = 72;\nconst good = total - 15;", "last variable, good"],
    ["console.log('start');\nconst good = 57;", "last variable, good"],
    ["let good = 0;\nfor (let n = 0; n < 57; n++) good++;", "last variable, good"],
    ["const total = 72;\nconsole.log(total - 15);", "printed"],
    ["const total = 72;\nconsole.log('There are', total - 15, 'pears');", "printed"],
    ["function main() { const answer = 57; console.log(answer); }\nmain();", "printed"],
    ["function good() { return 57; }\ngood();", "last expression"],
  ])("of %j is taken with a warning", async (source, place) => {
    const { result } = await solve([source]);
    expect(result).toMatchObject({ answer: "57", warnings: [expect.stringContaining(place)] });
  });

  it("is proved or refuted by the task's own check alone", async () => {
    const math = { task: "math", problem: "What is 17 * 23?" } as const;
    expect((await solve(["const answer = 17 * 23;"], math)).result.verification).toBe("proved");
    expect((await solve(["const answer = 17 + 23;"], math)).result).toMatchObject({
      stop_reason: "refuted",
      answer: null,
      explanation: "const answer = 17 + 23;",
    });
  });

  it("loses no more than noise", async () => {
    await fc.assert(
      fc.property(fc.double({ noNaN: true, noDefaultInfinity: true }), fc.nat(1e6), fc.nat(1e6), (any, a, b) => {
        expect(Math.abs(Number(withoutFloatNoise(String(any))) - any)).toBeLessThanOrEqual(Math.abs(any) * 1e-10);
        expect(withoutFloatNoise(String(a / 100 + b / 100))).toBe(String((a + b) / 100));
      }),
      { seed: 1, numRuns: 2_000 },
    );
  });
});

describe("the reply", () => {
  const SOURCE = "const facts = {\n  problem: 72,\n  answer: 15,\n};\nconst answer = facts.problem - facts.answer;";
  const read = (text: string, truncated = false) => programmer.parse({ text, reasoning: null, truncated });

  it.each([
    SOURCE,
    `program: ${SOURCE}`,
    `Program: ${SOURCE}\nAnswer: 12`,
    `Sure, let me write it:\n\n${SOURCE}\n\nThis prints:\n12`,
    `Here it is.\n\`\`\`\n${SOURCE}\n\`\`\`\nOutput:\n\`\`\`\n12\n\`\`\``,
    `Here it is.\r\n\`\`\`JavaScript\r\n${SOURCE}\r\n\`\`\`\r\n\`\`\`\nx = 12\n\`\`\``,
    `${fenced("const answer = 1;")}\nNo, better:\n${fenced(SOURCE)}`,
    `Program: \`\`\`js\n${SOURCE}`,
  ])("%j holds the program", (text) => {
    expect(read(text)).toBe(SOURCE);
  });

  it.each(Object.entries(UNTIDY_STYLES))("in the style %s holds the program", (_, style) => {
    const fields = { program: fenced("const answer = 57;") };
    expect(read(style(fields, writeTidily(fields, false).text).text)).toBe("const answer = 57;");
  });

  it("is never cut down to the part that compiles, or used where the cap cut it", () => {
    expect(read("const a = 1;\nconst answer = a +* 2;")).toBe("const a = 1;\nconst answer = a +* 2;");
    expect(read("Program: ```js\nconst a = 1;", true)).toBeNull();
    expect(read("const a = 1;", true)).toBeNull();
    expect(read(`${fenced("const a = 1;")}\nThis program`, true)).toBe("const a = 1;");
    expect(read("Program: 6 * 12")).toBe("6 * 12");
  });

  it("with no program fails pal, but not tryPal", async () => {
    expect((await solve(["I think that it is 57."])).result.error?.code).toBe("reply_unreadable");
    const fault = new RunError("reply_unreadable", "Unreadable.");
    const context = { scope: () => context, task: { show: () => "" }, ask: async () => ({ fault }) };
    expect(await tryPal(context as unknown as Context)).toMatchObject({ answer: null, gaps: ["Unreadable."] });
  });
});

describe("a program that fails", () => {
  it.each([
    ["const answer = pears - 15;", "'pears' is not defined"],
    ["const answer = ;", "SyntaxError"],
    ["while (true) {}", "ran out of steps"],
    ["const answer = 0 / 0;", "NaN"],
    ["const limit = 9;\nlet answer;", "no result"],
    ["function solve() { return 57; }", "no result"],
    ["const answer = 'x'.repeat(20000);", "limit"],
  ])("%j goes back with its reason", async (source, reason) => {
    const { result, model } = await solve([fenced(source), "const answer = 57;"]);
    expect(inputsOf(model, 1)).toMatchObject({ failed_program: source, failure: expect.stringContaining(reason) });
    expect(result).toMatchObject({ answer: "57", explanation: "const answer = 57;", warnings: [] });
  });

  it("goes back once, and within the limits", async () => {
    const replies = ["const answer = a;", "const answer = b;"];
    expect((await solve(replies)).result).toMatchObject({
      status: "incomplete",
      stop_reason: "stuck",
      answer: null,
      explanation: replies[1],
      gaps: [expect.stringContaining("'b' is not defined")],
    });
    const { result } = await solve(replies, { limits: { max_calls: 1 } });
    expect(result).toMatchObject({ stop_reason: "max_calls", explanation: replies[0], usage: { calls: 1 } });
  });

  it("goes back too where its result breaks the answer's schema", async () => {
    const problem = { text: "How many?", answer_schema: { type: "object", required: ["count"] } };
    const { result, model } = await solve(["const answer = [57];", "const answer = { count: 57 };"], { problem });
    expect(inputsOf(model, 1).failure).toContain("JSON Schema");
    expect(result).toMatchObject({ status: "completed", output: { count: 57 } });
    const twice = await solve(["const answer = [57];", "const answer = {};"], { problem });
    expect(twice.result).toMatchObject({ status: "failed", answer: null });
  });
});

it.each([
  ["general", wordProblems],
  ["math", mathProblems],
] as const)("solves generated %s problems with an untidy simulator", async (task, generator) => {
  for (const { problem, expected } of generator({ count: 12 })) {
    const { result } = await runInProcess({ task, problem, strategy: "pal", model: simulatedModel({ untidyRate: 1 }) });
    expect(result.answer).toBe(expected);
  }
});
