import { describe, expect, it } from "vitest";
import { runInProcess, scriptedModel } from "../../../../test/support/engine.ts";

describe.each(["direct", "cot"] as const)("%s", (strategy) => {
  const run = async (reply: Parameters<typeof scriptedModel>[0][number], task: "general" | "game24" = "game24") =>
    (await runInProcess({ strategy, task, problem: "8 3 8 3", model: scriptedModel([reply]) })).result;

  it("answers in one call, unverified where nothing can check", async () => {
    expect(await run("Reasoning: They add up.\nAnswer: 22", "general")).toMatchObject({
      status: "completed",
      stop_reason: "answered",
      answer: "22",
      explanation: strategy === "cot" ? "They add up." : null,
      verification: "none",
      usage: { calls: 1, input_tokens: 100, output_tokens: 10, iterations: 0, states_visited: 1 },
    });
  });

  it("is proved by the task's check", async () => {
    expect(await run("Answer: 8 / (3 - 8 / 3) = 24")).toMatchObject({
      status: "completed",
      answer: "8 / (3 - 8 / 3)",
      verification: "proved",
    });
  });

  it.each(["8 * 3", "8 + 8 + 3 + 3", "no solution"])("withholds the refuted answer %s", async (answer) => {
    expect(await run(`Answer: ${answer}`)).toMatchObject({
      status: "incomplete",
      stop_reason: "refuted",
      answer: null,
      verification: "none",
      gaps: [expect.stringContaining(answer)],
    });
  });

  it("fails, naming the cap, on a reply that was cut off", async () => {
    const result = await run({ reply: { text: "Answer: 8 / (3", reasoning: null, truncated: true }, tokens: null });
    expect(result).toMatchObject({ status: "failed", answer: null, error: { code: "reply_truncated" } });
    expect(result.error?.message).toContain(`roles.${strategy}.max_tokens`);
  });
});
