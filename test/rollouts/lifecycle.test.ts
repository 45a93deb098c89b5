import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { MAX_HISTORY_POINTS } from "../../src/service/rollouts/evidence.ts";
import { refusal } from "../api/shared-server.ts";
import { cairn, cairnJson } from "../cli/command.ts";
import { Deployment, until } from "../runs/deployment.ts";
import { Canary, QUICK_PUZZLE } from "./canary.ts";

const deployment = new Deployment();
const liveVersion = async (): Promise<number> => (await deployment.api.get("/v1/programs/game24")).body.live_version;

test("refuses bad settings, and a second rollout", async () => {
  await Canary.start(deployment);
  const start = async (body: object) =>
    refusal(await deployment.api.post("/v1/programs/game24/rollouts", { version: 2, ...body }));
  expect(await start({})).toBe("409 rollout_active");
  expect(await start({ version: 1 })).toBe("400 invalid_request version");
  expect(await start({ version: 9 })).toBe("404 not_found version");
  expect(await start({ shares: [5, 25] })).toBe("400 invalid_request shares.0");
  for (const shares of [[], [0.5, 0.5], [0.5, 0.1]]) expect(await start({ shares })).toBe("400 invalid_request shares");
  expect(await start({ margin: 0 })).toBe("400 invalid_request margin");
});

test("overlapping analyses count each unit once, and promote once, as the system", async () => {
  const canary = await Canary.start(deployment);
  const overlap = () =>
    Promise.all([deployment.server.runCron(), deployment.server.runCron(), canary.analyze(), canary.analyze()]);
  await canary.seed(100);
  await overlap();
  await overlap();
  expect(await canary.read()).toMatchObject({ status: "active", arms: { live: { units: 50 }, canary: { units: 50 } } });
  await canary.seed(500);
  await overlap();
  const { decisions, history } = await canary.read();
  expect(decisions).toMatchObject([
    { action: "started" },
    { action: "promoted", actor: "system", evidence: { arms: { canary: { units: 300 } } } },
  ]);
  expect(history.map(({ share, units }) => [share, units.canary])).toEqual([
    [0.5, 0],
    [0.5, 50],
    [1, 300],
  ]);
  expect(await deployment.rows("audit_entries", "actor = 'system'")).toMatchObject([
    { action: "rollout.promoted", target: canary.id },
  ]);
  expect(await deployment.solve(QUICK_PUZZLE)).toMatchObject({ version: 2, rollout: null });
  await deployment.server.runCron();
  expect(await canary.stored()).toEqual({ units: [], runs: [] });
});

test("a paused rollout is not promoted until it resumes", async () => {
  const canary = await Canary.start(deployment);
  await canary.send("pause");
  await canary.seed(600);
  expect((await canary.analyze()).status).toBe("paused");
  await canary.send("resume");
  expect((await canary.analyze()).status).toBe("promoted");
});

test("a paused rollout still rolls back", async () => {
  const canary = await Canary.start(deployment);
  await canary.send("pause");
  await canary.seed(600, { canaryPasses: false });
  const { status, share, decisions } = await canary.analyze();
  expect([status, share, decisions.at(-1)?.guard]).toEqual(["rolled_back", 0, "bad_score"]);
  expect(await canary.solveIn("canary")).toMatchObject({ version: 1, rollout: null });
  for (const command of ["promote", "pause", "resume"])
    expect(refusal(await canary.send(command))).toBe("409 rollout_finished");
});

test("with no traffic it says that the deadline will come first, and ends as inconclusive", async () => {
  expect((await (await Canary.start(deployment, {}, { program: "general" })).read()).forecast).toMatchObject({
    message: expect.stringContaining("never promotes itself"),
    seconds_to_verdict: null,
    deadline_first: true,
  });
  const canary = await Canary.start(deployment, { deadline_seconds: 1, window_seconds: 0 });
  await until(async () => (await canary.analyze()).status === "inconclusive");
  expect((await canary.read()).decisions.at(-1)?.reason).toContain("no traffic");
  expect(await liveVersion()).toBe(1);
});

test("from the start it forecasts by the program's traffic, and gives a time only where that can bring one", async () => {
  const serve = (count: number, more = {}) =>
    Promise.all(Array.from({ length: count }, () => deployment.solve({ ...QUICK_PUZZLE, ...more })));
  const noTime = { seconds_to_verdict: null, deadline_first: true, message: expect.not.stringMatching(/at today's/) };
  await serve(3);
  const canary = await Canary.start(deployment, { window_seconds: 0 });
  await serve(2, { version: 1 });
  const few = (await canary.read()).forecast;
  expect(few).toMatchObject({ ...noTime, units_per_day: 3 });
  expect(few?.message).toContain(`needs about ${few?.units_needed} more units, and today's traffic gives about 41 `);

  await serve(27);
  await deployment.sql(
    `update programs set created_at = '2020-01-01T00:00:00Z' where tenant_id = '${deployment.tenant.id}'`,
  );
  await deployment.sql(`update rollouts set deadline_at = '2999-01-01T00:00:00Z' where id = '${canary.id}'`);
  const { forecast } = await canary.read();
  expect(forecast).toMatchObject({ units_per_day: 30, deadline_first: false });
  expect(forecast?.seconds_to_verdict).toBeCloseTo((86_400 / 30) * Number(forecast?.units_needed), -1);
  expect((await canary.send("pause")).body.forecast).toMatchObject(noTime);
});

test("a promotion is undone only while its version is live, with a warning of the rollout that this ends", async () => {
  const first = await Canary.start(deployment);
  await first.send("promote");
  const second = await Canary.start(deployment);
  expect((await second.send("promote")).body).toMatchObject({ share: 1, replaced_by: null, warnings: [] });
  expect(refusal(await first.send("rollback"))).toBe("409 version_conflict");
  const third = await Canary.start(deployment);
  const replaced = { status: "promoted", share: 0, replaced_by: 3 };
  expect(await first.read()).toMatchObject({ ...replaced, warnings: [] });
  expect((await deployment.api.get("/v1/rollouts")).body.data).toMatchObject([{ share: 0.5 }, { share: 1 }, replaced]);

  const namesThird = expect.stringContaining(third.id);
  expect((await second.read()).warnings).toEqual([namesThird]);
  const { status, warnings, decisions } = (await second.send("rollback")).body;
  expect([status, warnings, decisions.at(-1).reason]).toEqual(["rolled_back", [namesThird], namesThird]);
  const ended = await third.read();
  expect([await liveVersion(), ended.status]).toEqual([2, "inconclusive"]);
  expect(ended.decisions.at(-1)?.reason).toContain(second.id);
  expect(await first.read()).toMatchObject({ share: 1, replaced_by: null });
});

test("a promotion that races a change of the live version has one winner", async () => {
  for (let round = 0; round < 6; round++) {
    const [expected_version, canary] = [await liveVersion(), await Canary.start(deployment)];
    const { version } = (await deployment.api.post("/v1/programs/game24/versions", { config: {} })).body;
    const racers = [
      () => canary.send("promote"),
      () => deployment.api.put("/v1/programs/game24/live", { version, expected_version }),
    ];
    const replies = await Promise.all((round % 2 ? racers : racers.reverse()).map((race) => race()));
    expect(replies.map(({ status }) => status).sort()).toEqual([200, 409]);
    const { status, decisions } = await canary.read();
    expect(decisions).toHaveLength(2);
    expect([
      ["promoted", version - 1],
      ["inconclusive", version],
    ]).toContainEqual([status, await liveVersion()]);
  }
});

test("after promote races rollback, the status and the live version agree", async () => {
  for (let round = 0; round < 6; round++) {
    const canary = await Canary.start(deployment);
    await Promise.all(
      (round % 2 ? ["promote", "rollback"] : ["rollback", "promote"]).map((command) => canary.send(command)),
    );
    const { status, version, baseline_version } = await canary.read();
    expect([
      ["promoted", version],
      ["rolled_back", baseline_version],
    ]).toContainEqual([status, await liveVersion()]);
  }
});

test("the history is bounded, and keeps its start", async () => {
  const canary = await Canary.start(deployment);
  const [start] = (await canary.read()).history;
  const full = JSON.stringify(Array.from({ length: MAX_HISTORY_POINTS }, () => start));
  await deployment.server.db.prepare("update rollouts set history = ? where id = ?").bind(full, canary.id).run();
  await canary.seed(2);
  const { history } = await canary.analyze();
  expect([history.length, history[0], history.at(-1)?.units]).toEqual([
    MAX_HISTORY_POINTS,
    start,
    { live: 1, canary: 1 },
  ]);
});

test("the command starts, lists, promotes and undoes", async () => {
  const folder = mkdtempSync(join(tmpdir(), "cairn-rollout-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const place = { folder, env: { CAIRN_URL: deployment.server.url, CAIRN_API_KEY: deployment.tenant.apiKey } };
  await deployment.api.post("/v1/programs/game24/versions", { config: {} });
  const started = await cairnJson(place, "rollout", "start", "game24", "2", "--shares", "0.1,0.4", "--window", "2m");
  expect(started).toMatchObject({ share: 0.1, shares: [0.1, 0.4], window_seconds: 120 });
  await Canary.start(deployment, {}, { program: "math" });
  expect(await cairnJson(place, "rollout", "list", "game24")).toMatchObject([{ id: started.id }]);
  expect((await deployment.api.get("/v1/rollouts")).body.data).toHaveLength(2);
  await deployment.api.post(`/v1/rollouts/${started.id}/promote`);
  expect((await cairn(place, "rollout", "rollback", "game24")).stdout).toContain("The promotion was undone");
  expect(await liveVersion()).toBe(1);

  const [older, promoted] = [await Canary.start(deployment), await Canary.start(deployment, {}, { program: "logic" })];
  await Promise.all([older, promoted].map((each) => each.send("promote")));
  const newer = await Canary.start(deployment);
  await deployment.api.put("/v1/programs/logic/live", { version: 1 });
  expect((await cairn(place, "rollout", "rollback", older.id)).stdout).toMatch(new RegExp(`Warning: .*${newer.id}`));
  expect((await cairn(place, "rollout", "list", "logic")).stdout).toMatch(/promoted, then replaced by 1 +0%/);
});

test("erasing a tenant erases its rollouts", async () => {
  const canary = await Canary.start(deployment);
  await canary.solveIn("canary");
  await deployment.server.admin.delete(`/v1/tenants/${deployment.tenant.id}`);
  expect([await deployment.rows("rollouts"), (await canary.stored()).units]).toEqual([[], []]);
});

test("with more rollouts than one invocation takes, each has its turn", async () => {
  await deployment.sql("delete from rollouts");
  for (let index = 0; index < 55; index++) {
    await deployment.api.post("/v1/programs", { name: `p${index}`, task: "game24" });
    await Canary.start(deployment, {}, { program: `p${index}` });
  }
  await deployment.sql(
    `insert into rollout_units (rollout_id, hash, arm, share, closes_at) select id, '', 'live', 0.5, 0 from rollouts`,
  );
  await deployment.server.runCron();
  expect(await deployment.rows("rollouts", "counted_to = 0")).toHaveLength(5);
  await deployment.server.runCron();
  expect(await deployment.rows("rollouts", "counted_to = 0")).toEqual([]);
});
