import { describe, expect, test } from "vitest";
import { sandbox } from "../../../../cli/sandbox.ts";
import { runInProcess, scriptedModel } from "../../../../test/support/engine.ts";
import { receiptInProcess, withEachDigitChanged } from "../../../../test/support/receipts.ts";
import type { Candidate } from "../../domain/graph.ts";
import type { StepCheck } from "../../domain/task.ts";
import { verifyReceipt } from "../../receipts/verify.ts";
import { checkProseStep } from "./index.ts";

const problem = "How many primes are below 100?";
const COUNT = "let n = 0;\nfor (let k = 2; k < 100; k++) if (isPrime(k)) n++;\nconsole.log(n);";
const YES = "Reason: It counts them.\nVerdict: valid";
const propose = (words: string, source: string): string => `Proposed steps: c1: ${words}\n\`\`\`js\n${source}\n\`\`\``;
const answer = (text: string): string => `Status: answered\nAnswer: ${text}\nUsed steps: s1`;

function check(claim: string, source: string): StepCheck {
  const formal = { kind: "program", source };
  const candidate: Candidate = { claim, rationale: "", depends_on: [], formal, citations: [] };
  return checkProseStep({ problem, documents: [], sandbox }, candidate, []);
}

describe.each(["math", "general"] as const)("a program in %s", (task) => {
  test("gives the step its real output, and the answer is checked", async () => {
    const model = scriptedModel([
      `${propose("There are 41 primes. | output: 41", COUNT)}\nOutput: 41`,
      YES,
      answer("25"),
    ]);
    const { result } = await runInProcess({ task, problem, model });
    expect(result).toMatchObject({ answer: "25", verification: "checked", warnings: [] });
    expect(result.steps).toMatchObject([{ verified_by: "checker+model", formal: { source: COUNT } }]);
    expect(result.steps[0]?.claim).toMatch(/^There are … primes\. \[program \w{8}\] \| output: 25$/);
    expect(model.requests[1]?.messages.at(-1)?.content).toContain("Judge only whether it does what");
  });

  test("does not make another answer checked", async () => {
    const model = scriptedModel([propose("Count the primes.", COUNT), YES, answer("41")]);
    expect((await runInProcess({ task, problem, model })).result.verification).toBe("judged");
  });

  test("goes back to the Proposer with its error, and costs no Verifier", async () => {
    const model = scriptedModel([propose("Count.", "console.log(m + 1)"), propose("Count.", COUNT), YES, answer("25")]);
    expect((await runInProcess({ task, problem, model })).result.verification).toBe("checked");
    expect(model.requests[1]?.messages.at(-1)?.content).toMatch(/rejected: .*\bm\b.* not defined.*\n.*\n {2}console/);
  });

  test("is run again from a receipt, which shows any change to it or its output", async () => {
    const model = scriptedModel([propose("Count the primes.", COUNT), YES, answer("25")]);
    const receipt = await receiptInProcess({ task, problem, model });
    expect(verifyReceipt(receipt, sandbox)).toMatchObject({ ok: true, verification: "checked", rechecked: ["s1"] });
    const passed = withEachDigitChanged(receipt).filter(({ forged }) => verifyReceipt(forged, sandbox).ok);
    expect(passed.map(({ where }) => where)).toEqual([]);
  });
});

test.each([
  ["for (;;) {}", /steps|work/],
  ["for k in range(3): print(k)", /JavaScript/],
  ["assert(1 + 1 === 3)", /assert/i],
  ["function f() { return 1 + 1; }", /prints nothing/],
  ["console.log(0 / 0)", /no result/],
  ["console.log('x'.repeat(700))", /Print less/],
  ["const n = 25; // counted by hand\nconsole.log('The count:', n)", /works nothing out/],
])("refuses %j", (source, reason) => {
  expect(check("Count.", source)).toMatchObject({ verdict: "invalid", reason: expect.stringMatching(reason) });
});

test.each([
  ["6 * 12 = 74", "6 * 12", "6 * 12 = …", "72"],
  ["It is 72.0, below 100.", "const n = 6 * 12;", "It is 72.0, below 100.", "72"],
  ["Show x^2.", "console.log(1 + 1); console.log('a | output: b')", "Show x^2.", "2; a | output: b"],
])("stores %j so that it checks the same again", (claim, source, words, output) => {
  const { standard } = check(claim, source);
  expect(standard?.claim.replace(/ \[program \w{8}\]/, "")).toBe(`${words} | output: ${output}`);
  expect(check(standard?.claim ?? "", source)).toMatchObject({ verdict: "valid", standard });
});
