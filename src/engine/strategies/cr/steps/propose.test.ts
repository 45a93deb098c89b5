import { expect, test } from "vitest";
import { runInProcess, scriptedModel } from "../../../../../test/support/engine.ts";
import { VALID } from "../../../../../test/support/script.ts";
import { configSchema } from "../../../config.ts";
import { TASK_NAMES } from "../../../tasks/index.ts";

async function promptsAfter(first: string): Promise<string[]> {
  const model = scriptedModel([first, "c1: 6 * 12 = 72", VALID, "Status: answered\nAnswer: 72\nUsed steps: s1"]);
  await runInProcess({ problem: "How many pears are in 6 boxes of 12?", model });
  return model.requests.map(({ messages }) => messages.at(-1)?.content ?? "");
}

test("of a chain built on a step that does not exist, only the root is shown", async () => {
  const [first, second] = await promptsAfter("c1: One. | uses: s1\nc2: Two. | uses: c1\nc3: Three. | uses: s1");
  expect(first).toContain("No step exists yet");
  expect(second?.match(/.* \| rejected: .*/g)).toEqual([
    "One. | rejected: It depends on s1, which does not exist. Offer it without s1.",
  ]);
});

test("of a chain built on a false step, only that step is shown", async () => {
  const [, second] = await promptsAfter("c1: 6 * 12 = 74\nc2: Two. | uses: c1\nc3: Three. | uses: c2");
  expect(second?.match(/.*(?= \| rejected: )/g)?.filter(Boolean)).toEqual(["6 * 12 = 74"]);
});

test.each(TASK_NAMES)("the last Proposer demo of %s starts from no steps", (task) => {
  expect(configSchema(task).parse({}).roles.proposer.demos.at(-1)?.input.accepted_steps).toBeUndefined();
});
