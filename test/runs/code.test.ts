import { expect, test } from "vitest";
import { verifyReceipt } from "../../cli/verify.ts";
import { codeProblems, wordProblems } from "../../evals/generators/index.ts";
import { Deployment } from "./deployment.ts";

const cairn = Deployment.shared();

test("code and pal run inside workerd, and bad tests are refused before any model call", async () => {
  const { api } = cairn;

  for (const [problem, words] of [
    ["Write add(a, b).", "needs tests"],
    [{ text: "Write add(a, b).", tests: "assert(add(1, 2)" }, "does not compile"],
    [{ text: "Write add(a, b).", tests: ["add(1, 2)"] }, "no assertion"],
  ] as const) {
    const refused = await api.post("/v1/runs", { program: "code", problem });
    expect(refused).toMatchObject({ status: 400, body: { error: { message: expect.stringContaining(words) } } });
  }
  expect(cairn.requests).toEqual([]);

  for (const { problem } of codeProblems({ count: 1, level: "hard" })) {
    const { body: run } = await api.post("/v1/runs", { program: "code", strategy: "cr", problem });
    expect(run).toMatchObject({
      verification: "proved",
      interpreted_as: { tests: problem.tests },
      usage: { calls: 2 },
    });
    const { body: receipt } = await api.get(`/v1/runs/${run.id}/receipt`);
    expect(verifyReceipt(receipt)).toMatchObject({ faults: [], verification: "proved" });
  }
  for (const { problem, expected } of wordProblems({ count: 1 })) {
    const { body: run } = await api.post("/v1/runs", { strategy: "pal", problem });
    expect(run).toMatchObject({ answer: expected, verification: "none", explanation: expect.stringContaining("let ") });
  }
});
