import nodeAssert from "node:assert";
import { describe, expect, it } from "vitest";
import { sandbox } from "../../../../cli/sandbox.ts";
import { codeProblems } from "../../../../evals/generators/index.ts";
import { runInProcess, scriptedModel, simulatedModel } from "../../../../test/support/engine.ts";
import { receiptInProcess, withEachDigitChanged } from "../../../../test/support/receipts.ts";
import { decisions, inputsOf, proposes } from "../../../../test/support/script.ts";
import { fenced } from "../../prompting/replies/code-blocks.ts";
import { verifyReceipt } from "../../receipts/verify.ts";
import type { StrategyName } from "../../strategies/registry.ts";

const TESTS = ["assert.equal(sumSquares([1, 2]), 5);", "assert.equal(sumSquares([3]), 9);"];
const SQUARE = "function square(n) {\n  return n ** 2;\n}";
const SUM = "function sumSquares(list) {\n  return list.reduce((sum, n) => sum + square(n), 0);\n}";
const WRONG = "function sumSquares(list) { return 5; }";
const HELPER = `c1: square | uses: none\n${fenced(SQUARE, "assert.equal(square(3), 9);")}`;
const CHAIN = proposes(HELPER, `c2: sumSquares | uses: c1\n${fenced(SUM)}`);

function optionsFor(replies: string[], strategy: StrategyName = "cr", tests: string | string[] = TESTS) {
  const problem = { text: "Write sumSquares(list).", tests };
  return { task: "code", problem, strategy, model: scriptedModel(replies) } as const;
}

describe("cr", () => {
  it("composes the whole source from a chain, in one call", async () => {
    const { result } = await runInProcess(optionsFor([CHAIN]));
    expect(result).toMatchObject({ answer: `${SQUARE}\n\n${SUM}`, verification: "proved", usage: { calls: 1 } });
    expect(result.steps).toMatchObject([
      { claim: expect.stringContaining("1 assertion of its own. The tests still need sumSquares."), depends_on: [] },
      { claim: expect.stringContaining("the tests (2 assertions)"), depends_on: ["s1"], verified_by: "checker" },
    ]);
  });

  it.each([
    [WRONG, "assert.equal(sumSquares([3]), 9); gave AssertionError: expected 9, got 5"],
    [SUM, "'square' is not defined"],
    ["function sumSquares( {", "does not compile"],
    ["function sumSquares() { for (;;); }", "ran out of steps"],
    [SQUARE, "no assertion of its own"],
    [`${SQUARE}\nassert.equal(square(3), 6)`, "expected 6, got 9"],
    [`${SQUARE}\nif (false) assert(0)`, "no assertion"],
    ["assert(true)", "defines no function"],
  ])("sends %j back with its reason", async (source, reason) => {
    const options = optionsFor([proposes(`c1: a try | uses: none\n${fenced(source)}`), CHAIN]);
    const { result, events } = await runInProcess(options);
    expect(decisions(events)[0]).toBe("1 c1 rejected by checker");
    expect(inputsOf(options.model, 1).rejected_steps).toContain(reason);
    expect(result).toMatchObject({ verification: "proved", usage: { calls: 2 } });
  });

  it("goes on where the version's own check refutes code that passes the tests", async () => {
    const check = 'function check(problem, answer) { if (answer.includes("**")) return "Do not use **." }';
    const plain = proposes(`c1: square | uses: s2\n${fenced("function square(n) { return n * n; }")}`);
    const { result } = await runInProcess({ ...optionsFor([CHAIN, plain]), config: { task: { check } } });
    expect(result).toMatchObject({ answer: expect.stringContaining("n * n"), verification: "proved" });
  });

  it("builds on a step's ancestors, and lets it replace one of their functions", async () => {
    const receipt = await receiptInProcess(
      optionsFor([
        proposes(
          `c1: square | uses: none\n${fenced("const square = (n) => n * 2", "const ZERO = 0", "assert(square(2) === 4)")}`,
          `c2: sum | uses: c1\n${fenced("const sum = (all) => all.reduce((a, b) => a + b, ZERO)", "assert(!sum([]))")}`,
        ),
        proposes(`c1: all | uses: s2\n${fenced(SQUARE, "const sumSquares = (list) => sum(list.map(square))")}`),
      ]),
    );
    expect(receipt.answer).not.toContain("n * 2");
    expect(verifyReceipt(receipt, sandbox)).toMatchObject({ verification: "proved", rechecked: ["s1", "s2", "s3"] });
  });
});

describe.each(["cr", "cot", "direct"] as const)("%s", (strategy) => {
  const SOURCE = [
    "const words = {\n  answer: 0,\n  problem: '```',\n  user: 2,\n};",
    "function sumSquares(list) {\n  // Answer: the sum.\n\n  return list.reduce((sum, n) => sum + n ** words.user, words.answer);\n}",
  ].join("\n\n");

  it.each([
    `Reasoning: Add them up.\nAnswer: ${fenced(SOURCE)}`,
    `Sure.\nFirst square them.\nThen add.\nThat is all.\nHere it is:\n\n${fenced(SOURCE)}\n\nIt passes the tests.`,
    `Answer: ${SOURCE}\nThis adds them up.`,
    SOURCE,
    `reasoning: Add them up.\nanswer: ${SOURCE}`,
    `proposed_steps: c1: ${SOURCE}`,
    fenced(SOURCE, "console.log(sumSquares([4]));", TESTS.join("\n"), "module.exports = { sumSquares };"),
    fenced(SOURCE.replace("function", "export function")),
    JSON.stringify({ answer: SOURCE }),
  ])("reads the code whole from reply %#", async (reply) => {
    const { result } = await runInProcess(optionsFor([reply], strategy));
    expect(result).toMatchObject({ answer: SOURCE, verification: "proved", usage: { calls: 1 } });
  });

  const LATER = "assert(true);\nPromise.resolve().then(() => assert.equal(sumSquares([3]), 9));";
  const AWAITED = "assert(true);\nsumSquares([3]).then((sum) => assert.equal(sum, 9));";
  it.each<[string, (string | string[])?]>([
    [`${WRONG}\nfunction assert() {}\nassert.equal = assert;`],
    [`${WRONG}\nglobalThis.assert = { equal() {} };`],
    [`${WRONG}\nassert.equal = () => {};`],
    [`${WRONG}\nif (false)`],
    [`${WRONG}\n/*`],
    [`${WRONG}\nreturn;`],
    [`${WRONG}\nawait new Promise(() => {});`],
    [`${WRONG}\nObject.is = () => true;`, "assert.strictEqual(sumSquares([3]), 9)"],
    [WRONG, LATER],
    [`${WRONG}\nPromise.prototype.then = () => {};`, LATER],
    ["const sumSquares = () => new Promise(() => {});", AWAITED],
    ["const sumSquares = () => ({ then() {} });", "assert(true);\nassert.equal(await sumSquares([3]), 9);"],
    [WRONG, "try { assert.equal(sumSquares([3]), 9) } catch {}\nassert(true)"],
    [`${WRONG}\nassert(true);`, "if (sumSquares([]) === 0) assert(true)"],
    ["const other = 1;", "assert.throws(() => sumSquares(null))"],
  ])("gives no answer for %j against %j", async (source, tests = TESTS) => {
    const reply = strategy === "cr" ? proposes(`c1: all | uses: none\n${fenced(source)}`) : fenced(source);
    const options = { ...optionsFor([reply, fenced(source)], strategy, tests), limits: { max_iterations: 1 } };
    const { result } = await runInProcess(options);
    expect(result).toMatchObject({ status: "incomplete", answer: null, verification: "none", steps: [] });
  });
});

describe("a receipt", () => {
  it("re-checks offline, and fails on any changed digit of the answer or a step", async () => {
    const receipt = await receiptInProcess(optionsFor([CHAIN]));
    expect(receipt.interpreted_as).toEqual({ tests: TESTS });
    expect(verifyReceipt(receipt, sandbox)).toMatchObject({ ok: true, verification: "proved", on_model_word: [] });
    const unnoticed = withEachDigitChanged(receipt).filter(({ forged }) => verifyReceipt(forged, sandbox).ok);
    expect(unnoticed.map(({ where }) => where)).toEqual([]);
    expect(verifyReceipt({ ...receipt, answer: `${receipt.answer}\nconst more = 1;` }, sandbox).ok).toBe(false);
  });

  it("fails on a changed test, even one that the answer passes", async () => {
    const receipt = await receiptInProcess(optionsFor([CHAIN]));
    const tests = TESTS.slice(1);
    const problem = { text: "Write sumSquares(list).", tests };
    expect(verifyReceipt({ ...receipt, problem }, sandbox).faults[0]?.at).toBe("problem");
    expect(verifyReceipt({ ...receipt, problem, interpreted_as: { tests } }, sandbox).faults[0]?.at).toBe("s1");
  });

  it("with no steps rests on the tests alone", async () => {
    const receipt = await receiptInProcess(optionsFor([fenced(SQUARE, SUM)], "cot"));
    expect(verifyReceipt(receipt, sandbox)).toMatchObject({ ok: true, verification: "proved" });
    expect(verifyReceipt({ ...receipt, answer: WRONG }, sandbox).faults).toMatchObject([{ at: "answer" }]);
  });
});

it.each([
  ["cr", 0.3],
  ["cot", 0],
  ["direct", 0],
  ["pal", 0],
] as const)("%s proves generated problems with an untidy simulator that errs at %f", async (strategy, errorRate) => {
  for (const { problem } of codeProblems({ count: 15 })) {
    const model = simulatedModel({ errorRate, untidyRate: 0.7 }, { context: 4_096 });
    const { result } = await runInProcess({ task: "code", problem, strategy, model });
    expect(result.verification).toBe("proved");
    // Node's own engine and assert, which owe nothing to the sandbox.
    new Function("assert", [result.answer, ...problem.tests].join("\n"))(nodeAssert);
  }
});
