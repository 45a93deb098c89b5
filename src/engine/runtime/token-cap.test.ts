import * as fc from "fast-check";
import { expect, test } from "vitest";
import { wordProblems } from "../../../evals/generators/index.ts";
import { simulateReply } from "../../../evals/simulator/reply.ts";
import { memoryJournal, runInProcess, type TestModel, testModel } from "../../../test/support/engine.ts";
import { Crash, crashingAfter } from "../../../test/support/faults.ts";
import { openAiReply, type ScriptedResponse } from "../../../test/support/model-server.ts";
import { serveModel } from "../../../test/support/served-model.ts";
import type { Model } from "../domain/model.ts";
import { newProgramConfig } from "../new-program.ts";
import { STRATEGY_NAMES } from "../strategies/registry.ts";

const problem = wordProblems({ count: 1, level: "medium" })[0]?.problem;
const COT = { problem, strategy: "cot" } as const;
const capsOf = ({ requests }: TestModel): number[] => requests.map(({ maxTokens }) => maxTokens);

/** The simulated model, which first thinks for `need` tokens. */
function thinker(need: number, traits: Partial<Model> = {}): TestModel {
  return testModel(
    async ({ messages, maxTokens }) => {
      const { text, inputTokens, outputTokens } = simulateReply({ messages });
      const tokens = {
        input_tokens: inputTokens,
        output_tokens: Math.min(need + outputTokens, maxTokens),
        cached_tokens: 0,
      };
      return need + outputTokens <= maxTokens
        ? { reply: { text, reasoning: "Hm.", truncated: false }, tokens }
        : { reply: { text: "", reasoning: "Hm", truncated: true, thinking_tokens: maxTokens }, tokens };
    },
    { context: 200_000, learned: { thinkingTokens: 0 }, ...traits },
  );
}

test("the cap grows until the thinking fits, and later runs start with that room", async () => {
  const model = thinker(6_000);
  expect((await runInProcess({ ...COT, model })).result.status).toBe("completed");
  await runInProcess({ problem, strategy: "direct", model });
  expect(capsOf(model)).toEqual([1024, 1024 + 4096, 1024 + 16_384, 400 + 16_384]);
});

test.each([
  [200_000, [1024, 5120, 17_408, 33_792]],
  [4096, [1024, 2048]],
])("in a context of %i, endless thinking ends after the caps %j and teaches nothing", async (context, caps) => {
  const model = thinker(1e6, { context });
  const { result } = await runInProcess({ ...COT, model });
  expect(result.error).toEqual({ code: "reply_truncated", message: expect.stringContaining("roles.cot.effort") });
  expect([capsOf(model), model.learned]).toEqual([caps, { thinkingTokens: 0 }]);
});

test.each([
  [{ max_tokens: 4_000 }, "answered"],
  [{ max_cost_usd: 0.004 }, "answered"],
  [{ max_tokens: 2_500 }, "max_tokens"],
  [{ max_cost_usd: 0.0025 }, "max_cost_usd"],
  [{ max_calls: 1 }, "max_calls"],
])("under %j a retry takes what is left, and the run ends as %s", async (limits, stop_reason) => {
  const model = thinker(1_500, { prices: { input: 1, output: 1 } });
  expect((await runInProcess({ ...COT, model, limits })).result.stop_reason).toBe(stop_reason);
});

test("room that another run needed does not stop a run with small limits", async () => {
  const model = thinker(0, { learned: { thinkingTokens: 32_768 } });
  const { result } = await runInProcess({ problem, strategy: "cot-sc", model, limits: { max_tokens: 12_000 } });
  expect(result.stop_reason).toBe("answered");
});

test.each(STRATEGY_NAMES)(
  "%s ends the same after a crash at any write, whatever the model remembers",
  async (strategy) => {
    const options = { problem, strategy, config: newProgramConfig("general") };
    const whole = await runInProcess({ ...options, model: thinker(1_500) });
    expect(whole.result.status).toBe("completed");
    for (let writes = 0; writes < whole.entries.length; writes++) {
      const journal = memoryJournal();
      const crashed = runInProcess({ ...options, model: thinker(1_500), journal: crashingAfter(writes, journal) });
      await expect(crashed).rejects.toThrow(Crash);
      const model = thinker(1_500, { learned: { thinkingTokens: writes % 2 ? 0 : 16_384 } });
      expect((await runInProcess({ ...options, model, journal })).events).toEqual(whole.events);
    }
    const model = thinker(1_500, { learned: { thinkingTokens: 16_384 } });
    expect(await runInProcess({ ...options, model, journal: memoryJournal(whole.entries) })).toEqual(whole);
    expect(model.requests).toEqual([]);
  },
);

test("no run passes its limits, however long the model thinks", async () => {
  const scenario = fc.record({
    need: fc.nat(40_000),
    remembered: fc.constantFrom(0, 4096, 32_768),
    strategy: fc.constantFrom(...STRATEGY_NAMES),
    limits: fc.record({
      max_tokens: fc.integer({ min: 1_000, max: 60_000 }),
      max_cost_usd: fc.integer({ min: 1, max: 300 }).map((thousandths) => thousandths / 1_000),
    }),
  });
  const holds = fc.asyncProperty(scenario, async ({ need, remembered, strategy, limits }) => {
    const model = thinker(need, { prices: { input: 2, output: 7 }, learned: { thinkingTokens: remembered } });
    const { usage } = (await runInProcess({ problem, strategy, model, limits })).result;
    expect(usage.input_tokens + usage.output_tokens).toBeLessThanOrEqual(limits.max_tokens);
    expect(usage.cost_usd ?? 0).toBeLessThanOrEqual(limits.max_cost_usd);
  });
  await fc.assert(holds, { seed: 1, numRuns: 100 });
});

const CUT = "Reasoning: First, we";
const cut = (content: string, usage: object = {}, message: object = {}): ScriptedResponse =>
  openAiReply(content, {
    finish_reason: "length",
    usage: { prompt_tokens: 9, completion_tokens: 1024, ...usage },
    message,
  });

test.each<[string, number, ScriptedResponse, string?]>([
  ["thinking that is hidden", 2, cut("")],
  ["thinking that is only counted", 2, cut(CUT, { completion_tokens_details: { reasoning_tokens: 700 } })],
  ["thinking that only the total holds", 2, cut(CUT, { completion_tokens: 24, total_tokens: 1033 })],
  ["thinking in a field", 2, cut(CUT, {}, { reasoning: "Hm." })],
  ["thinking in the text", 2, cut(`<think>Hm.</think>${CUT}`)],
  [
    "Anthropic's thinking",
    2,
    {
      body: {
        content: [{ text: CUT }],
        stop_reason: "max_tokens",
        usage: { output_tokens_details: { thinking_tokens: 900 } },
      },
    },
    "anthropic",
  ],
  [
    "Gemini's thinking",
    2,
    {
      body: {
        candidates: [{ content: { parts: [{ text: CUT }] }, finishReason: "MAX_TOKENS" }],
        usageMetadata: { thoughtsTokenCount: 900 },
      },
    },
    "gemini",
  ],
  ["its own length", 1, cut(`<think>\n\n</think>${CUT}`)],
  ["thinking, but after its answer", 1, cut("<think>Hm.</think>Answer: 4\nProblem: A")],
])("a reply cut by %s takes %i calls", async (_, calls, response, MODEL_PROVIDER = "openai-compatible") => {
  const { model } = await serveModel([response], { MODEL_PROVIDER });
  expect((await runInProcess({ ...COT, model })).result.usage.calls).toBe(calls);
});
