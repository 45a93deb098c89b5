import * as fc from "fast-check";
import { expect, it } from "vitest";
import { wordProblems } from "../../../../evals/generators/index.ts";
import { runInProcess, scriptedModel, simulatedModel } from "../../../../test/support/engine.ts";

const UNREADABLE = "I would rather talk about\nsomething else";

async function sampled(answers: string[], options: object = {}) {
  const model = scriptedModel(answers.map((answer) => (answer === UNREADABLE ? answer : `Answer: ${answer}`)));
  const { result } = await runInProcess({ strategy: "cot-sc", task: "math", problem: "Find x.", model, ...options });
  return { ...result, requests: model.requests };
}

it("stops at a majority of equal answers, which verifies nothing", async () => {
  expect(await sampled(["1/2", "0.5", String.raw`\frac{1}{2}`])).toMatchObject({
    status: "completed",
    answer: "1/2",
    verification: "none",
    usage: { calls: 3, states_visited: 3 },
  });
});

it("gives each sample a prompt of its own, at the version's temperature", async () => {
  const { requests } = await sampled([..."12345678"], { config: { cot_sc: { samples: 8, temperature: 0.9 } } });
  expect(new Set(requests.map(({ messages }) => messages.at(-1)?.content)).size).toBe(8);
  expect(new Set(requests.map(({ messages }) => JSON.stringify(messages.slice(0, -1)))).size).toBe(1);
  expect(new Set(requests.map(({ temperature }) => temperature))).toEqual(new Set([0.9]));
});

it("ends as a vote of all the samples would, and draws none that could not matter", async () => {
  const agrees = async (answers: string[]): Promise<void> => {
    const votes = (among: string[], answer: string): number => among.filter((each) => each === answer).length;
    const isDecidedAt = (drawn: number): boolean => {
      const [most = 0, next = 0] = [..."123"].map((each) => votes(answers.slice(0, drawn), each)).sort((a, b) => b - a);
      return drawn === answers.length || most > next + answers.length - drawn;
    };
    const { answer, usage } = await sampled(answers, { config: { cot_sc: { samples: answers.length } } });
    expect(answer).toBe(answers.toSorted((a, b) => votes(answers, b) - votes(answers, a))[0]);
    expect([isDecidedAt(usage.calls - 1), isDecidedAt(usage.calls)]).toEqual([false, true]);
  };
  const answers = fc.array(fc.constantFrom(..."123"), { minLength: 1, maxLength: 9 });
  await fc.assert(fc.asyncProperty(answers, agrees), { seed: 7, numRuns: 60 });
});

it("gives an unreadable sample no vote, and fails where all are", async () => {
  expect(await sampled([UNREADABLE, UNREADABLE, UNREADABLE, UNREADABLE, "7"])).toMatchObject({
    answer: "7",
    warnings: [expect.stringContaining("did not vote")],
  });
  expect((await sampled(Array(5).fill(UNREADABLE))).error?.code).toBe("reply_unreadable");
});

it("gives a refuted sample no vote, and stops at a proof", async () => {
  const puzzle = { task: "game24", problem: "8 3 8 3" };
  expect(await sampled(["8 * 3", "8 * 3", "8 / (3 - 8 / 3)"], puzzle)).toMatchObject({
    answer: "8 / (3 - 8 / 3)",
    verification: "proved",
    usage: { calls: 3 },
  });
  expect(await sampled(Array(5).fill("8 * 3"), puzzle)).toMatchObject({
    stop_reason: "refuted",
    answer: null,
    gaps: [expect.stringContaining("8 * 3")],
  });
});

it("beats one chain of thought on a simulated model that ignores temperature", async () => {
  const right = { cot: 0, "cot-sc": 0 };
  for (const { problem, expected } of wordProblems({ count: 60, level: "medium" })) {
    for (const strategy of ["cot", "cot-sc"] as const) {
      const { result } = await runInProcess({ strategy, problem, model: simulatedModel({ errorRate: 0.12 }) });
      right[strategy] += Number(result.answer === expected);
    }
  }
  expect(right["cot-sc"]).toBeGreaterThan(right.cot + 8);
});
