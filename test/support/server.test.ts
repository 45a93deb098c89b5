import { expect, onTestFinished, test } from "vitest";
import { temporaryFolder } from "../../cli/process/test-support.ts";
import { startSimulator } from "../../evals/simulator/server.ts";
import { apiFor } from "./api.ts";
import { modelVars, startTestServer } from "./server.ts";

test("a test server gives its database and logs, evicts, fires cron, and restarts on its folder", async () => {
  const simulator = await startSimulator();
  onTestFinished(simulator.stop);
  const options = { vars: modelVars(simulator.url), dataDir: temporaryFolder() };
  const first = await startTestServer(options);
  onTestFinished(first.stop);
  const { api, apiKey } = await first.newTenant();
  const { body: run } = await api.post("/v1/runs", { program: "game24", problem: "4 9 10 13" });
  await first.evictSession(run.session_id);
  await first.runCron();
  expect(await first.db.prepare("SELECT id FROM runs").first("id")).toBe(run.id);
  await expect.poll(() => first.logs.join("\n")).toContain(run.id);
  await first.stop();

  const second = await startTestServer(options);
  onTestFinished(second.stop);
  expect((await apiFor(second.url, apiKey).get(`/v1/sessions/${run.session_id}`)).body.run_ids).toEqual([run.id]);
});
