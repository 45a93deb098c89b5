import { expect, it } from "vitest";
import { readPrompt } from "../../evals/simulator/prompt.ts";
import { cairn as command } from "../cli/command.ts";
import { Deployment, until } from "../runs/deployment.ts";
import { NEVER } from "../runs/models.ts";
import type { ModelHandler } from "../support/model-server.ts";
import { COT, ended, needsReasoning, numbered, start, UNAVAILABLE } from "./support.ts";

const cairn = Deployment.shared();

/** Always right, except that `direct` gets `failure` on every third item. */
const failing =
  (failure: ReturnType<ModelHandler> | null): ModelHandler =>
  ({ body }) => {
    const { inputs, outputs } = readPrompt(body.messages);
    const n = Number(/\d+/.exec(inputs.problem ?? "")?.[0]);
    return failure && n % 3 === 0 && !outputs.includes("reasoning") ? failure : `Answer: ${n}`;
  };

it("picks no winner from an outage, and a retry pays only for the runs that failed", async () => {
  cairn.model = failing(UNAVAILABLE);
  const path = await start(cairn, numbered(30), { concurrency: 8 });
  const first = await ended(cairn, path);
  expect(first).toMatchObject({
    recommended_arm: null,
    conclusion: expect.stringMatching(/^The data cannot tell .* on 20 items\. This leaves out 10 items/),
    arms: [
      { errors: 10, left_out: 10, served: { items: 20, accuracy: 1 } },
      { vs_baseline: { items: 20, left_out: 10, wins: 0, losses: 0, p_value: 1 } },
    ],
  });
  expect((await cairn.api.get(`${path}/results?disagree=true`)).body.data).toEqual([]);

  cairn.model = failing(null);
  const sent = cairn.requests.length;
  const env = { CAIRN_URL: cairn.server.url, CAIRN_API_KEY: cairn.tenant.apiKey };
  const { status, stderr } = await command({ folder: import.meta.dirname, env }, "eval", "retry", first.id);
  expect([status, stderr]).toEqual([0, expect.stringContaining("again: 10 of its 60 runs")]);
  expect(await ended(cairn, path)).toMatchObject({
    ...{ status: "completed", done: 60, retries: 1, spent: { calls: sent + 10 }, warnings: [] },
    arms: [{ correct: 30, errors: 0 }, { vs_baseline: { items: 30, left_out: 0 } }],
  });
  expect((await cairn.api.post(`${path}/retry`)).body).toMatchObject({ status: "completed", retries: 1 });
  expect(cairn.requests).toHaveLength(sent + 10);
});

it("counts an arm's own failures against it, and gives them no second chance", async () => {
  cairn.model = failing({ body: { choices: [{ message: { content: "" }, finish_reason: "content_filter" }] } });
  const path = await start(cairn, numbered(18), { concurrency: 8 });
  expect(await ended(cairn, path)).toMatchObject({ recommended_arm: 1, arms: [{ errors: 6, left_out: 0 }, {}] });
  expect((await cairn.api.post(`${path}/retry`)).body).toMatchObject({ status: "completed", retries: 0 });
});

it("says that nothing ran, and goes on from a failure over several slices and repeats", async () => {
  cairn.model = () => ({ status: 401 });
  const path = await start(cairn, numbered(12), { repeats: 3, concurrency: 1 });
  expect((await ended(cairn, path)).conclusion).toMatch(/^Nothing ran to a grade: every run failed/);
  cairn.model = needsReasoning;
  await cairn.api.post(`${path}/retry`, { concurrency: 8 });
  expect(await ended(cairn, path)).toMatchObject({
    ...{ status: "completed", error: null, done: 72, spent: { calls: 73 } },
    arms: [{ correct: 18, wrong: 18 }, { correct: 36 }],
  });
});

it("holds a retry to the budget, which it may raise", async () => {
  cairn.model = needsReasoning;
  const path = await start(cairn, numbered(8), { arms: [COT], budget: { max_calls: 3 } });
  await ended(cairn, path);
  expect((await cairn.api.post(`${path}/retry`)).body.error).toMatchObject({
    code: "budget_exhausted",
    param: "budget.max_calls",
  });
  await cairn.api.post(`${path}/retry`, { budget: { max_calls: 5 } });
  expect(await ended(cairn, path)).toMatchObject({ status: "incomplete", done: 5, spent: { calls: 5 } });
  expect(cairn.requests).toHaveLength(5);
});

it("keeps the failed results when a retry is cancelled, and refuses one under way or on other models", async () => {
  cairn.model = failing({ status: 400 });
  const path = await start(cairn, numbered(6));
  const { id } = await ended(cairn, path);
  cairn.model = () => NEVER;
  expect((await cairn.api.post(`${path}/retry`)).body).toMatchObject({ status: "running", done: 10 });
  await until(() => cairn.requests.length === 14);
  expect((await cairn.api.post(`${path}/retry`)).body.error.code).toBe("evaluation_running");
  await cairn.api.post(`${path}/cancel`);
  expect((await cairn.api.get(`${path}/progress`)).body).toMatchObject({ status: "cancelled", done: 12 });
  await cairn.sql(`update evaluations set arms = json_set(arms, '$[0].setup.models[0]', 'older') where id = '${id}'`);
  expect((await cairn.api.post(`${path}/retry`)).body.error.code).toBe("evaluation_outdated");
});
