import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { CairnClient } from "../../client/index.ts";
import { ENGINE_REVISION } from "../../src/engine/run.ts";
import { refusal } from "../api/shared-server.ts";
import { Deployment } from "../runs/deployment.ts";
import { replyWith } from "../support/answering.ts";
import { apiFor } from "../support/api.ts";
import { openAiReply } from "../support/model-server.ts";

const cairn = Deployment.shared();
const client = (): CairnClient => new CairnClient({ url: cairn.server.url, apiKey: cairn.tenant.apiKey });
const file = (name: string): Buffer => readFileSync(join(import.meta.dirname, "cases", name));
const METALS = { text: "Which is a metal?", choices: ["Chalk", "Zinc"] };

function answerWith(answer: (prompt: string) => string): void {
  cairn.model = ({ body }) => openAiReply(replyWith(answer, body.messages));
}

test("a run shows choices with letters, and a letter agrees with its text", async () => {
  let calls = 0;
  answerWith(() => (calls++ === 0 ? "B" : "Zinc"));
  const run = await cairn.solve({ problem: METALS, strategy: "cr", draft: "zinc" });
  expect(cairn.requests[0]?.body.messages.at(-1)?.content).toContain(
    "Which is a metal?\nOptions:\n(A) Chalk\n(B) Zinc",
  );
  expect([calls, run.draft?.verdict]).toEqual([1, "confirmed"]);
  const check = await cairn.api.post("/v1/checks", {
    kind: "answer",
    task: "general",
    answer: "Zinc",
    expected: "B",
    choices: METALS.choices,
  });
  expect(check.body.verdict).toBe("valid");
  const lone = await cairn.api.post("/v1/runs", { problem: { ...METALS, choices: ["Zinc"] } });
  expect(refusal(lone)).toBe("400 invalid_request problem.choices");
});

test("imported choices and assertions are graded in an evaluation, and survive an export", async () => {
  const { datasets, evaluations } = client();
  await datasets.import({ name: "quiz" }, file("choices-and-index.jsonl"));
  await datasets.append("quiz", file("assertion-column.csv"));
  const answers = {
    metal: "Zinc",
    five: "C",
    longest: "A day",
    breathe: "Mostly Oxygen",
    ocean: "Indian Ocean",
    spider: "8",
  };
  answerWith((prompt) => Object.entries(answers).find(([word]) => prompt.includes(word))?.[1] ?? "42");
  const { id } = await evaluations.create({
    dataset: "quiz",
    split: "all",
    arms: [{ program: "general", strategy: "direct" }],
  });
  expect((await evaluations.wait(id)).arms[0]?.accuracy).toBeCloseTo(6 / 7);

  const stored = (await datasets.items("quiz")).map(({ problem, expected }) => ({ problem, expected }));
  for (const format of ["csv", "jsonl"] as const) {
    const { warnings } = await datasets.import(
      { name: format, splits: "100,0,0" },
      await datasets.export("quiz", { format }),
    );
    expect([await datasets.items(format), warnings]).toMatchObject([stored, []]);
  }
});

test("a dry run tells what an import would store, and stores nothing", async () => {
  const { datasets } = client();
  const stories = file("body-and-question.json");
  const { status, body } = await cairn.api.post("/v1/datasets?name=quiz&task=math&dry_run=true", stories.toString());
  expect([status, await datasets.list(), await cairn.rows("staged_items")]).toEqual([200, [], []]);
  const { item_count, splits, columns, reading, warnings } = await datasets.import(
    { name: "quiz", task: "math" },
    stories,
  );
  expect(body).toMatchObject({ item_count, splits, columns, reading, warnings });
  expect(body.file_columns).toEqual(expect.arrayContaining(["ID", "Body", "Question"]));
  expect(await datasets.items("quiz")).toMatchObject(body.items);
  expect((await datasets.get("quiz")).reading).toMatchObject({
    columns: { problem: ["Body", "Question"] },
    left_out: ["ID"],
  });

  expect((await datasets.previewAppend("quiz", stories)).item_count).toBe(3);
  expect((await datasets.get("quiz")).item_count).toBe(3);
  expect(refusal(await cairn.api.post("/v1/datasets?name=x&dry_run=true", "question,answer\nQ,"))).toBe(
    "400 invalid_request",
  );
});

test("an append follows the first file where it leaves things open, and tells of a second answer", async () => {
  const { datasets } = client();
  await datasets.import({ name: "quiz", splits: "100,0,0" }, file("decimal-commas.csv"));
  await datasets.append("quiz", Buffer.from('question,answer\nQ,"2,5"'));
  expect((await datasets.items("quiz")).at(-1)?.expected).toBe("2.5");
  expect((await datasets.append("quiz", [{ problem: "Q", expected: "2.5" }])).warnings).toEqual([]);
  expect((await datasets.append("quiz", [{ problem: "Q", expected: "3" }])).warnings).toEqual([
    expect.stringContaining("already had 1 of these problems"),
  ]);
});

test("an item is edited in place", async () => {
  const { datasets } = client();
  await datasets.import({ name: "quiz" }, [
    { problem: METALS, expected: "A", split: "train", metadata: { level: 2 } },
    { problem: "Other", expected: "1", split: "test" },
  ]);
  const [before] = await datasets.items("quiz");
  const edit = (patch: object) => cairn.api.patch(`/v1/datasets/quiz/items/${before?.id}`, patch);
  const edited = await datasets.editItem("quiz", before?.id ?? "", { expected: "Zinc", split: "val" });
  expect(edited).toEqual({ ...before, expected: "Zinc", split: "val", edited_at: expect.any(String), held_by: [] });
  expect((await datasets.get("quiz")).splits).toEqual({ train: 0, val: 1, test: 1 });

  const refused = [
    {},
    { expected: "Tin" },
    { expected: " " },
    { problem: "" },
    { problem: { ...METALS, choices: ["a", "b"] } },
  ];
  for (const patch of refused) expect((await edit(patch)).status).toBe(400);
  expect(edited).toMatchObject(await datasets.getItem("quiz", edited.id));

  expect((await edit({ problem: "New", expected: "contains: x" })).body).toMatchObject({
    split: "val",
    expected: { $contains: "x" },
  });
  expect((await edit({ problem: "other", expected: null })).body).toMatchObject({ split: "test", expected: null });
  expect((await cairn.api.get("/v1/audit")).body.data[0]).toMatchObject({
    action: "dataset.item_edited",
    details: { item_id: edited.id, fields: ["problem", "expected"] },
  });
});

test("an optimization does not resume on items that were edited since", async () => {
  const { datasets } = client();
  await datasets.import(
    { name: "quiz" },
    (["train", "val", "test"] as const).map((split) => ({ problem: split, expected: "1", split })),
  );
  const [{ id } = { id: "" }] = await datasets.items("quiz");
  await datasets.editItem("quiz", id, { expected: "2" });
  const request = { program: "general", dataset: "quiz", caps: { max_calls: 9 }, engine_revision: ENGINE_REVISION };
  const open = () => cairn.api.post("/v1/optimizations", request);
  const first = (await open()).body.id;
  await cairn.api.post(`/v1/optimizations/${first}/stop`, { reason: "Interrupted." });
  expect((await open()).body.id).toBe(first);
  await cairn.api.post(`/v1/optimizations/${first}/stop`, { reason: "Interrupted." });
  await datasets.editItem("quiz", id, { expected: "3" });
  expect((await open()).body.error.message).toContain("items of quiz have changed");
});

test("items name the key that added them, and a closed dataset takes feedback only from a manage key", async () => {
  const { datasets } = client();
  answerWith(() => "B");
  const run = await cairn.solve({ problem: METALS, strategy: "direct" });
  const key = (await cairn.api.post("/v1/keys", { scopes: ["run"] })).body;
  const app = apiFor(cairn.server.url, key.api_key);
  const give = (api: typeof app, body: object) =>
    api.post(`/v1/runs/${run.id}/feedback`, { score: 0, dataset: "quiz", ...body });
  expect((await datasets.import({ name: "quiz" }, [{ problem: "Q", expected: "1" }])).accepts_feedback).toBe(true);
  expect(refusal(await give(app, { expected: "Tin" }))).toBe("400 invalid_request expected");
  await give(app, { expected: "Chalk" });
  const owner = (await cairn.api.get("/v1/audit")).body.data[1].actor;
  const added = async () => (await datasets.items("quiz")).map(({ expected, added_by }) => [expected, added_by]);
  expect(await added()).toEqual([
    ["1", owner],
    ["Chalk", key.id],
  ]);

  expect((await datasets.update("quiz", { accepts_feedback: false })).accepts_feedback).toBe(false);
  expect(refusal(await give(app, { expected: "A", comment: "Lost" }))).toBe("403 insufficient_scope dataset");
  expect((await cairn.read(run)).feedback?.comment).toBeNull();
  expect((await give(app, { dataset: null })).status).toBe(200);
  await give(cairn.api, { expected: "Zinc" });
  expect(await added()).toEqual([
    ["1", owner],
    ["Zinc", owner],
  ]);
});
