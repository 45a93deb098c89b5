import { expect, test } from "vitest";
import { runInProcess, scriptedModel } from "../../../../../test/support/engine.ts";
import { answers, inputsOf, proposes, VALID } from "../../../../../test/support/script.ts";
import { newVersion, PEARS } from "../../../../../test/support/solutions.ts";

const UNFINISHED = [proposes("c1: The crate holds 6 * 12 = 72 pears."), VALID, answers("58", "s1")];

test("in a new program, a sum that the Reporter did itself is proposed and checked", async () => {
  const model = scriptedModel([
    ...UNFINISHED,
    proposes("c1: So 72 - 15 = 57 are good. | uses: s1"),
    VALID,
    answers("57", "s2"),
  ]);
  const { result } = await runInProcess({ problem: PEARS, model, config: newVersion({ cr: { mode: "steps" } }) });
  expect(inputsOf(model, 3).gaps).toMatch(/^One more step/);
  expect(result).toMatchObject({ answer: "57", verification: "checked", steps: [{ id: "s1" }, { id: "s2" }] });
});

test("a stored version still takes the Reporter's word", async () => {
  const { result } = await runInProcess({ problem: PEARS, model: scriptedModel(UNFINISHED) });
  expect(result).toMatchObject({ answer: "58", verification: "judged" });
});
