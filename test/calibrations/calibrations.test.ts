import { expect, test } from "vitest";
import { temporaryFolder } from "../../cli/process/test-support.ts";
import { cairn as command } from "../cli/command.ts";
import { Deployment } from "../runs/deployment.ts";
import { modelVars } from "../support/server.ts";
import { boxes, boxModel, CALIBRATION, evaluated, problemOf } from "./support.ts";

let modelName = "first";
const cairn = new Deployment((url) => modelVars(url, modelName));
const [PLAIN, ODD] = [{ problem: problemOf(500) }, { problem: problemOf(501, "odd") }];
const refusal = async (reply) => (await reply).body.error;

test("runs carry their class's accuracy, and max_risk passes only the certified classes", async () => {
  const evaluation_id = await evaluated(cairn, boxes(14, 10));
  expect(await cairn.solve(PLAIN)).toMatchObject({ reliability: null, draft: null });
  expect(await refusal(cairn.api.post("/v1/runs", { ...PLAIN, max_risk: 0.2 }))).toMatchObject({ param: "max_risk" });

  const { body: calibration } = await cairn.api.put(CALIBRATION, { evaluation_id, max_risk: 0.2 });
  expect(calibration).toMatchObject({
    items: 24,
    classes: [
      { class: "two_kinds_agree", items: 14, correct: 14 },
      { class: "one_kind_agrees", items: 10, correct: 5 },
    ],
    cuts: [
      { passed: 14, wrong: 0, certified_risk: expect.closeTo(0.193, 3) },
      { share: 1, wrong: 5 },
    ],
    cut: { class: "two_kinds_agree" },
    stale: false,
    warnings: [],
  });
  await cairn.api.delete(`/v1/evaluations/${evaluation_id}`);
  expect((await cairn.api.get(CALIBRATION)).body).toEqual(calibration);

  const reliability = { estimate: 1, interval: [expect.closeTo(0.785, 3), 1], items: 14 };
  expect(await cairn.solve(PLAIN)).toMatchObject({ needs_review: false, reliability, warnings: [] });
  const doubtful = await cairn.solve(ODD);
  expect(doubtful).toMatchObject({ needs_review: true, reliability: { estimate: 0.5, items: 10 } });
  expect((await cairn.api.get("/v1/runs?needs_review=true")).body.data).toMatchObject([{ id: doubtful.id }]);
  expect(await cairn.solve({ ...ODD, max_risk: 0.5 })).toMatchObject({ needs_review: false });

  const promptsOf = async (body) => {
    cairn.requests.length = 0;
    await cairn.solve(body);
    return cairn.requests.map((request) => JSON.stringify(request.body)).sort();
  };
  expect(await promptsOf({ ...ODD, max_risk: 0.01 })).toEqual(await promptsOf({ ...ODD, max_risk: 0.9 }));
  const strict = await cairn.solve({ ...PLAIN, max_risk: 0.02 });
  expect(strict).toMatchObject({
    needs_review: true,
    warnings: [expect.stringMatching(/at least 149 .* about 256 items/)],
  });

  for (const unmeasured of [{ strategy: "cot" }, { draft: "600" }, { limits: { max_calls: 1 } }]) {
    expect(await cairn.solve({ ...PLAIN, ...unmeasured })).toMatchObject({ reliability: null, needs_review: true });
  }
  const chat = { model: "general", messages: [{ role: "user", content: ODD.problem }], cairn: { max_risk: 0.5 } };
  expect((await cairn.api.post("/v1/chat/completions", chat)).body.cairn).toMatchObject({ needs_review: false });

  const other = await cairn.server.newTenant();
  expect((await other.api.get(CALIBRATION)).status).toBe(404);
  expect((await cairn.api.delete(CALIBRATION)).body).toEqual({ id: "general@2", deleted: true });
  expect((await cairn.api.get(CALIBRATION)).status).toBe(404);
  expect(await cairn.solve(ODD)).toMatchObject({ needs_review: false, reliability: null });
});

test("items that the version was tuned on, duplicates and repeats are left out", async () => {
  const items = boxes(7).map((item, index) => ({ ...item, split: index < 2 ? "train" : "test" }));
  const demo = (n, source?) => ({
    input: { problem: problemOf(n) },
    output: { reasoning: "Add.", answer: "1" },
    source,
  });
  const demos = [demo(1, { dataset: "boxes", item_id: "any" }), demo(3), demo(90, { dataset: "old", item_id: "any" })];
  const twin = { ...items[6], expected: "107.0" };
  const evaluation_id = await evaluated(cairn, [...items, twin], { repeats: 2 }, { roles: { cot: { demos } } });
  expect((await cairn.api.put(CALIBRATION, { evaluation_id })).body).toMatchObject({
    items: 4,
    left_out: { tuned_on: 3, duplicates: 1, errors: 0 },
    warnings: [expect.stringContaining("old, which is gone")],
  });
});

test("what an ancestor was optimized on is left out too", async () => {
  const evaluation_id = await evaluated(
    cairn,
    boxes(2).map((item) => ({ ...item, split: "val" })),
  );
  await cairn.server.db
    .prepare("update versions set provenance = ? where tenant_id = ? and version = 1")
    .bind(JSON.stringify({ source: "optimizer", dataset: "boxes" }), cairn.tenant.id)
    .run();
  expect((await refusal(cairn.api.put(CALIBRATION, { evaluation_id }))).message).toContain("2 were tuned on");
});

test("runs that min_verification holds back are in no cut", async () => {
  const evaluation_id = await evaluated(cairn, boxes(2, 2), {}, { min_verification: "checked" });
  expect((await cairn.api.put(CALIBRATION, { evaluation_id })).body.cuts).toMatchObject([{ passed: 2, share: 0.5 }]);
});

test("a request that cannot calibrate says why", async () => {
  const evaluation_id = await evaluated(cairn, boxes(1), { arms: [{ program: "general", strategy: "cot" }] });
  const put = (body) => refusal(cairn.api.put(CALIBRATION, body));
  expect((await put({ evaluation_id })).message).toContain("needs the arm general@2:cr");
  expect(await put({ evaluation_id: "eval_none" })).toMatchObject({ code: "not_found", param: "evaluation_id" });
  expect((await put({ evaluation_id, max_risk: 2 })).message).toContain("0.02 for 2%");
});

test("a canary with no calibration keeps the live version's promise", async () => {
  const evaluation_id = await evaluated(cairn, boxes(5));
  await cairn.api.put(CALIBRATION, { evaluation_id, max_risk: 0.5 });
  await cairn.api.post("/v1/programs/general/versions", { config: { cr: { max_solutions: 4 } } });
  const rollout = await cairn.api.post("/v1/programs/general/rollouts", { version: 3, shares: [0.5] });
  expect(rollout.body.warnings).toContainEqual(expect.stringContaining("has no calibration"));
  const reviewed = new Map();
  while (reviewed.size < 2) {
    const run = await cairn.solve({ ...PLAIN, max_risk: 0.5 });
    reviewed.set(run.version, run.needs_review);
  }
  expect(Object.fromEntries(reviewed)).toEqual({ 2: false, 3: true });
});

test("the command evaluates, calibrates and plots in one step", async () => {
  cairn.model = boxModel;
  await cairn.api.post("/v1/datasets?name=boxes&task=general", boxes(8, 4));
  await cairn.api.post("/v1/programs/general/versions", { config: { strategy: "cr" } });
  const place = { folder: temporaryFolder(), env: { CAIRN_URL: cairn.server.url, CAIRN_API_KEY: cairn.tenant.apiKey } };
  const calibrate = (...args) => command(place, "program", "calibrate", "general", "--version", "2", ...args);
  const { status, stdout, stderr } = await calibrate("--dataset", "boxes", "--max-risk", "35%");
  expect(status, stderr).toBe(0);
  expect(stdout).toMatch(/two_kinds_agree +66\.7% +0 of 8 +31\.2% +<- chosen/);
  expect(stdout).toMatch(/^.*\|[ -]{33}X/m);
  const tooFew = await calibrate("--evaluation", /eval_\w+/.exec(stderr)[0], "--max-risk", "0.05");
  expect(tooFew).toMatchObject({ status: 2, stdout: expect.stringContaining("at least 59 items") });
});

test("a draft is checked over HTTP, and its receipt holds it", async () => {
  cairn.model = boxModel;
  await cairn.useStepsMode();
  const run = await cairn.solve({ ...PLAIN, draft: 600 });
  expect(run).toMatchObject({
    strategy: "cr",
    verification: "checked",
    draft: { answer: "600", verdict: "confirmed" },
  });
  expect((await cairn.api.get(`/v1/runs/${run.id}/receipt`)).body.solutions).toMatchObject([{ kind: "draft" }, {}]);
  const refused = (more) => refusal(cairn.api.post("/v1/runs", { ...PLAIN, ...more }));
  expect(await refused({ draft: " " })).toMatchObject({ param: "draft" });
  expect(await refused({ draft: "x".repeat(300_000) })).toMatchObject({ param: "draft" });
  expect(await refused({ draft: "600", strategy: "cot" })).toMatchObject({ param: "strategy" });
});

test("on another model the calibration is stale, and runs say so", async () => {
  const evaluation_id = await evaluated(cairn, boxes(5));
  await cairn.api.put(CALIBRATION, { evaluation_id, max_risk: 0.5 });
  modelName = "second";
  await cairn.restart();
  const warnings = [expect.stringMatching(/stale: it was measured on first, and the version now runs on second/)];
  expect(await cairn.solve(PLAIN)).toMatchObject({ reliability: null, needs_review: true, warnings });
  expect((await cairn.api.put(CALIBRATION, { evaluation_id })).body).toMatchObject({ stale: true, warnings });

  const change = "json_set(calibration, '$.models', json('[\"second\"]'), '$.engine_revision', 0)";
  await cairn.server.db.prepare(`update versions set calibration = ${change} where calibration not null`).run();
  expect(await cairn.solve(PLAIN)).toMatchObject({
    needs_review: false,
    warnings: [expect.stringContaining("engine_revision 0")],
  });
});
