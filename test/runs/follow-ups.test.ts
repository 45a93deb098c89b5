import { beforeEach, expect, it } from "vitest";
import { sandbox } from "../../cli/sandbox.ts";
import { readPrompt } from "../../evals/simulator/prompt.ts";
import { verifyReceipt } from "../../src/engine/receipts/verify.ts";
import { answers, invalid, proposes, VALID } from "../support/script.ts";
import { Deployment } from "./deployment.ts";

const cairn = new Deployment((url) => {
  const base_url = `${url.replace(/\/v1$/, "")}/v1`;
  const priced = { name: "priced", base_url, model: "simulator", prices: { input: 1, output: 1 } };
  return { MODELS: JSON.stringify([priced, { name: "free", base_url, model: "simulator" }]) };
});
beforeEach(() => cairn.useStepsMode());

it("builds on an earlier run's step, with fewer calls than the question takes alone", async () => {
  const question = { problem: "What is the least common multiple of 12 and 18?", strategy: "cr" };
  const alone = await cairn.solve(question);
  const first = await cairn.solve({ problem: "Factor 12 into primes.", strategy: "cr" });
  const second = await cairn.solve({ ...question, session_id: first.session_id });
  expect([alone, second].map(({ answer, usage }) => [answer, usage.calls])).toEqual([
    ["36", 5],
    ["36", 4],
  ]);
  expect(second.steps[0]).toEqual({
    ...first.steps[0],
    origin: { run_id: first.id, problem: first.problem, holds: false },
  });
  expect(second.steps.at(-1)?.depends_on).toContain("s1");

  const receipt = (await cairn.api.get(`/v1/runs/${second.id}/receipt`)).body;
  expect(receipt.steps).toEqual(second.steps);
  expect(verifyReceipt(receipt, sandbox)).toMatchObject({ ok: true, verification: second.verification });
  const { steps } = (await cairn.api.get(`/v1/sessions/${first.session_id}`)).body;
  expect(steps).toMatchObject([{ id: "s1", run_id: first.id }, { id: "s2" }, { id: "s3" }]);
});

it("answers from its own premises where they contradict the earlier run's", async () => {
  const script = [
    ...[proposes("c1: x = 2", "c2: x + 1 = 3 | uses: c1"), VALID, VALID, answers("3", "s2")],
    ...[proposes("c1: x + 1 = 3 | uses: s1"), invalid("Here x is 5.")],
    ...[proposes("c1: x = 5", "c2: x + 1 = 6 | uses: c1"), VALID, VALID, answers("6", "s4")],
  ];
  cairn.model = ({ index }) => script[index] ?? "";
  const ask = { program: "math", strategy: "cr" };
  const { session_id } = await cairn.solve({ ...ask, problem: "Let x be 2. What is x + 1?" });
  const second = await cairn.solve({ ...ask, problem: "Let x be 5. What is x + 1?", session_id });
  expect(second).toMatchObject({ answer: "6", steps: [{ claim: "x = 5" }, { claim: "x + 1 = 6" }] });
  // In the first run a checker passed this very step.
  expect(readPrompt(cairn.requests[5]?.body.messages ?? []).inputs).toMatchObject({
    candidate_step: "x + 1 = 3 | uses: s1",
    earlier_steps: 'Under the problem "Let x be 2. What is x + 1?"\ns1: x = 2',
  });
});

it("takes the same question under another context, or none, for another problem", async () => {
  const script = [proposes("c1: x = 2"), VALID, answers("2", "s1")];
  cairn.model = ({ index }) => script[index] ?? proposes();
  const ask = { program: "math", strategy: "cr", problem: "What is x?" };
  const { session_id } = await cairn.solve({ ...ask, context: "Let x be 2." });
  for (const context of ["Let x be 5.", undefined]) {
    await cairn.solve({ ...ask, context, session_id, limits: { max_calls: 1 } });
    const { inputs } = readPrompt(cairn.requests.at(-1)?.body.messages ?? []);
    expect(inputs.accepted_steps).toBeUndefined();
    expect(inputs.earlier_steps).toContain('Let x be 2."\ns1: x = 2');
  }
});

it("refuses a Verifier whose model is unknown, or has no prices under a bound in dollars", async () => {
  const create = (model: string) =>
    cairn.api.post("/v1/programs/general/versions", { config: { cr: { verifiers: [{}, { model }] } } });
  expect((await create("absent")).body.error.param).toBe("config.cr.verifiers.1.model");
  const { version } = (await create("free")).body;
  const { body } = await cairn.api.post("/v1/runs", { problem: "Who?", version, limits: { max_cost_usd: 1 } });
  expect(body.error.message).toContain("free has no prices");
});
