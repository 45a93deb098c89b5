import { expect, test } from "vitest";
import { Deployment, until } from "../runs/deployment.ts";
import { NEVER } from "../runs/models.ts";
import { Canary, QUICK_PUZZLE } from "./canary.ts";

const deployment = new Deployment();
const QUESTION = { problem: "Who is the youngest?", strategy: "direct" };
const score = (run: { id: string }, score: number) => deployment.api.post(`/v1/runs/${run.id}/feedback`, { score });

test("a user is one unit, in one arm, known only by a hash", async () => {
  const canary = await Canary.start(deployment);
  const runs = [await canary.solveIn("canary"), await canary.solveIn("canary"), await canary.solveIn("live")];
  expect(runs.map(({ version, rollout }) => [version, rollout])).toEqual([
    [2, { id: canary.id, arm: "canary" }],
    [2, { id: canary.id, arm: "canary" }],
    [1, { id: canary.id, arm: "live" }],
  ]);
  expect(JSON.stringify(await canary.stored())).not.toContain("user-");
  expect((await canary.analyze()).arms.canary.units).toBe(0);

  await canary.closeWindows();
  await canary.analyze();
  expect((await canary.solveIn("canary")).version).toBe(2);
  await canary.closeWindows();
  const one = { units: 1, failure_rate: 0, scored_rate: 1, mean_score: 1 };
  expect((await canary.analyze()).arms).toMatchObject({ live: one, canary: one });
  expect((await canary.stored()).runs).toEqual([]);
});

test("by default the session is the unit", async () => {
  const canary = await Canary.start(deployment, { unit: undefined });
  const first = await deployment.solve({ ...QUICK_PUZZLE, user: "ann" });
  const second = await deployment.solve({ ...QUICK_PUZZLE, user: "bob", session_id: first.session_id });
  await deployment.solve({ ...QUICK_PUZZLE, user: "ann" });
  expect(second.rollout).toEqual(first.rollout);
  expect((await canary.stored()).units).toHaveLength(2);
});

test("a user keeps the live arm until the window closes, though the share has grown", async () => {
  const canary = await Canary.start(deployment, { shares: [0.5, 0.9] });
  const later = await canary.users("canary", 0.9);
  const user = (await canary.users("live")).find((each) => later.includes(each));
  const arm = async () => (await deployment.solve({ ...QUICK_PUZZLE, user })).rollout?.arm;
  await canary.seed(200);
  expect(await arm()).toBe("live");
  expect((await canary.analyze()).share).toBe(0.9);
  expect(await arm()).toBe("live");
  await canary.closeWindows();
  expect(await arm()).toBe("canary");
  expect((await canary.analyze()).arms).toMatchObject({ live: { units: 101 }, canary: { units: 100 } });
});

test("pinned runs, evaluations, other programs and repeated requests add nothing", async () => {
  const canary = await Canary.start(deployment);
  const { api } = deployment;
  expect((await deployment.solve({ ...QUICK_PUZZLE, version: 2 })).rollout).toBeNull();
  expect((await deployment.solve(QUESTION)).rollout).toBeNull();
  await api.post("/v1/datasets?name=d&task=game24", [{ problem: "4 9 10 13" }]);
  const { body } = await api.post("/v1/evaluations", { dataset: "d", split: "all", arms: [{ program: "game24" }] });
  await until(async () => (await api.get(`/v1/evaluations/${body.id}/progress`)).body.status === "completed");
  await Promise.all([1, 2, 3].map(() => api.post("/v1/runs", QUICK_PUZZLE, { "Idempotency-Key": "k" })));
  expect(await canary.stored()).toMatchObject({ units: [{}], runs: [{}] });
});

test("an unfinished run counts against its arm, and a refused one does not count", async () => {
  const canary = await Canary.start(deployment);
  deployment.model = () => NEVER;
  const { session_id } = await canary.solveIn("canary", { ...QUICK_PUZZLE, background: true });
  await expect(canary.solveIn("live", { ...QUICK_PUZZLE, session_id })).rejects.toThrow("session_busy");
  await canary.closeWindows();
  await deployment.api.delete(`/v1/sessions/${session_id}`);
  expect((await canary.analyze()).arms).toMatchObject({
    live: { units: 0 },
    canary: { units: 1, failure_rate: 1, mean_score: 0 },
  });
});

test("an open unit holds back those that were assigned after it", async () => {
  const canary = await Canary.start(deployment);
  await canary.solveIn("live");
  await canary.solveIn("canary");
  await deployment.sql(`update rollout_units set closes_at = 0 where rollout_id = '${canary.id}' and arm = 'canary'`);
  expect((await canary.analyze()).arms.canary.units).toBe(0);
});

test("the latest score within the window counts, also once the session is deleted", async () => {
  const canary = await Canary.start(deployment, {}, { program: "general" });
  const [early, late] = [await canary.solveIn("canary", QUESTION), await canary.solveIn("live", QUESTION)];
  await score(early, 1);
  await score(early, 0.25);
  await deployment.api.delete(`/v1/sessions/${early.session_id}`);
  await canary.solveIn("canary", QUESTION);
  await canary.closeWindows();
  await score(late, 1);
  expect((await canary.analyze()).arms).toMatchObject({
    canary: { units: 1, failure_rate: 0, scored_rate: 0.5, mean_score: 0.25 },
    live: { units: 1, scored_rate: 0 },
  });
});

test("feedback lowers a check's score, and cannot raise it", async () => {
  const canary = await Canary.start(deployment);
  await score(await canary.solveIn("live"), 0.5);
  deployment.model = () => "Reasoning: Easy.\nAnswer: 4 + 9 + 10 + 13";
  await score(await canary.solveIn("canary"), 1);
  await canary.closeWindows();
  expect((await canary.analyze()).arms).toMatchObject({
    live: { mean_score: 0.5 },
    canary: { mean_score: 0, failure_rate: 1 },
  });
});

test.each([
  [{}, 1],
  [{ task: { check: "() => undefined" } }, 0],
])("an own check scores only where both versions have the same: %j", async (config, scored_rate) => {
  await deployment.api.post("/v1/programs/general/versions", { config: { task: { check: "() => true" } } });
  await deployment.api.put("/v1/programs/general/live", { version: 2 });
  const canary = await Canary.start(deployment, {}, { program: "general", config });
  await canary.solveIn("canary", QUESTION);
  await canary.closeWindows();
  const { arms, forecast } = await canary.analyze();
  expect(arms.canary).toMatchObject({ units: 1, scored_rate });
  expect(forecast?.message.includes("never promotes itself")).toBe(scored_rate === 0);
});

test("a canary whose own check refutes every answer is rolled back", async () => {
  const config = { task: { check: "() => false" } };
  const canary = await Canary.start(deployment, {}, { program: "general", config });
  deployment.model = () => "Answer: Kim";
  const [live, refused] = [await canary.users("live"), await canary.users("canary")];
  for (let nth = 0; nth < 20; nth++) {
    const runs = await Promise.all([live, refused].map((users) => deployment.solve({ ...QUESTION, user: users[nth] })));
    expect(runs.map(({ stop_reason }) => stop_reason)).toEqual(["answered", "refuted"]);
  }
  await canary.closeWindows();
  const { status, arms, decisions } = await canary.analyze();
  expect([status, decisions.at(-1)?.guard]).toEqual(["rolled_back", "failures"]);
  expect(arms).toMatchObject({ live: { failure_rate: 0 }, canary: { failure_rate: 1 } });
});

test.each([
  ["general", QUESTION.problem, null, 0],
  ["general", QUESTION.problem, 1, 0],
  ["general", QUESTION.problem, 0, 1],
  ["math", "12 * 12 + 1", null, 1],
])(
  "finding that %s's %j gives too little, with feedback %j, is %i failures",
  async (program, problem, given, failed) => {
    const canary = await Canary.start(deployment, {}, { program });
    deployment.model = () => "It is not stated.\nAnswer: It cannot be determined.";
    const run = await canary.solveIn("canary", { program, problem, strategy: "cr" });
    expect(run.stop_reason).toBe("insufficient_information");
    if (given !== null) await score(run, given);
    await canary.closeWindows();
    expect((await canary.analyze()).arms.canary).toMatchObject({ units: 1, failure_rate: failed });
  },
);
