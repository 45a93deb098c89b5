import { beforeEach, describe, expect, it } from "vitest";
import { openAiReply } from "../support/model-server.ts";
import { Deployment } from "./deployment.ts";
import { after, endless, PUZZLE, QUESTION } from "./models.ts";

const PRICES = { small: { input: 1, output: 2 }, large: { input: 10, output: 30 } };
const cairn = new Deployment((base_url) => ({
  MODELS: JSON.stringify(Object.entries(PRICES).map(([model, prices]) => ({ model, base_url, prices }))),
}));
beforeEach(() => cairn.useStepsMode());

describe("a run stops at its limit of", () => {
  const stoppedBy = (stop_reason: string): object => ({ status: "incomplete", stop_reason, verification: "none" });

  it("iterations, with a best effort", async () => {
    cairn.model = endless();
    const run = await cairn.solve({ ...QUESTION, limits: { max_iterations: 2 } });
    expect(run).toMatchObject({ ...stoppedBy("max_iterations"), answer: "Kim", usage: { iterations: 2, calls: 7 } });
  });

  it("calls", async () => {
    cairn.model = endless();
    const run = await cairn.solve({ ...QUESTION, limits: { max_calls: 5 } });
    expect(run).toMatchObject({ ...stoppedBy("max_calls"), answer: null, steps: [{ id: "s1" }, { id: "s2" }] });
    expect(cairn.requests).toHaveLength(5);
  });

  it.each([{ max_tokens: 5_000 }, { max_cost_usd: 0.005 }])("%o", async (limits) => {
    cairn.model = async (request) =>
      openAiReply(await endless()(request), { usage: { prompt_tokens: 200, completion_tokens: 50 } });
    const { usage, ...run } = await cairn.solve({ ...QUESTION, limits });
    expect(run).toMatchObject(stoppedBy(Object.keys(limits).join()));
    expect(usage.calls).toBeGreaterThan(0);
    const spent = limits.max_tokens ? usage.input_tokens + usage.output_tokens : usage.cost_usd;
    expect(spent).toBeLessThanOrEqual(limits.max_tokens ?? limits.max_cost_usd);
  });

  it("seconds, in the middle of a call", async () => {
    cairn.model = after(0);
    expect(await cairn.solve({ ...PUZZLE, limits: { max_seconds: 0.5 } })).toMatchObject(stoppedBy("max_seconds"));
  });
});

it("asks each role's own model, at its own prices", async () => {
  cairn.model = endless();
  await cairn.api.post("/v1/programs/general/versions", { config: { roles: { verifier: { model: "large" } } } });
  const run = await cairn.solve({ ...QUESTION, version: 2, limits: { max_calls: 3 } });
  const cost_usd = (2 * (20 * 1 + 5 * 2) + (20 * 10 + 5 * 30)) / 1e6;
  expect(cairn.requests.map(({ body }) => body.model)).toEqual(["small", "large", "small"]);
  expect(run).toMatchObject({ models: ["small", "large"], usage: { cost_usd } });
  expect((await cairn.api.get("/v1/usage")).body.data).toMatchObject([{ runs: 1, calls: 3, cost_usd }]);
});

it.each([
  [401, "model_unauthorized"],
  [404, "model_not_found"],
  [503, "model_unavailable"],
])("answers 200 with a failed run when the model answers %i", async (status, code) => {
  cairn.model = after(1, () => ({ status, headers: { "retry-after-ms": "1" } }));
  const { steps, ...run } = await cairn.solve(PUZZLE);
  expect(run).toMatchObject({ status: "failed", stop_reason: "error", answer: null, error: { code } });
  expect(steps).toHaveLength(1);
  expect((await cairn.api.get("/v1/runs?status=failed")).body.data).toEqual([run]);
});
