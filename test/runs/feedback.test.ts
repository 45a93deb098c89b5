import { describe, expect, it } from "vitest";
import { CairnClient } from "../../client/index.ts";
import type { Run } from "../../src/service/runs/schemas.ts";
import { Deployment } from "./deployment.ts";
import { after, PUZZLE } from "./models.ts";

const cairn = new Deployment();
const STORY = {
  problem: "Ada starts with 12 coins. On day 1, Ada finds 5 more. How many coins does Ada have after day 1?",
  strategy: "cot",
};

const give = (run: Run, body: object) => cairn.api.post(`/v1/runs/${run.id}/feedback`, body);
const listed = async (query = "") => (await cairn.api.get(`/v1/runs${query}`)).body.data;
const items = async () => (await cairn.api.get("/v1/datasets/cases/items")).body.data.slice(1);
async function createDataset(task: string, item: object = { problem: "Why?", expected: "Because." }): Promise<void> {
  expect((await cairn.api.post(`/v1/datasets?name=cases&task=${task}`, [item])).status).toBe(201);
}

it("the latest stands whole, in reads and lists, with a key of the scope run", async () => {
  const run = await cairn.solve(PUZZLE);
  const apiKey = (await cairn.api.post("/v1/keys", { scopes: ["run"] })).body.api_key;
  const { runs } = new CairnClient({ url: cairn.server.url, apiKey });
  const first = await runs.feedback(run.id, { score: 0.5, expected: 7, comment: "a\0\ud800", reviewer: "ann" });
  expect(first).toEqual({
    ...run,
    feedback: expect.objectContaining({ expected: "7", comment: "a\0\ud800", reviewer: "ann" }),
  });
  const { feedback } = await runs.feedback(run.id, { score: 0 });
  expect(feedback).toMatchObject({ score: 0, expected: null, comment: null, reviewer: null });
  expect([(await cairn.read(run)).feedback, (await listed())[0].feedback]).toEqual([feedback, feedback]);
  expect(await cairn.rows("runs")).toMatchObject([{ feedback_score: 0, feedback_at: feedback?.created_at }]);
});

it("settles needs_review", async () => {
  const run = await cairn.solve(PUZZLE);
  await cairn.sql(
    `update runs set needs_review = 1, result = json_set(result, '$.needs_review', json('true')) where id = '${run.id}'`,
  );
  expect(await listed("?needs_review=true")).toMatchObject([{ needs_review: true }]);
  await give(run, { score: 0 });
  expect([await listed("?needs_review=true"), await listed()]).toMatchObject([[], [{ needs_review: false }]]);
});

it("outlasts a summary that lands later", async () => {
  cairn.model = after(0);
  const run = await cairn.begin(PUZZLE);
  await give(run, { score: 0 });
  await cairn.api.post(`/v1/runs/${run.id}/cancel`, {});
  await expect
    .poll(() => listed("?needs_review=false"))
    .toMatchObject([{ status: "cancelled", feedback: { score: 0 } }]);
});

it("refuses a score that is missing, out of range or no number", async () => {
  const run = await cairn.solve(PUZZLE);
  for (const score of [undefined, -0.1, 1.1, "1", true, null]) {
    expect(await give(run, { score })).toMatchObject({ status: 400, body: { error: { param: "score" } } });
  }
});

describe("with a dataset", () => {
  it("adds the run's answer at a full score, and replaces that case later", async () => {
    await createDataset("general");
    const [run, twin] = [await cairn.solve(STORY), await cairn.solve(STORY)];
    const { feedback } = (await give(run, { score: 1, dataset: "cases" })).body;
    expect(await items()).toMatchObject([
      { id: feedback.item_id, problem: STORY.problem, expected: "17", metadata: { run_id: run.id } },
    ]);
    await give(twin, { score: 1, dataset: "cases" });
    await Promise.all([1, 2, 3].map(() => give(run, { score: 0, expected: "007", dataset: "cases" })));
    expect(await items()).toMatchObject([{ expected: "17", metadata: { run_id: twin.id } }, { expected: "007" }]);
    expect((await cairn.api.get("/v1/datasets/cases")).body.item_count).toBe(3);
  });

  it("replaces a case whose problem was reworded since", async () => {
    await createDataset("general");
    const run = await cairn.solve(STORY);
    const { item_id } = (await give(run, { score: 1, dataset: "cases" })).body.feedback;
    const edit = await cairn.api.patch(`/v1/datasets/cases/items/${item_id}`, { problem: "What are 12 and 5?" });
    expect(edit.status).toBe(200);
    await give(run, { score: 0, expected: "18", dataset: "cases" });
    expect(await items()).toMatchObject([{ expected: "18" }]);
  });

  it("needs no expected answer where the task's check grades", async () => {
    await createDataset("game24", { problem: "4 9 10 13" });
    await give(await cairn.solve(PUZZLE), { score: 0, dataset: "cases" });
    expect(await items()).toMatchObject([{ problem: PUZZLE.problem, expected: null }]);
  });

  it("stores nothing when either part is refused", async () => {
    await createDataset("general");
    const [story, puzzle] = [await cairn.solve(STORY), await cairn.solve(PUZZLE)];
    const refusals = [
      await give(story, { score: 0.9, dataset: "cases" }),
      await give(story, { score: 0, expected: " ", dataset: "cases" }),
      await give(story, { score: 1, dataset: "absent" }),
      await give(puzzle, { score: 1, dataset: "cases" }),
    ];
    expect(refusals.map(({ status, body }) => `${status} ${body.error.param}`)).toEqual([
      "400 expected",
      "400 expected",
      "404 dataset",
      "400 dataset",
    ]);
    expect(refusals[3]?.body.error.message).toMatch(/general.*game24/);

    await cairn.sql("create trigger broken before insert on dataset_items begin select raise(abort, 'broken'); end");
    const failed = await give(story, { score: 1, dataset: "cases" });
    await cairn.sql("drop trigger broken");
    expect([failed.status, await items(), await listed()]).toMatchObject([
      503,
      [],
      [{ feedback: null }, { feedback: null }],
    ]);
  });
});
