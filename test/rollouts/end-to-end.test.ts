import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { CairnClient, type Rollout, type Run } from "../../client/index.ts";
import { wordProblems } from "../../evals/generators/word-problems.ts";
import { startSimulator } from "../../evals/simulator/server.ts";
import { inWaves } from "../../src/engine/runtime/waves.ts";
import { cairnJson } from "../cli/command.ts";
import { modelVars, startTestServer } from "../support/server.ts";

const RUNS_A_CRON = 30;
const MOST_RUNS = 600;

test("an optimized version is promoted, and a broken one rolled back, by the cron trigger alone", async () => {
  const simulator = await startSimulator({ errorRate: 0.15, weaknessRate: 0.6, heedsPrompts: true });
  onTestFinished(simulator.stop);
  const server = await startTestServer({ vars: modelVars(simulator.url) });
  onTestFinished(server.stop);
  const folder = mkdtempSync(join(tmpdir(), "cairn-canary-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const { api, apiKey } = await server.newTenant();
  const { programs, rollouts, runs } = new CairnClient({ url: server.url, apiKey });
  const place = { folder, env: { CAIRN_URL: server.url, CAIRN_API_KEY: apiKey } };
  const problems = wordProblems({ count: 2 * MOST_RUNS, seed: 2, level: "medium" });

  /** The app: it asks, and reports whether each answer was right. */
  const serve = (): Promise<Run[]> =>
    inWaves(problems.splice(0, RUNS_A_CRON), async ({ problem, expected }) => {
      const run = (await api.post("/v1/runs", { problem })).body;
      return runs.feedback(run.id, { score: Number(run.answer === expected) });
    });
  const serveToTheEnd = async ({ id }: Rollout): Promise<Rollout> => {
    for (let served = 0; served < MOST_RUNS && (await rollouts.get(id)).status === "active"; served += RUNS_A_CRON) {
      await serve();
      // The hour for feedback passes.
      await server.db.prepare("update rollout_units set closes_at = 0").run();
      await server.runCron();
    }
    return rollouts.get(id);
  };

  await programs.setLive("general", {
    version: (await programs.createVersion("general", { config: { strategy: "cot" } })).version,
  });
  await api.post("/v1/datasets?name=stories&task=general", wordProblems({ count: 250, seed: 1, level: "medium" }));
  const { outcome, version, rollout } = await cairnJson(
    place,
    ..."optimize general --dataset stories --max-calls 600 --concurrency 6 --keep-strategy --yes".split(" "),
    ..."--canary --shares 0.5 --margin 0.1 --window 1h".split(" "),
  );
  expect([outcome, rollout]).toMatchObject(["improved", { version, status: "active" }]);
  const promoted = await serveToTheEnd(rollout);
  expect(promoted.decisions.at(-1)).toMatchObject({ action: "promoted", actor: "system" });
  expect(promoted.arms.canary.mean_score).toBeGreaterThan(Number(promoted.arms.live.mean_score));

  const broken = await programs.createVersion("general", { config: { roles: { cot: { max_tokens: 16 } } } });
  const rolledBack = await serveToTheEnd(
    await rollouts.create("general", { version: broken.version, shares: [0.5], window_seconds: 3_600 }),
  );
  expect(rolledBack.decisions.at(-1)).toMatchObject({ action: "rolled_back", actor: "system" });
  expect((await serve()).map((run) => [run.version, run.rollout])).toEqual(Array(RUNS_A_CRON).fill([version, null]));
}, 300_000);
