import { expect, it } from "vitest";
import { runInProcess, scriptedModel } from "../../../../test/support/engine.ts";
import { answers, decisions, invalid, proposes, VALID } from "../../../../test/support/script.ts";

const config = { cr: { verifiers: [{}, { model: "second", instruction: "Doubt everything." }] } };

async function judge(first: string, second: string, max_calls: number) {
  const model = scriptedModel([proposes("c1: A fact."), first, answers("Kim", "s1")]);
  const other = scriptedModel([second], { name: "second", weakVerifier: true });
  const models = (name: string | null) => (name === "second" ? other : model);
  return { other, ...(await runInProcess({ problem: "Who?", config, model, models, limits: { max_calls } })) };
}

it("asks each Verifier on its own model and instruction, and warns of a weak one", async () => {
  const { result, other } = await judge(VALID, VALID, 4);
  expect(other.requests[0]?.messages[0]?.content).toMatch(/Doubt everything\.[\s\S]*A step is valid only if/);
  expect(result).toMatchObject({ answer: "Kim", warnings: [expect.stringMatching(/second.*weak_verifier/)] });
});

it.each([
  [VALID, invalid("No."), 3, ["1 c1 rejected by model"]],
  [invalid("No."), VALID, 3, ["1 c1 rejected by model"]],
  [VALID, "Hm.", 3, ["1 c1 rejected by model"]],
  [invalid("No."), VALID, 2, ["1 c1 rejected by model"]],
  [VALID, VALID, 2, []],
])("accepts nothing from %j and %j within %i calls", async (first, second, maxCalls, expected) => {
  expect(decisions((await judge(first, second, maxCalls)).events)).toEqual(expected);
});
