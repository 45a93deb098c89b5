import { beforeEach, expect, it } from "vitest";
import { readPrompt } from "../../evals/simulator/prompt.ts";
import { evaluationSchema, type ItemResults } from "../../src/service/evaluations/schemas.ts";
import { Deployment, until } from "../runs/deployment.ts";
import { NEVER, simulated } from "../runs/models.ts";
import type { ModelHandler, ReceivedRequest } from "../support/model-server.ts";
import { advises, COT, DIRECT, ended, inProse, isGrading, start } from "./support.ts";

const prices = { input: 2, output: 8 };
const cairn = new Deployment((base_url) => ({
  MODELS: JSON.stringify([
    { name: "solver", base_url, model: "solver", prices },
    { name: "judge", base_url, model: "judge-1", prices },
    { name: "free", base_url, model: "free" },
  ]),
}));
const GRADED = { ...DIRECT, version: 2 };

const gradedBy =
  (grader: ModelHandler): ModelHandler =>
  (request) =>
    (isGrading(request) ? grader : advises)(request);
const gradings = (): ReceivedRequest[] => cairn.requests.filter(isGrading);
const addGrader = (grader: object) => cairn.api.post("/v1/programs/general/versions", { config: { task: { grader } } });
const runsOf = async (path: string): Promise<ItemResults["runs"]> =>
  (await cairn.api.get(`${path}/results`)).body.data.flatMap(({ runs }: ItemResults) => runs);

beforeEach(async () => {
  cairn.model = gradedBy(simulated());
  await addGrader({ model: "judge" });
});

it("grades every arm with the baseline's grader, after code, and counts its calls apart", async () => {
  const exact = { problem: "Advise on case 100.", expected: "100" };
  const path = await start(cairn, [...inProse(4), exact], { arms: [GRADED, COT] });
  const report = evaluationSchema.parse(await ended(cairn, path));
  expect(report).toMatchObject({
    ...{ status: "completed", grader: { model: "judge-1", rubric: null }, spent: { calls: 18 } },
    arms: [
      { correct: 3, wrong: 2, model_graded: 4, usage: { calls: 5 }, grader_spent: { calls: 4 } },
      { correct: 5, wrong: 0, model_graded: 4, usage: { calls: 5 }, grader_spent: { calls: 4 } },
    ],
  });
  expect(gradings().map(({ body }) => body.model)).toEqual(Array(8).fill("judge-1"));
  expect(await runsOf(path)).toContainEqual(
    expect.objectContaining({ grade: "wrong", graded_by: "model", reason: "The answer lacks 3." }),
  );
  expect((await cairn.rows("usage_days")).reduce((sum, day) => sum + Number(day.calls), 0)).toBe(18);
});

it("asks no model in a run or under a baseline without a grader, where a rubric is an error", async () => {
  const run = await cairn.solve({ ...GRADED, problem: "Advise on case 2." });
  expect((await cairn.api.get(`/v1/runs/${run.id}/receipt`)).body.settings).not.toHaveProperty("grader");
  const report = await ended(cairn, await start(cairn, inProse(2), { arms: [COT, GRADED] }));
  expect([report.grader, gradings()]).toEqual([null, []]);
  expect(report.arms[0]).toMatchObject({ errors: 1, left_out: 1, model_graded: 0 });
});

it("calls an unreadable verdict an error, and a retry grades the same run again", async () => {
  cairn.model = gradedBy((request) => (gradings().length === 1 ? "Hard to say." : simulated()(request)));
  const path = await start(cairn, inProse(4), { arms: [{ ...COT, version: 2 }], concurrency: 1 });
  expect((await ended(cairn, path)).arms).toMatchObject([{ correct: 3, wrong: 0, errors: 1, model_graded: 3 }]);
  const before = await runsOf(path);
  expect(before[0]).toMatchObject({ left_out: true, reason: expect.stringContaining('"Hard to say."') });
  await cairn.api.post(`${path}/retry`);
  expect(await ended(cairn, path)).toMatchObject({ spent: { calls: 9 }, arms: [{ correct: 4, errors: 0 }] });
  expect([cairn.requests.length, gradings().length]).toEqual([9, 5]);
  expect((await runsOf(path)).map(({ run_id }) => run_id)).toEqual(before.map(({ run_id }) => run_id));
});

it("ends as failed where the grader's key is refused", async () => {
  cairn.model = gradedBy(() => ({ status: 401 }));
  expect(await ended(cairn, await start(cairn, inProse(4), { arms: [GRADED], concurrency: 1 }))).toMatchObject({
    ...{ status: "failed", done: 1, error: { code: "model_unauthorized" } },
    conclusion: expect.stringMatching(/^Nothing ran/),
  });
});

it.each([
  ["max_calls", "calls", 7],
  ["max_tokens", "tokens", 2_500],
  ["max_cost_usd", "cost_usd", 0.0108],
] as const)("keeps runs and grader together within %s", async (limit, measure, amount) => {
  const request = { arms: [GRADED], concurrency: 8, budget: { [limit]: amount } };
  const report = await ended(cairn, await start(cairn, inProse(60), request));
  expect(report).toMatchObject({ status: "incomplete", stop_reason: limit, spent: { calls: cairn.requests.length } });
  expect(report.spent[measure]).toBeLessThanOrEqual(amount);
  expect(report.arms).toMatchObject([{ errors: 0, model_graded: report.done }]);
  expect(report.done).toBeGreaterThan(0);
});

it("stops the grader's call when it is cancelled", async () => {
  cairn.model = gradedBy(() => NEVER);
  const path = await start(cairn, inProse(1), { arms: [GRADED] });
  await until(() => gradings().length === 1);
  expect((await cairn.api.post(`${path}/cancel`)).body).toMatchObject({
    ...{ status: "cancelled", done: 0, spent: { calls: 2 } },
    conclusion: "Nothing ran to a grade: it stopped before any run had ended. There is no result.",
  });
});

it("keeps a grader's call that a kill lost on the bill", async () => {
  cairn.model = gradedBy((request) => (gradings().length === 1 ? NEVER : simulated()(request)));
  const path = await start(cairn, inProse(1), { arms: [GRADED] });
  await until(() => gradings().length === 1);
  await cairn.restart();
  expect(await ended(cairn, path)).toMatchObject({ spent: { calls: 3 }, arms: [{ correct: 1 }] });
});

it("grades by the version's rubric, and a calibration says that a model did", async () => {
  await addGrader({ rubric: 'Says "router".' });
  const items = [1, 2].map((n) => ({ problem: `Advise on case ${n}.` }));
  await cairn.api.post("/v1/datasets?name=set&expected_column=none", items);
  const { id, arms } = await ended(cairn, await start(cairn, items, { arms: [{ program: "general", version: 3 }] }));
  expect(arms).toMatchObject([{ correct: 2, model_graded: 2 }]);
  expect(readPrompt(gradings()[0]?.body.messages ?? []).inputs.rubric).toBe('Says "router".');
  const { body } = await cairn.api.put("/v1/programs/general/versions/3/calibration", { evaluation_id: id });
  expect(body.warnings).toEqual([expect.stringContaining("A model graded 2 of the 2 items")]);
});

it("refuses a grader that is misspelt, has no such model, or has no prices for a budget in dollars", async () => {
  const paramOf = async (grader: object): Promise<string> => (await addGrader(grader)).body.error.param;
  expect([await paramOf({ model: "other" }), await paramOf({ rubric: " " }), await paramOf({ prompt: "x" })]).toEqual(
    ["model", "rubric", "prompt"].map((field) => `config.task.grader.${field}`),
  );
  await addGrader({ model: "free" });
  const request = { arms: [{ ...COT, version: 3 }], budget: { max_cost_usd: 1 } };
  await expect(start(cairn, inProse(1), request)).rejects.toThrow("The model free has no prices");
});
