import { expect, test } from "vitest";
import { runInProcess, scriptedModel } from "../../../test/support/engine.ts";

const problem = "A crate holds 6 boxes of 12 pears. How many pears is that?";

test.each(["cot", "direct"] as const)("%s returns a boxed answer without its box", async (strategy) => {
  const model = scriptedModel(["Reasoning: 6 * 12 = 72.\nAnswer: $$\\boxed{72}$$"]);
  expect((await runInProcess({ task: "math", strategy, problem, model })).result.answer).toBe("72");
});
